// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ROW_SAMPLE_H
#define WSN_ROW_SAMPLE_H

#include "ids/numeric/random-stream.h"

#include <vector>

namespace ns3::wsn
{

/// `most` of the numbers below `rows`, ascending, with every such set as likely; all, if no more.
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

} // namespace ns3::wsn

#endif // WSN_ROW_SAMPLE_H
