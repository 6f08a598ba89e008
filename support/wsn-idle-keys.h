// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_IDLE_KEYS_H
#define WSN_IDLE_KEYS_H

#include <string>
#include <vector>

namespace ns3::wsn
{

/// Some keys of a scenario that can have no effect, and why.
struct IdleKeys
{
    enum Kind
    {
        MISTAKE,    ///< the keys are refused, unless they were written for another scenario
        OVERRIDDEN, ///< a cause is meant to override them, so a file that has them gets a note
    };

    std::vector<std::string> keys;
    std::vector<std::string> causes; ///< the keys whose values make it so
    std::string reason;              ///< follows "this has no effect, since"
    std::string remedy{};            ///< comes before ", or leave it out"
    Kind kind{MISTAKE};
};

} // namespace ns3::wsn

#endif // WSN_IDLE_KEYS_H
