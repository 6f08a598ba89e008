// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/csv/csv-cell.h"

#include "datasets/table/names.h"
#include "datasets/table/numbers.h"

#include <array>

namespace ns3::wsn
{
namespace
{

constexpr char TEXT_MARK = '\'';

bool
NeedsMark(std::string_view text)
{
    text = Trim(text.substr(std::min(text.find_first_not_of(TEXT_MARK), text.size())));
    // A lone dash is no formula, and UNSW-NB15 has it as a category.
    return IsMissingCell(text) || IsMeantAsNumber(text) ||
           (text != "-" && IsAmong(text.substr(0, 1), std::array{"=", "+", "-", "@", "\n"}));
}

} // namespace

bool
IsMissingCell(std::string_view cell)
{
    constexpr std::array WORDS{"", "?", "na", "n/a", "#n/a", "<na>", "nan", "-nan", "null"};
    constexpr std::size_t LONGEST = 4;
    cell = Trim(cell);
    return cell.size() <= LONGEST && IsAmong(Lower(cell), WORDS);
}

std::optional<CellNumber>
ParseCell(std::string_view cell)
{
    cell = Trim(cell);
    if (cell.size() > 1 && cell[0] == '+' && cell[1] != '-')
    {
        cell.remove_prefix(1);
    }
    const auto mark = std::find_if(cell.begin(), cell.end(), [](char letter) {
        return letter == '.' || letter == ',';
    });
    CellNumber number{0, mark == cell.end() ? '\0' : *mark};
    std::string withPoint;
    if (number.decimalMark == ',')
    {
        withPoint = cell;
        withPoint[cell.find(',')] = '.';
        cell = withPoint;
    }
    const char* end = cell.data() + cell.size();
    const auto parsed = std::from_chars(cell.data(), end, number.value);
    if (parsed.ec == std::errc::invalid_argument || parsed.ptr != end || std::isnan(number.value))
    {
        return std::nullopt;
    }
    if (parsed.ec == std::errc::result_out_of_range)
    {
        number.value = HUGE_VAL;
    }
    return number;
}

std::size_t
CountNumbers(const std::vector<std::string_view>& cells)
{
    return std::count_if(cells.begin(), cells.end(), ParseCell);
}

bool
IsMeantAsNumber(std::string_view cell)
{
    constexpr std::size_t LONGEST_UNIT = 4;
    constexpr std::string_view MINUS_SIGN = "\xE2\x88\x92";
    std::string digits(Trim(cell));
    digits.erase(0, digits.rfind(MINUS_SIGN, 0) == 0 ? MINUS_SIGN.size() : 0);
    if (digits.size() > 1 && digits.front() == '(' && digits.back() == ')')
    {
        digits = digits.substr(1, digits.size() - 2);
    }
    else if (digits.size() > 1 && digits.back() == '-')
    {
        digits.pop_back();
    }
    const std::size_t space = digits.rfind(' ');
    if (space != std::string::npos && digits.size() - space - 1 <= LONGEST_UNIT &&
        std::isalpha(static_cast<unsigned char>(digits[space + 1])) != 0)
    {
        digits.erase(space);
    }
    const auto isGrouping = [](char byte) {
        return byte == ',' || byte == '%' || byte == ' ' ||
               NO_BREAK_SPACE.find(byte) != std::string_view::npos;
    };
    digits.erase(std::remove_if(digits.begin(), digits.end(), isGrouping), digits.end());
    return ParseCell(cell) || ParseCell(digits);
}

std::string
MarkAsText(std::string_view text)
{
    return std::string(NeedsMark(text) ? 1 : 0, TEXT_MARK).append(text);
}

std::string_view
Unmark(std::string_view cell)
{
    return !cell.empty() && cell.front() == TEXT_MARK && NeedsMark(cell) ? cell.substr(1) : cell;
}

} // namespace ns3::wsn
