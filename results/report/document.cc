// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/document.h"

#include "datasets/table/lists.h"
#include "datasets/table/numbers.h"

#include <boost/locale/encoding_utf.hpp>

#include <algorithm>
#include <cmath>

namespace ns3::wsn::doc
{
namespace
{

bool
IsEmpty(const Block& block)
{
    if (const auto* figure = std::get_if<Figure>(&block))
    {
        const std::vector<double>& x = figure->data.Get(figure->x.column).values;
        const std::vector<double>& y = figure->data.Get(figure->y.column).values;
        const auto isDrawn = [&](std::size_t i) {
            return std::isfinite(x[i]) && std::isfinite(y[i]);
        };
        return RowsWhere(x.size(), isDrawn).empty();
    }
    const auto* sentence = std::get_if<Sentence>(&block);
    const auto* list = std::get_if<List>(&block);
    const auto* facts = std::get_if<Facts>(&block);
    const auto* listing = std::get_if<Listing>(&block);
    const auto* table = std::get_if<Tabular>(&block);
    return (sentence != nullptr && sentence->text.empty()) ||
           (list != nullptr && list->items.empty()) ||
           (facts != nullptr && facts->title.empty() && facts->items.empty()) ||
           (listing != nullptr && listing->text.empty()) ||
           (table != nullptr && table->rows.empty());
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

std::vector<RowGroup>
GroupRows(std::size_t rows, const std::function<std::string(std::size_t)>& nameOf)
{
    std::vector<RowGroup> groups;
    for (std::size_t row = 0; row < rows; ++row)
    {
        const std::string name = nameOf(row);
        const auto found = std::find_if(groups.begin(), groups.end(), [&](const RowGroup& group) {
            return group.name == name;
        });
        (found == groups.end() ? groups.emplace_back(RowGroup{name}) : *found).rows.push_back(row);
    }
    return groups;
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
        if (IsAllMissing(column.values) || (detail == Detail::Brief && briefLabel == NOT_IN_BRIEF))
        {
            continue;
        }
        table.headings.push_back(detail == Detail::Brief ? briefLabel.value_or(label) : label);
        table.isText.push_back(column.IsCategory());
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
    return {{"", std::move(title)}, std::move(headings), std::move(rows), isText};
}

Section::Section(std::string heading, std::vector<Block> contents)
    : title(std::move(heading)),
      blocks(std::move(contents))
{
    blocks.erase(std::remove_if(blocks.begin(), blocks.end(), IsEmpty), blocks.end());
}

void
Section::Add(Block block)
{
    if (!IsEmpty(block))
    {
        blocks.push_back(std::move(block));
    }
}

void
Section::Say(std::string sentence)
{
    Add(Sentence{std::move(sentence)});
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
