// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/document.h"

#include <boost/locale/encoding_utf.hpp>

#include <algorithm>
#include <cmath>

namespace ns3::wsn::doc
{
namespace
{

bool
HasValue(const Column& column)
{
    return std::any_of(column.values.begin(), column.values.end(), [](double value) {
        return !std::isnan(value);
    });
}

} // namespace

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

void
Facts::Add(std::string term, std::string words)
{
    if (!words.empty())
    {
        items.emplace_back(std::move(term), std::move(words));
    }
}

void
Tabular::Transpose()
{
    std::vector<Row> columns(headings.size());
    for (std::size_t i = 0; i < headings.size(); ++i)
    {
        columns[i].push_back(headings[i]);
        for (const Row& row : rows)
        {
            columns[i].push_back(row[i]);
        }
    }
    headings = columns.at(0);
    rows.assign(columns.begin() + 1, columns.end());
    isText.assign(headings.size(), false);
    isText.front() = true;
}

Tabular
Tabulate(Exhibit exhibit, const std::vector<Heading>& headings, Detail detail)
{
    Tabular table{std::move(exhibit)};
    table.rows.resize(table.data.Rows());
    for (std::size_t i = 0; i < table.data.columns.size(); ++i)
    {
        const Column& column = table.data.columns[i];
        const auto& [label, style, briefLabel] = headings.at(i);
        if (!HasValue(column) || (detail == Detail::Brief && briefLabel == NOT_IN_BRIEF))
        {
            continue;
        }
        table.headings.push_back(detail == Detail::Brief ? briefLabel.value_or(label) : label);
        table.isText.push_back(column.type == Column::Type::Category);
        for (std::size_t row = 0; row < table.rows.size(); ++row)
        {
            table.rows[row].push_back(Show(column, row, style));
        }
    }
    return table;
}

Tabular
Tabulate(std::string title, Tabular::Row headings, std::vector<Tabular::Row> rows)
{
    std::size_t width = std::max<std::size_t>(1, headings.size());
    for (const Tabular::Row& row : rows)
    {
        width = std::max(width, row.size());
    }
    for (Tabular::Row& row : rows)
    {
        row.resize(width);
    }
    std::vector<bool> isText(width);
    isText.front() = true;
    return {{"", std::move(title), "", {}}, std::move(headings), std::move(rows), isText};
}

void
Section::Add(Facts facts)
{
    if (!facts.title.empty() || !facts.items.empty())
    {
        blocks.emplace_back(std::move(facts));
    }
}

void
Section::Add(Tabular table)
{
    if (!table.rows.empty())
    {
        blocks.emplace_back(std::move(table));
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

} // namespace ns3::wsn::doc
