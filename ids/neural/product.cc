// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/neural/product.h"

#include <Eigen/Core>

#include <algorithm>
#include <array>
#include <vector>

namespace ns3::wsn
{
namespace
{

/// The floats in a vector register.
constexpr std::size_t LANES = std::max(EIGEN_MAX_ALIGN_BYTES, 16) / sizeof(float);
/// The width of a tile, whose sums must fit the registers: 32 with AVX-512, else as few as 16.
constexpr std::size_t MOST_VECTORS = LANES == 16 ? 4 : 2;

using Vector = Eigen::Array<float, LANES, 1>;

/// A product whose b and c have contiguous rows of at least LANES values.
struct Product
{
    ConstView a;
    ConstView b;
    View<float> c;
    const float* bias;
};

template <std::size_t ROWS, std::size_t VECTORS>
[[gnu::flatten, gnu::noinline]] void
MultiplyTile(const Product& product, std::size_t row, std::size_t column)
{
    const auto [a, b, c, bias] = product;
    // A last vector that would overhang the row moves back, and computes some values again.
    const std::size_t last = std::min(column + (VECTORS - 1) * LANES, c.columns - LANES);
    const auto start = [&](std::size_t v) { return v + 1 < VECTORS ? column + v * LANES : last; };

    // The loops over the tile are unrolled, or its sums would live in memory.
    std::array<Vector, ROWS * VECTORS> sums;
#pragma GCC unroll 32
    for (std::size_t i = 0; i < ROWS * VECTORS; ++i)
    {
        sums[i] = bias ? Vector(Vector::Map(bias + start(i % VECTORS))) : Vector(Vector::Zero());
    }
    for (std::size_t k = 0; k < a.columns; ++k)
    {
        std::array<Vector, VECTORS> terms;
#pragma GCC unroll 32
        for (std::size_t v = 0; v < VECTORS; ++v)
        {
            // Adding zero keeps it in a register: GCC would read it again for each row.
            terms[v] = Vector::Map(b.data + k * b.rowStep + start(v)) + 0.0F;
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
        Vector::Map(c.data + (row + i / VECTORS) * c.rowStep + start(i % VECTORS)) = sums[i];
    }
}

/// The columns from `column` on, in panels of VECTORS vectors, and the rest in a narrower one.
template <std::size_t VECTORS>
void
MultiplyPanels(const Product& product, std::size_t column)
{
    constexpr std::size_t ROWS = VECTORS == 1 ? 8 : 4;
    for (; column + (VECTORS - 1) * LANES < product.c.columns; column += VECTORS * LANES)
    {
        std::size_t row = 0;
        for (; row + ROWS <= product.c.rows; row += ROWS)
        {
            MultiplyTile<ROWS, VECTORS>(product, row, column);
        }
        for (; row < product.c.rows; ++row)
        {
            MultiplyTile<1, VECTORS>(product, row, column);
        }
    }
    if constexpr (VECTORS > 1)
    {
        MultiplyPanels<VECTORS - 1>(product, column);
    }
}

/// `from` with contiguous rows that zeros fill up to `width`, kept in `store`.
ConstView
Pad(const ConstView& from, std::size_t width, std::vector<float>& store)
{
    store.assign(from.rows * width, 0);
    Copy(from, {store.data(), from.rows, width});
    return {store.data(), from.rows, width};
}

} // namespace

void
Multiply(const ConstView& a, const ConstView& b, const View<float>& c, const float* bias)
{
    const bool narrow = c.columns < LANES;
    if (narrow && c.rows >= LANES && a.rowStep == 1 && !bias)
    {
        // The transposed product has the same sums, and fills the lanes.
        Multiply(b.Transposed(), a.Transposed(), c.Transposed());
        return;
    }

    thread_local std::vector<float> paddedB;
    thread_local std::vector<float> paddedBias;
    thread_local std::vector<float> paddedC;
    const std::size_t width = std::max(c.columns, LANES);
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
    MultiplyPanels<MOST_VECTORS>(product, 0);
    if (staged)
    {
        Copy({paddedC.data(), c.rows, c.columns, width}, c);
    }
}

void
Copy(const ConstView& from, const View<float>& to)
{
    for (std::size_t column = 0; column < from.columns; ++column)
    {
        for (std::size_t row = 0; row < from.rows; ++row)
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
