// SPDX-License-Identifier: GPL-2.0-or-later

#include "helper/scenario/toml-library.h"

#include "datasets/table/names.h"

#include <boost/algorithm/string/replace.hpp>

#include <map>
#include <tuple>

namespace ns3::wsn
{

// toml++ 3.3 has undefined behaviour when it asks whether a letter such as "ö" is white space. It
// asks that outside strings and comments, where no such letter is allowed, and after a backslash
// that ends a line. So a copy with a "?" for each of those letters has to parse first.
toml::table
ParseToml(const std::string& text, const std::string& source)
{
    std::string ascii;
    std::map<toml::source_position, std::string> letters;
    toml::source_position at{1, 0};
    const std::size_t start = text.rfind(BYTE_ORDER_MARK, 0) == 0 ? BYTE_ORDER_MARK.size() : 0;
    for (const unsigned char byte : std::string_view(text).substr(start))
    {
        const bool continuesLetter = (byte & 0xC0) == 0x80; // in UTF-8
        at = byte == '\n' ? toml::source_position{at.line + 1, 0}
                          : toml::source_position{at.line, at.column + (continuesLetter ? 0 : 1)};
        if (byte < 0x80)
        {
            ascii += static_cast<char>(byte);
            continue;
        }
        letters[at] += static_cast<char>(byte);
        if (continuesLetter)
        {
            continue;
        }
        const std::size_t last = ascii.find_last_not_of(" \t\r\n");
        if (last != std::string::npos && ascii[last] == '\\' &&
            ascii.find('\n', last) != std::string::npos)
        {
            throw toml::parse_error("only ASCII may follow a backslash that ends a line", at);
        }
        ascii += '?';
    }
    try
    {
        std::ignore = toml::parse(ascii);
    }
    catch (const toml::parse_error& error)
    {
        std::string description(error.description());
        if (const auto letter = letters.find(error.source().begin); letter != letters.end())
        {
            boost::replace_last(description, "?", letter->second);
        }
        throw toml::parse_error(description.c_str(), error.source());
    }
    return toml::parse(text, source);
}

} // namespace ns3::wsn
