// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_IDLENESS_H
#define WSN_IDLENESS_H

#include <string>
#include <vector>

namespace ns3::wsn
{

/// Why some keys of a scenario can have no effect.
struct Idleness
{
    enum Kind
    {
        MISTAKE,
        SET_ASIDE, ///< the cause is a choice that is meant to set other keys of its file aside
    };

    std::vector<std::string> keys;
    std::vector<std::string> causes; ///< the keys whose values make it so
    std::string reason;              ///< follows "this has no effect, since"
    std::string remedy{};            ///< comes before ", or leave it out"
    Kind kind{MISTAKE};
};

} // namespace ns3::wsn

#endif // WSN_IDLENESS_H
