// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/writers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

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
LatexRow(Tabular::Row row)
{
    std::transform(row.begin(), row.end(), row.begin(), EscapeLatex);
    return fmt::format("{} \\\\\n", fmt::join(row, " & "));
}

} // namespace

std::string
LatexTable(const Tabular& table)
{
    std::string alignments;
    for (const bool isText : table.isText)
    {
        alignments += isText ? 'l' : 'r';
    }
    std::string text = fmt::format("% {}. {}\n\\begin{{tabular}}{{{}}}\n\\hline\n{}\\hline\n",
                                   EscapeLatex(table.title),
                                   EscapeLatex(table.caption),
                                   alignments,
                                   LatexRow(table.headings));
    for (const Tabular::Row& row : table.rows)
    {
        text += LatexRow(row);
    }
    return text + "\\hline\n\\end{tabular}\n";
}

} // namespace ns3::wsn::doc
