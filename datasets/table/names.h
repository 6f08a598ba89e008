// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_NAMES_H
#define WSN_DATASETS_NAMES_H

#include <algorithm>
#include <cctype>
#include <iterator>
#include <string>
#include <string_view>

namespace ns3::wsn
{

inline constexpr std::string_view NO_BREAK_SPACE = "\xC2\xA0";
inline constexpr std::string_view BYTE_ORDER_MARK = "\xEF\xBB\xBF";

inline std::string
Lower(std::string_view text)
{
    std::string lower(text);
    std::transform(lower.begin(), lower.end(), lower.begin(), [](unsigned char letter) {
        return static_cast<char>(std::tolower(letter));
    });
    return lower;
}

/// A name in lower case, without spaces and punctuation: "Attack type" and "attack_type" agree.
inline std::string
PlainName(std::string_view name)
{
    std::string plain = Lower(name);
    for (std::size_t at = 0; (at = plain.find(NO_BREAK_SPACE, at)) != std::string::npos;)
    {
        plain.erase(at, NO_BREAK_SPACE.size());
    }
    // Bytes beyond ASCII stay, or all names in another script would agree.
    const auto isMark = [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) == 0; };
    plain.erase(std::remove_if(plain.begin(), plain.end(), isMark), plain.end());
    return plain;
}

template <typename List>
bool
IsAmong(std::string_view name, const List& list)
{
    return std::find(std::begin(list), std::end(list), name) != std::end(list);
}

/// Without spaces, tabs, carriage returns and no-break spaces at either end.
inline std::string_view
Trim(std::string_view text)
{
    const auto blank = [](char letter) {
        return letter == ' ' || letter == '\t' || letter == '\r';
    };
    while (!text.empty() && (blank(text.front()) || text.substr(0, 2) == NO_BREAK_SPACE))
    {
        text.remove_prefix(blank(text.front()) ? 1 : 2);
    }
    while (!text.empty() && (blank(text.back()) ||
                             (text.size() > 1 && text.substr(text.size() - 2) == NO_BREAK_SPACE)))
    {
        text.remove_suffix(blank(text.back()) ? 1 : 2);
    }
    return text;
}

} // namespace ns3::wsn

#endif // WSN_DATASETS_NAMES_H
