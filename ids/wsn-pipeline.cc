// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-pipeline.h"

#include <algorithm>

namespace ns3::wsn
{

std::size_t
BestClass(const Matrix& probabilities, std::size_t row)
{
    const float* first = probabilities.Row(row);
    return static_cast<std::size_t>(std::max_element(first, first + probabilities.columns) - first);
}

} // namespace ns3::wsn
