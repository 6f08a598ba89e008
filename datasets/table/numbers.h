// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_NUMBERS_H
#define WSN_DATASETS_NUMBERS_H

#include <algorithm>
#include <array>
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

/// Linear between the two nearest values, as in NumPy. It reorders them.
inline double
Quantile(std::vector<double>& values, double share)
{
    const double place = share * (values.size() - 1);
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
    std::nth_element(values.begin(), below, values.end());
    const double part = place - std::floor(place);
    const double above = part == 0 ? *below : *std::min_element(below + 1, values.end());
    return above == *below ? above : *below * (1 - part) + above * part;
}

/// Numbers with this many decimals, or more, count as never rounded.
inline constexpr int ALL_DECIMALS = 10;

inline double
RoundTo(double value, int decimals)
{
    constexpr std::array<double, ALL_DECIMALS>
        SCALES{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
    return decimals < ALL_DECIMALS ? std::round(value * SCALES[decimals]) / SCALES[decimals]
                                   : value;
}

/// The fewest decimals that hold every one of the values, up to ALL_DECIMALS.
inline int
CountDecimals(const std::vector<double>& values)
{
    int decimals = 0;
    for (const double value : values)
    {
        while (!std::isnan(value) && RoundTo(value, decimals) != value)
        {
            ++decimals;
        }
    }
    return decimals;
}

} // namespace ns3::wsn

#endif // WSN_DATASETS_NUMBERS_H
