// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/layouts/keys.h"

#include "datasets/table/names.h"

#include <arpa/inet.h>

#include <array>
#include <regex>

namespace ns3::wsn
{
namespace
{

/// In a smaller table, a measurement can look like a key by chance.
constexpr std::size_t LEAST_KEY_ROWS = 20;

bool
IsIdentifierName(const std::string& name)
{
    static const std::regex WORDS(
        "id|index|idx|level0|row|rowid|uid|uuid|"
        "seed|nodeid|whoch|flowid|time|date|datetime|timestamp|"
        "stime|ltime|no|sno|ts|timems|timeus|timens|"
        "timesec|epoch|unixtime|starttime|endtime|framenumber|frametime|frametimeepoch|"
        "frametimerelative|uptime(m?s)?|.*timestamp.*|(mote|sensor|device|host|peer)(id|no)?");
    const std::string lower = Lower(name);
    return std::regex_match(PlainName(name), WORDS) || IsUnnamed(name) ||
           (lower.size() > 3 &&
            IsAmong(lower.substr(lower.size() - 3), std::array{"_id", " id", "_at"}));
}

/// Such as "Source", "src_mac", "ip.dst", "wpan.src16" and "Sender Address".
bool
IsAddressName(const std::string& name)
{
    static const std::regex NAME(
        "(ip(v?[46])?|eth|mac|wlan|wpan)?(src|dst|dest|source|destination|sender|receiver)"
        "(ip(v?[46])?|mac|host|node|id|16|64)?(addr(ess)?)?|(ip(v?[46])?|mac)(addr(ess)?)?|[sd]?"
        "addr(ess)?");
    return std::regex_match(PlainName(name), NAME);
}

bool
IsAddressOrTime(const std::string& text)
{
    constexpr std::size_t LONGEST = 64;
    static const std::regex MAC_OR_TIME(
        R"(([0-9a-f]{2}[:-]){5,7}[0-9a-f]{2})"
        R"(|(.*[ T])?\d{1,2}:\d\d:\d\d.*|\d{1,4}[-/.]\d\d?[-/.]\d{4}.*|\d{4}[-/]\d\d?[-/]\d\d?.*)",
        std::regex::icase);
    in6_addr ignored{};
    return inet_pton(AF_INET, text.c_str(), &ignored) == 1 ||
           inet_pton(AF_INET6, text.c_str(), &ignored) == 1 ||
           (text.size() <= LONGEST && std::regex_match(text, MAC_OR_TIME));
}

/// Most of its texts are enough, since Wireshark writes "Broadcast" and the names of hosts among
/// them.
bool
HoldsAddressesOrTimes(const Column& column)
{
    constexpr std::size_t SAMPLE = 200;
    const std::size_t tried = std::min(SAMPLE, column.categories.size());
    const auto found = std::count_if(column.categories.begin(),
                                     column.categories.begin() + static_cast<std::ptrdiff_t>(tried),
                                     IsAddressOrTime);
    return 2 * static_cast<std::size_t>(found) > tried;
}

/// Whether the values only rise, or only fall, from each row to the one `stride` further on. One
/// step in fifty may go back, as where a clock starts again for the next capture or the next node.
bool
IsMonotonic(const std::vector<double>& values, std::size_t stride)
{
    constexpr std::size_t LEAST_STEPS = 4;
    std::size_t rises = 0;
    std::size_t falls = 0;
    for (std::size_t row = stride; row < values.size(); ++row)
    {
        rises += values[row] > values[row - stride] ? 1 : 0;
        falls += values[row] < values[row - stride] ? 1 : 0;
    }
    return values.size() >= LEAST_KEY_ROWS &&
           std::max(rises, falls) >= std::max(LEAST_STEPS * stride, 50 * std::min(rises, falls));
}

/// Whether the values span at most two years between 2001 and 2039, as Unix times in s, ms, us or
/// ns.
bool
HoldsUnixTimes(const std::vector<double>& values)
{
    constexpr std::array UNITS{1.0, 1e3, 1e6, 1e9};
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    return values.size() >= LEAST_KEY_ROWS &&
           std::any_of(UNITS.begin(), UNITS.end(), [least = *least, most = *most](double unit) {
               return least >= 1e9 * unit && most <= 2.2e9 * unit && most - least <= 6.3e7 * unit;
           });
}

/// Whether the column holds row numbers (1, 2, 3, ...): whole numbers in any order that never
/// repeat, and leave few gaps. In the first column of a file without a header, it is enough that
/// they rise.
bool
NumbersTheRows(const Column& column)
{
    constexpr double WIDEST_SPAN = 1.25;
    const auto& values = column.values;
    if (column.type != Column::Type::Integer || values.empty() ||
        (column.name != "column_1" && values.size() < LEAST_KEY_ROWS))
    {
        return false;
    }
    if (column.name == "column_1" &&
        std::adjacent_find(values.begin(), values.end(), std::greater_equal()) == values.end())
    {
        return true;
    }
    // Each whole number within reach of the first has a flag. Most columns repeat one at once.
    const double reach = WIDEST_SPAN * values.size();
    std::vector<bool> seen(static_cast<std::size_t>(2 * reach) + 1);
    for (const double value : values)
    {
        const double place = value - values.front() + reach;
        if (place < 0 || place > 2 * reach || seen[static_cast<std::size_t>(place)])
        {
            return false;
        }
        seen[static_cast<std::size_t>(place)] = true;
    }
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    return *most - *least < reach;
}

} // namespace

bool
IsUnnamed(const std::string& name)
{
    return name.rfind("Unnamed: ", 0) == 0;
}

bool
LooksLikeKey(const Table& table, const Column& column)
{
    if (IsIdentifierName(column.name) || IsAddressName(column.name))
    {
        return true;
    }
    if (column.IsCategory())
    {
        return HoldsAddressesOrTimes(column);
    }
    const bool onlyColumn = table.columns.size() <= 2; // beside the label
    // Packets that arrive a little out of order still rise over a longer stretch.
    const std::size_t stretch = std::max<std::size_t>(1, column.values.size() / 50);
    return !onlyColumn && (IsMonotonic(column.values, 1) || IsMonotonic(column.values, stretch) ||
                           HoldsUnixTimes(column.values) || NumbersTheRows(column));
}

} // namespace ns3::wsn
