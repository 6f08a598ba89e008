// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/writers.h"

#include <algorithm>
#include <sstream>

namespace ns3::wsn::doc
{
namespace
{

constexpr std::size_t LINE_WIDTH = 100;

/// In letters of UTF-8.
std::size_t
WidthOf(const std::string& text)
{
    return std::count_if(text.begin(), text.end(), [](unsigned char byte) {
        return (byte & 0xC0) != 0x80;
    });
}

/// The rows with one value in the column `groupedBy` follow headings that start with that value.
std::vector<Tabular::Row>
UnderSubheadings(const Tabular& table, std::size_t column)
{
    std::vector<Tabular::Row> rows;
    const auto add = [&](Tabular::Row row) {
        row.erase(row.begin() + static_cast<std::ptrdiff_t>(column));
        rows.push_back(std::move(row));
    };
    const auto nameOf = [&](std::size_t row) { return table.rows[row][column]; };
    for (const RowGroup& group : GroupRows(table.rows.size(), nameOf))
    {
        add(table.headings);
        rows.back().front() = group.name;
        for (const std::size_t row : group.rows)
        {
            add(table.rows[row]);
            rows.back().front().insert(0, "  ");
        }
    }
    return rows;
}

Tabular
TabulateHeatmap(const Figure& figure)
{
    const Column& x = figure.data.Get(figure.x.column);
    const Column& y = figure.data.Get(figure.y.column);
    Tabular::Row headings{figure.y.label + " \\ " + figure.x.label};
    headings.insert(headings.end(), x.categories.begin(), x.categories.end());
    std::vector<Tabular::Row> rows(y.categories.size(), Tabular::Row(headings.size()));
    for (std::size_t i = 0; i < figure.data.Rows(); ++i)
    {
        Tabular::Row& row = rows[static_cast<std::size_t>(y.values[i])];
        row[0] = Show(y, i);
        row[1 + static_cast<std::size_t>(x.values[i])] =
            Show(figure.data.Get("rows"), i, Style::Count);
    }
    return Tabulate(figure.title, headings, rows);
}

/// A blank line sets off each section, each block with a title, and a sentence after other blocks.
class TextWriter
{
  public:
    std::string Of(const Document& document) &&
    {
        for (const Section& section : document.sections)
        {
            m_inParagraph = false;
            for (const Block& block : section.blocks)
            {
                std::visit([this](const auto& one) { Write(one); }, block);
                m_inParagraph = std::holds_alternative<Sentence>(block);
            }
        }
        Title(document.answer);
        return std::move(m_text);
    }

  private:
    void Put(const std::string& line)
    {
        m_text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }

    void Title(const std::string& title)
    {
        if (!title.empty())
        {
            Put(m_text.empty() ? title : '\n' + title);
        }
    }

    void Write(const Sentence& sentence)
    {
        m_inParagraph ? Put(sentence.text) : Title(sentence.text);
    }

    void Write(const List& list)
    {
        for (const std::string& item : list.items)
        {
            Put("    " + item);
        }
    }

    void Write(const Listing& listing)
    {
        Title(listing.title);
        Put(listing.text);
    }

    void Write(const Facts& facts)
    {
        Title(facts.title);
        std::size_t width = 0;
        for (const auto& item : facts.items)
        {
            width = std::max(width, WidthOf(item.first));
        }
        for (const auto& [term, text] : facts.items)
        {
            std::string line = "  " + term + std::string(width - WidthOf(term) + 2, ' ');
            const std::size_t indent = WidthOf(line);
            std::istringstream words(text);
            for (std::string word; words >> word; line += word + ' ')
            {
                if (WidthOf(line) > indent && WidthOf(line + word) > LINE_WIDTH)
                {
                    Put(line);
                    line.assign(indent, ' ');
                }
            }
            Put(line);
        }
    }

    void Write(const Tabular& table)
    {
        Title(table.title);
        std::vector<Tabular::Row> rows = table.rows;
        std::vector<bool> isText = table.isText;
        if (table.groupedBy)
        {
            rows = UnderSubheadings(table, *table.groupedBy);
            isText.erase(isText.begin() + static_cast<std::ptrdiff_t>(*table.groupedBy));
        }
        else if (!table.headings.empty())
        {
            rows.insert(rows.begin(), table.headings);
        }
        std::vector<std::size_t> widths(isText.size());
        for (Tabular::Row& row : rows)
        {
            for (std::size_t i = 0; i < row.size(); ++i)
            {
                if (row[i] == MISSING_VALUE)
                {
                    row[i] = isText[i] ? "" : "-";
                }
                widths[i] = std::max(widths[i], WidthOf(row[i]));
            }
        }
        for (const Tabular::Row& row : rows)
        {
            std::string line;
            for (std::size_t i = 0; i < row.size(); ++i)
            {
                const std::string gap(widths[i] - WidthOf(row[i]), ' ');
                line += "  " + (isText[i] ? row[i] + gap : gap + row[i]);
            }
            Put(line);
        }
    }

    void Write(const Figure& figure)
    {
        if (figure.kind == Figure::Kind::Heatmap)
        {
            Write(TabulateHeatmap(figure));
        }
    }

    void Write(const FieldView& /*field*/)
    {
    }

    std::string m_text;
    bool m_inParagraph{false};
};

} // namespace

std::string
PlainText(const Document& document)
{
    return TextWriter().Of(document);
}

} // namespace ns3::wsn::doc
