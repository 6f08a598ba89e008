// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ROWS_H
#define WSN_ROWS_H

#include "ids/numeric/random-stream.h"

#include "ns3/wsn-matrix.h"

#include <algorithm>
#include <numeric>

namespace ns3::wsn
{

/// The numbers of all rows: 0, 1, 2, ...
inline std::vector<uint32_t>
AllRows(const Samples& samples)
{
    std::vector<uint32_t> rows(samples.x.rows);
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

/// At most `most` of the numbers below `rows`, evenly spaced and ascending.
inline std::vector<std::size_t>
EvenlySpacedRows(std::size_t rows, std::size_t most)
{
    std::vector<std::size_t> sample(std::min(rows, most));
    for (std::size_t i = 0; i < sample.size(); ++i)
    {
        sample[i] = i * rows / sample.size();
    }
    return sample;
}

/// At most `most` of the numbers below `rows`, drawn uniformly without replacement, and ascending.
inline std::vector<std::size_t>
SampleRows(std::size_t rows, std::size_t most, RandomStream random)
{
    std::vector<std::size_t> sample;
    for (std::size_t row = 0; row < rows; ++row)
    {
        if (random.Below(rows - row) < most - sample.size())
        {
            sample.push_back(row);
        }
    }
    return sample;
}

/// A matrix of these rows of `x`, in this order.
inline Matrix
SelectRows(const Matrix& x, const std::vector<std::size_t>& rows)
{
    Matrix selected(rows.size(), x.columns);
    for (std::size_t i = 0; i < rows.size(); ++i)
    {
        std::copy_n(x.Row(rows[i]), x.columns, selected.Row(i));
    }
    return selected;
}

} // namespace ns3::wsn

#endif // WSN_ROWS_H
