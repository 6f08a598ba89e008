// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/categories.h"

#include "datasets/table/lists.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

namespace ns3::wsn
{

std::vector<double>
InternAll(Column& column, const std::vector<std::string>& names)
{
    std::vector<double> codes(names.size());
    if (names == column.categories) // as for the records of one round after another
    {
        std::iota(codes.begin(), codes.end(), 0);
        return codes;
    }
    std::unordered_map<std::string, std::size_t> known;
    for (std::size_t code = 0; code < column.categories.size(); ++code)
    {
        known.emplace(column.categories[code], code);
    }
    for (std::size_t i = 0; i < names.size(); ++i)
    {
        const auto [found, isNew] = known.try_emplace(names[i], column.categories.size());
        if (isNew)
        {
            column.categories.push_back(names[i]);
        }
        codes[i] = found->second;
    }
    return codes;
}

void
Recode(std::vector<double>& codes, const std::vector<double>& replacements)
{
    for (double& code : codes)
    {
        code = std::isnan(code) ? code : replacements.at(static_cast<std::size_t>(code));
    }
}

std::vector<std::size_t>
PlacesAmong(const std::vector<std::string>& names, const std::vector<std::string>& known)
{
    return Transformed(names, [&](const std::string& name) -> std::size_t {
        return std::find(known.begin(), known.end(), name) - known.begin();
    });
}

} // namespace ns3::wsn
