// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/latex.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ns3::wsn::report
{
namespace
{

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

std::string
Line(const std::vector<std::string>& cells)
{
    return fmt::format("{} \\\\\n", fmt::join(cells, " & "));
}

} // namespace

std::string
LatexTable(const Grid& grid)
{
    const std::vector<Column>& columns = grid.data.columns;
    const std::vector<std::size_t> filled = grid.FilledColumns();
    std::string alignments;
    std::vector<std::string> cells;
    for (const std::size_t i : filled)
    {
        alignments += columns[i].type == Column::Type::Category ? 'l' : 'r';
        cells.push_back(EscapeLatex(grid.headings.at(i).label));
    }
    std::string text = fmt::format("% {}. {}\n\\begin{{tabular}}{{{}}}\n\\hline\n{}\\hline\n",
                                   EscapeLatex(grid.title),
                                   EscapeLatex(grid.caption),
                                   alignments,
                                   Line(cells));
    for (std::size_t row = 0; row < grid.data.Rows(); ++row)
    {
        cells.clear();
        for (const std::size_t i : filled)
        {
            cells.push_back(EscapeLatex(Show(columns[i], row, grid.headings[i].style)));
        }
        text += Line(cells);
    }
    return text + "\\hline\n\\end{tabular}\n";
}

} // namespace ns3::wsn::report
