// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/number-style.h"

#include "datasets/table/numbers.h"

#include <fmt/format.h>

#include <cmath>

namespace ns3::wsn
{
namespace
{

std::string
WithSeparators(double value)
{
    std::string digits = fmt::format("{:.0f}", std::abs(value));
    for (std::size_t end = digits.size(); end > 3; end -= 3)
    {
        digits.insert(end - 3, ",");
    }
    return (value < 0 ? "-" : "") + digits;
}

} // namespace

std::string
Show(double value, Style style)
{
    if (std::isnan(value))
    {
        return MISSING_VALUE;
    }
    switch (style)
    {
    case Style::Count:
        return WithSeparators(value);
    case Style::Score:
        return fmt::format("{:.4f}", value);
    case Style::Percent:
        return fmt::format("{:.2f}%", 100 * value);
    case Style::TimesHundred:
        return fmt::format("{:.2f}", 100 * value);
    case Style::Measure:
        return std::abs(value) >= 999.95 || IsWhole(value) ? WithSeparators(value)
                                                           : fmt::format("{:#.4g}", value);
    case Style::PValue:
        return fmt::format("{:.3g}", value);
    default:
        return fmt::to_string(value);
    }
}

std::string
Show(const Column& column, std::size_t row, Style style)
{
    const double value = column.values.at(row);
    return column.IsCategory() && !std::isnan(value)
               ? column.categories[static_cast<std::size_t>(value)]
               : Show(value, style);
}

} // namespace ns3::wsn
