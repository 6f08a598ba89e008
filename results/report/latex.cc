// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/lists.h"
#include "results/report/writers.h"

#include <boost/locale/encoding_utf.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <sstream>

// A table must fit the text of a plain article, with no package to scale it. So its long texts are
// wrapped, and it is cut into several tabulars if it is still too wide or too long.

namespace ns3::wsn::doc
{
namespace
{

using boost::locale::conv::utf_to_utf;

constexpr double PAGE_WIDTH_PT = 325; ///< an article's 345, less the indent of a paragraph
constexpr double COLUMN_GAP_PT = 12;
constexpr double WIDEST_COLUMN_PT = 140;
constexpr double PAGE_LINES = 36;
constexpr std::size_t LONGEST_CELL = 400; ///< in letters

std::string
EscapeLatex(const std::string& text)
{
    // Besides TeX's own characters: those that the default font prints as others, and those that
    // would be read as part of the \\ before them.
    static const std::map<char, const char*> escapes{{'\\', "\\textbackslash{}"},
                                                     {'{', "\\{"},
                                                     {'}', "\\}"},
                                                     {'$', "\\$"},
                                                     {'&', "\\&"},
                                                     {'#', "\\#"},
                                                     {'%', "\\%"},
                                                     {'_', "\\_"},
                                                     {'^', "\\textasciicircum{}"},
                                                     {'~', "\\textasciitilde{}"},
                                                     {'<', "\\textless{}"},
                                                     {'>', "\\textgreater{}"},
                                                     {'|', "\\textbar{}"},
                                                     {'`', "\\textasciigrave{}"},
                                                     {'\'', "\\textquotesingle{}"},
                                                     {'"', "\\texttt{\\char34}"},
                                                     {'[', "{[}"},
                                                     {'*', "{*}"}};
    std::string escaped = Substitute(OneLine(text), escapes);
    for (auto at = escaped.find("--"); at != std::string::npos; at = escaped.find("--", at))
    {
        escaped.insert(at + 1, "{}"); // or the two would become a dash
    }
    return escaped;
}

/// At most, in Computer Modern of 10 pt.
double
WidthPt(const std::u32string& text)
{
    double widthPt = 0;
    for (const char32_t letter : text)
    {
        const auto isIn = [&](const char* set) {
            return letter < 128 && std::strchr(set, static_cast<int>(letter));
        };
        widthPt += isIn("ijlft.,:;!'()[]-| ")                                  ? 4.2
                   : isIn("mMW@%")                                             ? 10.3
                   : letter == U'–' || isIn("0123456789abcdeghknopqrsuvxyz_/") ? 5.6
                                                                               : 8.2;
    }
    return widthPt;
}

/// Broken at spaces, and within a word only if that alone is too wide.
std::vector<std::u32string>
Wrap(const std::string& text, double widthPt)
{
    std::u32string rest = utf_to_utf<char32_t>(OneLine(text));
    rest = rest.size() > LONGEST_CELL ? rest.substr(0, LONGEST_CELL) + U"..." : rest;
    std::vector<std::u32string> lines;
    while (WidthPt(rest) > widthPt)
    {
        std::size_t fitting = 1;
        while (WidthPt(rest.substr(0, fitting + 1)) <= widthPt)
        {
            ++fitting;
        }
        const std::size_t space = rest.rfind(U' ', fitting);
        const bool atSpace = space != std::u32string::npos && space > 0;
        lines.push_back(rest.substr(0, atSpace ? space : fitting));
        rest.erase(0, atSpace ? space + 1 : fitting);
    }
    lines.push_back(rest);
    return lines;
}

/// Its cells' width, or that of its heading's longest word.
double
ColumnWidthPt(const Tabular& table, std::size_t column)
{
    double widthPt = 10;
    std::istringstream words(table.headings.empty() ? "" : table.headings[column]);
    for (std::string word; words >> word;)
    {
        widthPt = std::max(widthPt, WidthPt(utf_to_utf<char32_t>(OneLine(word))));
    }
    for (const Tabular::Row& row : table.rows)
    {
        widthPt = std::max(widthPt, WidthPt(utf_to_utf<char32_t>(OneLine(row[column]))));
    }
    return std::min(widthPt, WIDEST_COLUMN_PT);
}

/// Some columns of a table, side by side.
class Slice
{
  public:
    explicit Slice(const Tabular& table)
        : m_table(table)
    {
    }

    bool HasRoomFor(double widthPt) const
    {
        return m_usedPt + widthPt + COLUMN_GAP_PT <= PAGE_WIDTH_PT;
    }

    void Add(std::size_t column, double widthPt)
    {
        m_columns.emplace_back(column, widthPt);
        m_usedPt += widthPt + COLUMN_GAP_PT;
    }

    /// A tabular for each page.
    void Write(std::vector<std::string>& tabulars) const
    {
        const auto alignments = Transformed(m_columns, [&](const auto& column) {
            return m_table.isText[column.first] ? 'l' : 'r';
        });
        const auto [headings, headingLines] =
            m_table.headings.empty() ? std::pair<std::string, double>() : Row(m_table.headings);
        auto row = m_table.rows.begin();
        do
        {
            std::string text = fmt::format("\\begin{{tabular}}{{{}}}\n\\hline\n{}\\hline\n",
                                           fmt::join(alignments, ""),
                                           headings);
            for (double lines = 0; row != m_table.rows.end(); ++row)
            {
                const auto [cells, own] = Row(*row);
                if (lines > 0 && headingLines + lines + own > PAGE_LINES)
                {
                    break;
                }
                text += cells;
                lines += own;
            }
            tabulars.push_back(text + "\\hline\n\\end{tabular}\n");
        } while (row != m_table.rows.end());
    }

  private:
    /// With the number of its lines.
    std::pair<std::string, double> Row(const Tabular::Row& row) const
    {
        double most = 1;
        const auto cells = Transformed(m_columns, [&](const auto& column) {
            const auto lines =
                Transformed(Wrap(row[column.first], column.second),
                            [](const auto& line) { return EscapeLatex(utf_to_utf<char>(line)); });
            most = std::max<double>(most, lines.size());
            return lines.size() == 1
                       ? lines[0]
                       : fmt::format("\\begin{{tabular}}[t]{{@{{}}{}@{{}}}}{}\\end{{tabular}}",
                                     m_table.isText[column.first] ? 'l' : 'r',
                                     fmt::join(lines, "\\\\"));
        });
        return {fmt::format("{} \\\\\n", fmt::join(cells, " & ")), most};
    }

    const Tabular& m_table;
    std::vector<std::pair<std::size_t, double>> m_columns; ///< with their widths
    double m_usedPt{0};
};

Tabular
Numbered(Tabular table)
{
    table.headings.insert(table.headings.begin(), table.headings.empty() ? 0 : 1, "Row");
    table.isText.insert(table.isText.begin(), false);
    for (std::size_t row = 0; row < table.rows.size(); ++row)
    {
        table.rows[row].insert(table.rows[row].begin(), std::to_string(row + 1));
    }
    return table;
}

} // namespace

std::string
LatexTable(const Tabular& table)
{
    const std::size_t count = table.isText.size();
    const std::vector<double> widthsPt = Transformed(NumbersBelow(count), [&](std::size_t column) {
        return ColumnWidthPt(table, column);
    });
    // The columns that name the rows begin every slice, as far as they leave room for any other.
    Slice names(table);
    std::size_t column = 0;
    const double widestPt = count == 0 ? 0 : *std::max_element(widthsPt.begin(), widthsPt.end());
    for (; column < count && (column == 0 || table.isText[column]) &&
           names.HasRoomFor(widthsPt[column] + COLUMN_GAP_PT + widestPt);
         ++column)
    {
        names.Add(column, widthsPt[column]);
    }
    // Where those columns do not tell the rows apart, numbers do.
    const auto nameOf = [&](std::size_t row) {
        return fmt::to_string(
            fmt::join(table.rows[row].begin(),
                      table.rows[row].begin() + static_cast<std::ptrdiff_t>(column),
                      "\n"));
    };
    if (std::accumulate(widthsPt.begin(), widthsPt.end(), count * COLUMN_GAP_PT) > PAGE_WIDTH_PT &&
        GroupRows(table.rows.size(), nameOf).size() < table.rows.size())
    {
        return LatexTable(Numbered(table));
    }
    std::vector<std::string> tabulars;
    do
    {
        Slice slice = names;
        for (const std::size_t first = column;
             column < count && (column == first || slice.HasRoomFor(widthsPt[column]));
             ++column)
        {
            slice.Add(column, widthsPt[column]);
        }
        slice.Write(tabulars);
    } while (column < count);
    return fmt::format("% {}. {}\n{}",
                       EscapeLatex(table.title),
                       EscapeLatex(table.caption),
                       fmt::join(tabulars, "\\par\\medskip\n"));
}

} // namespace ns3::wsn::doc
