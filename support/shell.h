// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SHELL_H
#define WSN_SHELL_H

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <cctype>
#include <cstring>
#include <string>

namespace ns3::wsn
{

/// As a user would have to type it in a command.
inline std::string
QuoteForShell(const std::string& word)
{
    const bool plain =
        !word.empty() && std::all_of(word.begin(), word.end(), [](unsigned char letter) {
            return std::isalnum(letter) != 0 || std::strchr("-_./,=:", letter) != nullptr;
        });
    return plain ? word : "'" + boost::replace_all_copy(word, "'", "'\\''") + "'";
}

} // namespace ns3::wsn

#endif // WSN_SHELL_H
