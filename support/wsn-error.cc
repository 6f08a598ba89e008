// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-error.h"

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <map>

namespace ns3::wsn
{
namespace
{

/// Letters added, dropped, changed or swapped with a neighbour, blind to case.
std::size_t
EditDistance(std::string a, std::string b)
{
    boost::to_lower(a);
    boost::to_lower(b);
    std::vector<std::vector<std::size_t>> edits(a.size() + 1,
                                                std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i)
    {
        for (std::size_t j = 0; j <= b.size(); ++j)
        {
            edits[i][j] = i == 0 || j == 0
                              ? i + j
                              : std::min({edits[i - 1][j] + 1,
                                          edits[i][j - 1] + 1,
                                          edits[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
            {
                edits[i][j] = std::min(edits[i][j], edits[i - 2][j - 2] + 1);
            }
        }
    }
    return edits.back().back();
}

/// The nearest of the likely misspellings; failing those, the names that contain what was typed.
std::vector<std::string>
NearMatches(const std::string& typed, const std::vector<std::string>& known)
{
    std::map<std::size_t, std::vector<std::string>> byDistance;
    for (const std::string& name : known)
    {
        const std::size_t allowed = std::max<std::size_t>(1, name.size() / 3);
        const std::size_t distance =
            typed.size() > name.size() + allowed ? SIZE_MAX : EditDistance(typed, name);
        if (distance <= allowed)
        {
            byDistance[distance].push_back(name);
        }
        else if (typed.size() >= 3 && name.find(typed) != std::string::npos)
        {
            byDistance[SIZE_MAX].push_back(name);
        }
    }
    return byDistance.empty() ? std::vector<std::string>() : byDistance.begin()->second;
}

} // namespace

int
ExitStatusOf(const std::exception& exception)
{
    const auto* error = dynamic_cast<const Error*>(&exception);
    return error != nullptr && error->GetKind() == Error::Kind::BadInput ? EXIT_BAD_INPUT
                                                                         : EXIT_FAILURE;
}

std::string
DescribeUnknown(const std::string& what,
                const std::string& name,
                const std::vector<std::string>& known)
{
    const std::vector<std::string> near = NearMatches(name, known);
    std::string message = fmt::format("unknown {} '{}'.", what, name);
    if (!near.empty())
    {
        message += fmt::format(" Did you mean '{}'?", fmt::join(near, "' or '"));
    }
    return message + (known.empty() ? " There are none to choose from."
                                    : fmt::format(" Choose from: {}.", fmt::join(known, ", ")));
}

} // namespace ns3::wsn
