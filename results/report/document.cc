// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/document.h"

#include "datasets/table/numbers.h"

#include <boost/locale/encoding_utf.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ns3::wsn::report
{
namespace
{

constexpr const char* MISSING = "–";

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

bool
HasValue(const Column& column)
{
    return std::any_of(column.values.begin(), column.values.end(), [](double value) {
        return !std::isnan(value);
    });
}

} // namespace

std::string
Show(double value, Style style)
{
    if (std::isnan(value))
    {
        return MISSING;
    }
    switch (style)
    {
    case Style::Count:
        return WithSeparators(value);
    case Style::Score:
        return fmt::format("{:.4f}", value);
    case Style::Percent:
        return fmt::format("{:.2f}%", 100 * value);
    case Style::Measure:
        return std::abs(value) >= 999.95 || IsWhole(value) ? WithSeparators(value)
                                                           : fmt::format("{:#.4g}", value);
    default:
        return fmt::to_string(value);
    }
}

std::string
Show(const Column& column, std::size_t row, Style style)
{
    const double value = column.values.at(row);
    return column.type == Column::Type::Category && !std::isnan(value)
               ? column.categories[static_cast<std::size_t>(value)]
               : Show(value, style);
}

std::string
OneLine(const std::string& text)
{
    std::string line = boost::locale::conv::utf_to_utf<char>(text);
    std::replace_if(
        line.begin(),
        line.end(),
        [](unsigned char byte) { return byte < ' ' || byte == 0x7F; },
        ' ');
    return line;
}

std::string
Substitute(const std::string& text, const std::map<char, const char*>& substitutes)
{
    std::string result;
    for (const char letter : text)
    {
        const auto found = substitutes.find(letter);
        result += found == substitutes.end() ? std::string_view(&letter, 1) : found->second;
    }
    return result;
}

bool
Differ(double a, double b)
{
    return std::abs(a - b) > 1e-10 * std::max({std::abs(a), std::abs(b), 1e-100});
}

std::vector<std::size_t>
Grid::FilledColumns() const
{
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < data.columns.size(); ++place)
    {
        if (HasValue(data.columns[place]))
        {
            places.push_back(place);
        }
    }
    return places;
}

void
Section::Add(Grid grid)
{
    if (grid.data.Rows() > 0)
    {
        blocks.emplace_back(std::move(grid));
    }
}

void
Section::Add(Figure figure)
{
    const std::vector<double>& x = figure.data.Get(figure.x.column).values;
    const std::vector<double>& y = figure.data.Get(figure.y.column).values;
    for (std::size_t row = 0; row < x.size(); ++row)
    {
        if (std::isfinite(x[row]) && std::isfinite(y[row]))
        {
            blocks.emplace_back(std::move(figure));
            return;
        }
    }
}

void
Section::Say(std::string sentence)
{
    if (!sentence.empty())
    {
        blocks.emplace_back(Sentence{std::move(sentence)});
    }
}

void
Document::Add(Section section)
{
    if (!section.blocks.empty())
    {
        sections.push_back(std::move(section));
    }
}

} // namespace ns3::wsn::report
