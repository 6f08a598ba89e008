// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/lists.h"
#include "results/report/writers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ns3::wsn::doc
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
LatexRow(const Tabular::Row& row)
{
    return fmt::format("{} \\\\\n", fmt::join(Transformed(row, EscapeLatex), " & "));
}

} // namespace

std::string
LatexTable(const Tabular& table)
{
    const auto alignments = Transformed(table.isText, [](bool text) { return text ? 'l' : 'r'; });
    std::string text = fmt::format("% {}. {}\n\\begin{{tabular}}{{{}}}\n\\hline\n{}\\hline\n",
                                   EscapeLatex(table.title),
                                   EscapeLatex(table.caption),
                                   fmt::join(alignments, ""),
                                   LatexRow(table.headings));
    for (const Tabular::Row& row : table.rows)
    {
        text += LatexRow(row);
    }
    return text + "\\hline\n\\end{tabular}\n";
}

} // namespace ns3::wsn::doc
