// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CHOICES_H
#define WSN_CHOICES_H

#include "ns3/wsn-error.h"

#include <algorithm>

namespace ns3::wsn
{

/// The enumerator called `name`, where `names` are in the order of the enumerators.
template <typename Enum, typename Names = std::vector<std::string>>
Enum
ParseChoice(const std::string& what, const std::string& name, const Names& names)
{
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end())
    {
        throw Error(DescribeUnknown(what, name, {names.begin(), names.end()}));
    }
    return static_cast<Enum>(found - names.begin());
}

} // namespace ns3::wsn

#endif // WSN_CHOICES_H
