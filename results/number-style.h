// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NUMBER_STYLE_H
#define WSN_NUMBER_STYLE_H

#include "ns3/wsn-table.h"

namespace ns3::wsn
{

/// How a number is shown to a reader. CSV files keep every digit.
enum class Style
{
    Plain,        ///< as it is; also for text
    Count,        ///< 12,345
    Score,        ///< 0.9876
    Percent,      ///< 98.76%, of a fraction
    TimesHundred, ///< 98.76, of a fraction
    Measure,      ///< four significant digits, or all those before the point
    PValue,       ///< at most three significant digits
};

/// What is shown for NaN.
inline constexpr const char* MISSING_VALUE = "–";

std::string Show(double value, Style style);
std::string Show(const Column& column, std::size_t row, Style style = Style::Plain);

} // namespace ns3::wsn

#endif // WSN_NUMBER_STYLE_H
