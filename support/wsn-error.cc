// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>

namespace ns3::wsn
{
namespace
{

/// Levenshtein distance, blind to case.
std::size_t
EditDistance(const std::string& a, const std::string& b)
{
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const unsigned char letter : a)
    {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j)
        {
            const bool same =
                std::tolower(letter) == std::tolower(static_cast<unsigned char>(b[j - 1]));
            const std::size_t best =
                std::min({diagonal + (same ? 0 : 1), row[j] + 1, row[j - 1] + 1});
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row.back();
}

bool
IsNear(const std::string& typed, const std::string& known)
{
    const bool contained = typed.size() >= 3 && known.find(typed) != std::string::npos;
    return contained || EditDistance(typed, known) <= std::max<std::size_t>(1, known.size() / 3);
}

} // namespace

std::string
DescribeUnknown(const std::string& what,
                const std::string& name,
                const std::vector<std::string>& known)
{
    std::vector<std::string> near;
    std::copy_if(known.begin(), known.end(), std::back_inserter(near), [&](const auto& candidate) {
        return IsNear(name, candidate);
    });
    std::string message = fmt::format("unknown {} '{}'.", what, name);
    if (!near.empty())
    {
        message += fmt::format(" Did you mean '{}'?", fmt::join(near, "' or '"));
    }
    return message + (known.empty() ? " There are none to choose from."
                                    : fmt::format(" Choose from: {}.", fmt::join(known, ", ")));
}

} // namespace ns3::wsn
