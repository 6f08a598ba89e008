// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_MATRIX_H
#define WSN_MATRIX_H

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ns3::wsn
{

/// Dense single-precision values, row after row.
struct Matrix
{
    Matrix() = default;

    Matrix(std::size_t rowCount, std::size_t columnCount)
        : rows(rowCount),
          columns(columnCount),
          values(rowCount * columnCount)
    {
    }

    float* Row(std::size_t row)
    {
        return values.data() + row * columns;
    }

    const float* Row(std::size_t row) const
    {
        return values.data() + row * columns;
    }

    std::size_t rows{0};
    std::size_t columns{0};
    std::vector<float> values; ///< [rows][columns]
};

struct Ancestry;

/// Labelled rows, ready to learn from.
struct Samples
{
    Matrix x;               ///< [rows][features], all finite
    std::vector<int32_t> y; ///< [rows], each below `classes`; a class may have no rows
    std::size_t classes{0};
    std::shared_ptr<const Ancestry> ancestry{}; ///< null unless resampled; see wsn-resample.h

    // A pipeline fills these in. Most models have no use for them.
    std::vector<std::string> inputNames{}; ///< [features], or none
    std::optional<int32_t> normalClass{};
    bool unlabelled{false}; ///< all rows pass for normal, and some may not be

    /// [classes]: the rows of each, in ascending order.
    std::vector<std::vector<uint32_t>> RowsByClass() const
    {
        std::vector<std::vector<uint32_t>> rows(classes);
        for (std::size_t row = 0; row < y.size(); ++row)
        {
            rows[y[row]].push_back(static_cast<uint32_t>(row));
        }
        return rows;
    }
};

/// The most probable class of a row; of equals, the first.
inline std::size_t
BestClass(const Matrix& probabilities, std::size_t row)
{
    const float* first = probabilities.Row(row);
    return static_cast<std::size_t>(std::max_element(first, first + probabilities.columns) - first);
}

} // namespace ns3::wsn

#endif // WSN_MATRIX_H
