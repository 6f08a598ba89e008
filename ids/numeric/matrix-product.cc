// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/numeric/matrix-product.h"

#include "ids/numeric/vectorised.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

namespace ns3::wsn
{
namespace
{

template <std::size_t LANES>
struct Register
{
    /// LANES floats that lie anywhere in memory.
    using Floats [[gnu::vector_size(LANES * sizeof(float)), gnu::aligned(alignof(float))]] = float;
};

/// When c has at least this many rows, it pays to pack b first.
constexpr std::size_t LEAST_ROWS_TO_PACK = 64;

/// A product whose b and c have contiguous rows of at least one vector.
struct Product
{
    ConstView a;
    ConstView b;
    View<float> c;
    const float* bias;
};

/// Computes ROWS rows of a panel, from `row` on. A panel is a product at most VECTORS vectors wide.
template <std::size_t LANES, std::size_t ROWS, std::size_t VECTORS>
[[gnu::always_inline]] inline void
MultiplyTile(const Product& panel, std::size_t row)
{
    using Vector = typename Register<LANES>::Floats;
    const auto [a, b, c, bias] = panel;
    // A last vector that would overhang the row moves back, and computes some values again.
    const std::size_t last = c.columns - LANES;
    const auto start = [&](std::size_t v) { return v + 1 < VECTORS ? v * LANES : last; };

    // The loops over the tile are unrolled, or its sums would live in memory. The arrays are plain
    // ones, since a template argument would lose the vector's alignment.
    Vector sums[ROWS * VECTORS];
#pragma GCC unroll 32
    for (std::size_t i = 0; i < ROWS * VECTORS; ++i)
    {
        sums[i] = bias ? *reinterpret_cast<const Vector*>(bias + start(i % VECTORS)) : Vector{};
    }
    for (std::size_t k = 0; k < a.columns; ++k)
    {
        Vector terms[VECTORS];
#pragma GCC unroll 32
        for (std::size_t v = 0; v < VECTORS; ++v)
        {
            // The read is volatile to keep it in a register: GCC would repeat it for each use.
            terms[v] = *reinterpret_cast<const volatile Vector*>(b.data + k * b.rowStep + start(v));
        }
#pragma GCC unroll 32
        for (std::size_t i = 0; i < ROWS * VECTORS; ++i)
        {
            sums[i] += a.At(row + i / VECTORS, k) * terms[i % VECTORS];
        }
    }
#pragma GCC unroll 32
    for (std::size_t i = 0; i < ROWS * VECTORS; ++i)
    {
        float* own = c.data + (row + i / VECTORS) * c.rowStep + start(i % VECTORS);
        *reinterpret_cast<Vector*>(own) = sums[i];
    }
}

/// Computes the rows from `row` on in tiles of ROWS rows, and any that remain in smaller tiles.
template <std::size_t LANES, std::size_t ROWS, std::size_t VECTORS>
void
MultiplyTiles(const Product& panel, std::size_t row)
{
    for (; row + ROWS <= panel.c.rows; row += ROWS)
    {
        RunWith(FloatLanes<LANES>(),
                [&panel, row] { MultiplyTile<LANES, ROWS, VECTORS>(panel, row); });
    }
    if constexpr (ROWS > 1)
    {
        MultiplyTiles<LANES, (ROWS == 2 ? 1 : ROWS - 2), VECTORS>(panel, row);
    }
}

/// Copies a panel's b, so that its vectors follow each other and never straddle two cache lines.
template <std::size_t LANES, std::size_t VECTORS>
ConstView
Pack(const ConstView& b)
{
    struct alignas(LANES * sizeof(float)) Row
    {
        std::array<float, VECTORS * LANES> values;
    };

    thread_local std::vector<Row> packed;
    packed.resize(std::max(packed.size(), b.rows));
    RunWith(FloatLanes<LANES>(), [&b, rows = packed.data()] {
        for (std::size_t row = 0; row < b.rows; ++row)
        {
            std::memcpy(&rows[row], &b.At(row, 0), sizeof(Row));
        }
    });
    return {reinterpret_cast<const float*>(packed.data()), b.rows, VECTORS * LANES};
}

/// Computes the columns from `column` on in panels of VECTORS vectors, and any that remain in a
/// narrower panel.
template <std::size_t LANES, std::size_t VECTORS>
void
MultiplyPanels(const Product& product, std::size_t column)
{
    const auto [a, b, c, bias] = product;
    for (; column + (VECTORS - 1) * LANES < c.columns; column += VECTORS * LANES)
    {
        const std::size_t first = std::min(column, c.columns - LANES);
        const std::size_t width = std::min(VECTORS * LANES, c.columns - first);
        const ConstView terms{b.data + first, b.rows, width, b.rowStep};
        const bool packs = c.rows >= LEAST_ROWS_TO_PACK && width == VECTORS * LANES;
        const Product panel{a,
                            packs ? Pack<LANES, VECTORS>(terms) : terms,
                            {c.data + first, c.rows, width, c.rowStep},
                            bias ? bias + first : nullptr};
        MultiplyTiles<LANES, (VECTORS == 1 ? 8 : 6), VECTORS>(panel, 0);
    }
    if constexpr (VECTORS > 1)
    {
        MultiplyPanels<LANES, VECTORS - 1>(product, column);
    }
}

/// Reads four rows of four values, and writes them as columns.
void
TransposeSquare(const float* from, std::size_t fromStep, float* to, std::size_t toStep)
{
    using Vector = Register<4>::Floats;
    const auto read = [&](std::size_t row) -> Vector {
        return *reinterpret_cast<const Vector*>(from + row * fromStep);
    };
    const auto low = [](Vector a, Vector b) { return Vector{a[0], b[0], a[1], b[1]}; };
    const auto high = [](Vector a, Vector b) { return Vector{a[2], b[2], a[3], b[3]}; };
    const Vector evenLow = low(read(0), read(2));
    const Vector oddLow = low(read(1), read(3));
    const Vector evenHigh = high(read(0), read(2));
    const Vector oddHigh = high(read(1), read(3));
    *reinterpret_cast<Vector*>(to) = low(evenLow, oddLow);
    *reinterpret_cast<Vector*>(to + toStep) = high(evenLow, oddLow);
    *reinterpret_cast<Vector*>(to + 2 * toStep) = low(evenHigh, oddHigh);
    *reinterpret_cast<Vector*>(to + 3 * toStep) = high(evenHigh, oddHigh);
}

/// Copies `from` into `store`, with contiguous rows that are padded with zeros to `width`.
ConstView
Pad(const ConstView& from, std::size_t width, std::vector<float>& store)
{
    store.resize(std::max(store.size(), from.rows * width));
    if (width > from.columns)
    {
        std::fill_n(store.begin(), from.rows * width, 0.0F);
    }
    Copy(from, {store.data(), from.rows, width});
    return {store.data(), from.rows, width};
}

} // namespace

void
Multiply(const ConstView& a, const ConstView& b, const View<float>& c, const float* bias)
{
    const bool narrow = c.columns < g_floatLanes;
    if (narrow && c.rows >= g_floatLanes && a.rowStep == 1 && !bias)
    {
        // The transposed product has the same sums, and fills the lanes.
        Multiply(b.Transposed(), a.Transposed(), c.Transposed());
        return;
    }

    thread_local std::vector<float> paddedB;
    thread_local std::vector<float> paddedBias;
    thread_local std::vector<float> paddedC;
    const std::size_t width = std::max(c.columns, g_floatLanes);
    Product product{a, b, c, bias};
    if (narrow || b.columnStep != 1)
    {
        product.b = Pad(b, width, paddedB);
    }
    if (narrow && bias)
    {
        product.bias = Pad({bias, 1, c.columns}, width, paddedBias).data;
    }
    const bool staged = narrow || c.columnStep != 1;
    if (staged)
    {
        paddedC.resize(std::max(paddedC.size(), c.rows * width));
        product.c = {paddedC.data(), c.rows, width};
    }
    WithWidestLanes([&](auto lanes) {
        // A tile's sums must fit the registers: 32 with AVX-512, else as few as 16.
        MultiplyPanels<lanes(), (lanes() == 16 ? 4 : 2)>(product, 0);
    });
    if (staged)
    {
        Copy({paddedC.data(), c.rows, c.columns, width}, c);
    }
}

void
Copy(const ConstView& from, const View<float>& to)
{
    // A transposition goes by squares of four vectors, and what they leave goes value by value.
    const bool turns = from.rowStep == 1 && to.columnStep == 1;
    const std::size_t rows = turns ? from.rows / 4 * 4 : 0;
    const std::size_t columns = from.columns / 4 * 4;
    for (std::size_t row = 0; row < rows; row += 4)
    {
        for (std::size_t column = 0; column < columns; column += 4)
        {
            TransposeSquare(&from.At(row, column),
                            from.columnStep,
                            &to.At(row, column),
                            to.rowStep);
        }
    }
    for (std::size_t row = 0; row < from.rows; ++row)
    {
        for (std::size_t column = row < rows ? columns : 0; column < from.columns; ++column)
        {
            to.At(row, column) = from.At(row, column);
        }
    }
}

void
SumRows(const ConstView& a, float* sums)
{
    const float one = 1;
    Multiply({&one, 1, a.rows, 0, 0}, a, {sums, 1, a.columns});
}

} // namespace ns3::wsn
