// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_CSV_CELL_H
#define WSN_DATASETS_CSV_CELL_H

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ns3::wsn
{

/// Empty, or a usual word for it, such as NA.
bool IsMissingCell(std::string_view cell);

struct CellNumber
{
    double value;     ///< infinite if the cell says so, or is out of a double's range
    char decimalMark; ///< '.', ',' or 0
};

std::optional<CellNumber> ParseCell(std::string_view cell);
/// How many of the cells ParseCell takes.
std::size_t CountNumbers(const std::vector<std::string_view>& cells);

/// Whether it is a number, if only in a form that ParseCell refuses: "1,234.5", "12%", "12 m", or
/// the negative "(12)" and "12-" of accountants.
bool IsMeantAsNumber(std::string_view cell);

/// Puts an apostrophe before text that would otherwise be taken for a formula, a number or a
/// missing value.
std::string MarkAsText(std::string_view text);
/// The inverse of MarkAsText. It leaves any other apostrophe alone.
std::string_view Unmark(std::string_view cell);

} // namespace ns3::wsn

#endif // WSN_DATASETS_CSV_CELL_H
