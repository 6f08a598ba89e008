// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CAMPAIGN_AXES_H
#define WSN_CAMPAIGN_AXES_H

#include "helper/scenario/key-reader.h"

namespace ns3::wsn
{

inline constexpr std::size_t MAX_RUNS = 100'000;

/// One thing that a campaign varies: a key with its values, or a list of cases.
struct Axis
{
    struct Assignment
    {
        std::string key;
        toml::node* value; ///< in the table that the axis was read from
    };

    struct Step
    {
        std::vector<std::string> labels; ///< one for each of the axis's names
        std::optional<double> number;
        std::vector<Assignment> assignments;
        std::optional<std::size_t> seeds{}; ///< if a case has a number of its own
    };

    std::vector<std::string> names; ///< its own, and those of the cases within its cases
    std::vector<Step> steps;
};

/// The axes of a [sweep] table that has lost its own keys, such as `seeds`, in the file's order.
/// No two set one key, and none sets a key that `overrides` or an extending file do. Adds their
/// keys to those that the file has as `swept`.
std::vector<Axis> ReadAxes(toml::table& sweep,
                           ScenarioFile& file,
                           const std::vector<std::string>& overrides);

} // namespace ns3::wsn

#endif // WSN_CAMPAIGN_AXES_H
