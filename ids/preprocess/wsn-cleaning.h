// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CLEANING_H
#define WSN_CLEANING_H

#include <string>

namespace ns3::wsn
{

enum class Scaling
{
    Standard, ///< to a mean of 0 and a standard deviation of 1
    MinMax,   ///< the training values' range becomes 0 to 1
    Quantile, ///< to the rank among the training values, from 0 to 1
};

/// From the name on the command line. An unknown one throws, with the near matches.
Scaling ParseScaling(const std::string& name);
std::string NameOf(Scaling scaling);

struct CleaningOptions
{
    Scaling scaling{Scaling::Standard};
    bool capOutliers{false};
};

} // namespace ns3::wsn

#endif // WSN_CLEANING_H
