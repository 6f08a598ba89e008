// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_MATRIX_PRODUCT_H
#define WSN_MATRIX_PRODUCT_H

#include <cstddef>

namespace ns3::wsn
{

/// A matrix in memory that something else owns. Its rows may overlap, or lie apart.
template <typename Value>
struct View
{
    Value* data;
    std::size_t rows;
    std::size_t columns;
    std::size_t rowStep{columns};
    std::size_t columnStep{1};

    Value& At(std::size_t row, std::size_t column) const
    {
        return data[row * rowStep + column * columnStep];
    }

    View Transposed() const
    {
        return {data, columns, rows, columnStep, rowStep};
    }
};

using ConstView = View<const float>;

/**
 * c = a b, plus `bias` [c.columns] in every row if it is given. c must not overlap the others.
 *
 * Each value is its bias plus its terms, added first to last, with every step rounded. So it does
 * not depend on the other rows, nor on the instruction set. A BLAS library chooses the order
 * of its additions by the size of the matrices, and so cannot promise that.
 */
void Multiply(const ConstView& a,
              const ConstView& b,
              const View<float>& c,
              const float* bias = nullptr);

/// `to` has the shape of `from`, and does not overlap it.
void Copy(const ConstView& from, const View<float>& to);

/// `sums` [a.columns] = the sum of the rows of a.
void SumRows(const ConstView& a, float* sums);

} // namespace ns3::wsn

#endif // WSN_MATRIX_PRODUCT_H
