// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/audit/audit.h"
#include "support/parallel-for.h"
#include "support/sha256.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace ns3::wsn
{
namespace
{

/// A text counts as the number of different texts before its first row, whatever its code is.
std::string
ChecksumOfColumn(const Column& column)
{
    std::vector<double> values = column.values;
    std::vector<double> places(column.categories.size(), -1);
    std::vector<std::string> parts{Sha256(column.name)};
    for (double& value : values)
    {
        if (std::isnan(value))
        {
            value = std::numeric_limits<double>::quiet_NaN();
        }
        else if (column.IsCategory())
        {
            const auto code = static_cast<std::size_t>(value);
            if (places[code] < 0)
            {
                places[code] = parts.size() - 1;
                parts.push_back(Sha256(column.categories[code]));
            }
            value = places[code];
        }
        else
        {
            value += 0.0; // which turns -0 into 0
        }
    }
    parts.push_back(
        Sha256({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(double)}));
    return Sha256(fmt::to_string(fmt::join(parts, "")));
}

} // namespace

std::string
ChecksumOfValues(const Table& table)
{
    std::vector<std::string> sums(table.columns.size());
    ParallelFor(sums.size(), [&](std::size_t i) { sums[i] = ChecksumOfColumn(table.columns[i]); });
    std::sort(sums.begin(), sums.end());
    return Sha256(fmt::to_string(fmt::join(sums, "")));
}

} // namespace ns3::wsn
