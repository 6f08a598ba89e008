// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_NUMBERS_H
#define WSN_DATASETS_NUMBERS_H

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>
#include <vector>

namespace ns3::wsn
{

/// Up to here, a double holds every integer.
inline constexpr double MAX_EXACT_INTEGER = 0x1p53;

/// False for NaN and infinity too.
inline bool
IsWhole(double value)
{
    return std::abs(value) <= MAX_EXACT_INTEGER && value == std::trunc(value);
}

inline bool
IsAllMissing(const std::vector<double>& values)
{
    return std::all_of(values.begin(), values.end(), [](double value) {
        return std::isnan(value);
    });
}

/// Nothing unless all of the text is one number.
template <typename T>
std::optional<T>
ParseNumber(std::string_view text)
{
    T value{};
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, value);
    return parsed.ec == std::errc() && parsed.ptr == end ? std::optional(value) : std::nullopt;
}

} // namespace ns3::wsn

#endif // WSN_DATASETS_NUMBERS_H
