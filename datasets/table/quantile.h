// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_QUANTILE_H
#define WSN_DATASETS_QUANTILE_H

#include <algorithm>
#include <cmath>
#include <vector>

namespace ns3::wsn
{

/// Linear between the two nearest values, as in NumPy. It reorders them.
inline double
Quantile(std::vector<double>& values, double share)
{
    const double place = share * (values.size() - 1);
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
    std::nth_element(values.begin(), below, values.end());
    const double part = place - std::floor(place);
    const double above = part == 0 ? *below : *std::min_element(below + 1, values.end());
    return above == *below ? above : *below * (1 - part) + above * part;
}

} // namespace ns3::wsn

#endif // WSN_DATASETS_QUANTILE_H
