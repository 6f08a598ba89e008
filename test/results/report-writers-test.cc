// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/writers.h"
#include "test/harness/harness.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace ns3::wsn::test
{
namespace
{

using namespace doc;
using testing::HasSubstr;
using testing::Not;
using Kind = Figure::Kind;

Column
TextColumn(const std::string& name, const std::vector<std::string>& texts)
{
    Column column{name, Column::Type::Category};
    for (const std::string& text : texts)
    {
        column.values.push_back(column.Intern(text));
    }
    return column;
}

Column
Reals(const std::string& name, const std::vector<double>& values)
{
    return {name, Column::Type::Real, Role::Feature, "", "", {}, values};
}

/// The text names every part of the figure that can have a name.
Figure
FigureOf(Kind kind, const std::string& text, const std::vector<double>& values)
{
    const bool namedRows = kind >= Kind::Dots;
    const std::vector<std::string> texts(values.size(), text);
    Figure figure{{"figure", "", "", {{TextColumn("text", texts), Reals("value", values)}}},
                  kind,
                  {kind == Kind::Heatmap ? "text" : "value", text},
                  {namedRows ? "text" : "value", text},
                  "text"};
    figure.data.columns.push_back(Reals("shade", values));
    figure.data.columns.push_back(Reals("rows", values));
    figure.mark = {0, text};
    return figure;
}

std::string
Draw(const Figure& figure, const Scratch& scratch)
{
    scratch.Write("figure.gp", GnuplotScript(figure));
    EXPECT_EQ(RunGnuplot(scratch / "", {"figure.gp"}), "");
    EXPECT_THAT(ReadFile(scratch / "figure.pdf"), testing::StartsWith("%PDF"));
    return ReadFile(scratch / "figure.svg");
}

TEST(ReportWriters, NumbersAreRoundedAndNeverCutShort)
{
    EXPECT_EQ(Show(1234567, Style::Count), "1,234,567");
    EXPECT_EQ(Show(-123, Style::Count), "-123");
    EXPECT_EQ(Show(0.98765, Style::Score), "0.9877");
    EXPECT_EQ(Show(0.72746, Style::Percent), "72.75%");
    EXPECT_EQ(Show(54.7, Style::Measure), "54.70");
    EXPECT_EQ(Show(999.96, Style::Measure), "1,000");
    EXPECT_EQ(Show(23912.4, Style::Measure), "23,912");
    EXPECT_EQ(Show(NAN, Style::Score), "–");
}

TEST(ReportWriters, GnuplotDrawsAnyNameAsItIs)
{
    const std::map<std::string, std::string> inSvg{{"</script><b>&", "&lt;/script>&lt;b>&amp;"},
                                                   {"`touch ran`", "`touch ran`"},
                                                   {"\";!touch ran;\"", "\";!touch ran;\""},
                                                   {"'' @a \\n \\", "'' @a \\n \\"},
                                                   {"a_b^c 5%s %g", "a_b^c 5%s %g"},
                                                   {"a\nEND\n!touch ran", "a END !touch ran"},
                                                   {"é\xFF", "é"}};
    for (const auto& [name, expected] : inSvg)
    {
        const Scratch scratch;
        const std::string svg = Draw(FigureOf(Kind::Bars, name, {1}), scratch);
        int shown = 0;
        const std::string whole = ">" + expected + "</t";
        for (auto at = svg.find(whole); at != std::string::npos; at = svg.find(whole, at + 1))
        {
            ++shown;
        }
        EXPECT_EQ(shown, 5) << name; // two axes, a tick, the series and the mark
        EXPECT_THAT(scratch.List(), testing::ElementsAre("figure.gp", "figure.pdf", "figure.svg"));
    }
}

TEST(ReportWriters, EveryKindOfFigureSurvivesFlatAndMissingData)
{
    const Scratch scratch;
    std::vector<std::string> scripts;
    for (int kind = 0; kind <= static_cast<int>(Kind::Heatmap); ++kind)
    {
        for (const std::vector<double>& values : {std::vector<double>{0},
                                                  {3, 3},
                                                  {-2},
                                                  {1, NAN, 1e-9},
                                                  {1e12, 1e12 + 1},
                                                  {1, 1 + 3e-16},
                                                  {0, 5e-324},
                                                  {-1e300, 1e300}})
        {
            Figure figure = FigureOf(static_cast<Kind>(kind), "a", values);
            figure.name = std::to_string(scripts.size());
            figure.mark.reset();
            scratch.Write(scripts.emplace_back(figure.name + ".gp"), GnuplotScript(figure));
        }
    }
    EXPECT_EQ(RunGnuplot(scratch / "", scripts), "");
    EXPECT_EQ(scratch.List().size(), 3 * scripts.size());
}

TEST(ReportWriters, AFailureOfGnuplotIsReported)
{
    const Scratch scratch;
    scratch.Write("bad.gp", "plot nothing\n");
    EXPECT_THAT(RunGnuplot(scratch / "", {"bad.gp"}), HasSubstr("undefined variable: nothing"));
}

/// CIE L*, which is what is left of a colour in grey.
double
Lightness(const std::string& hex)
{
    double luminance = 0;
    std::size_t at = 0;
    for (const double weight : {0.2126, 0.7152, 0.0722})
    {
        const double level = std::stoi(hex.substr(2 * at++, 2), nullptr, 16) / 255.0;
        luminance += weight * std::pow((level + 0.055) / 1.055, 2.4);
    }
    return 116 * std::cbrt(luminance) - 16;
}

TEST(ReportWriters, SeriesDifferInGrey)
{
    const std::vector<std::string> names{"a", "b", "c", "d", "e", "f", "g", "h", "i", "j"};
    const std::string script = GnuplotScript(
        {{"figure", "", "", {{TextColumn("name", names), Reals("x", std::vector<double>(10))}}},
         Kind::Lines,
         {"x"},
         {"x"},
         "name"});
    std::set<double> lightnesses;
    std::set<std::string> strokes;
    const std::string start = "linewidth 1.8 dashtype ";
    for (auto at = script.find(start); at != std::string::npos; at = script.find(start, at + 1))
    {
        const std::size_t colour = script.find('#', at) + 1;
        lightnesses.insert(Lightness(script.substr(colour, 6)));
        strokes.insert(script.substr(at, colour + 6 - at));
    }
    EXPECT_EQ(strokes.size(), names.size());
    ASSERT_EQ(lightnesses.size(), 5);
    EXPECT_EQ(
        std::adjacent_find(lightnesses.begin(),
                           lightnesses.end(),
                           [](double darker, double lighter) { return lighter - darker < 10; }),
        lightnesses.end());
}

Tabular
TableOf(const std::vector<std::string>& names, double share = 0.5)
{
    return Tabulate(
        {"table",
         "A\n\\input{x}",
         "",
         {{TextColumn("name", names), Reals("share", std::vector<double>(names.size(), share))}}},
        {{"Name"}, {"Share", Style::Percent}});
}

TEST(ReportWriters, LatexKeepsAnyNameAsText)
{
    EXPECT_EQ(LatexTable(TableOf({"</script><b>", "`id`", "=1+1", "[\\a_b{c}$&#^~--"})),
              R"(% A \textbackslash{}input\{x\}. 
\begin{tabular}{lr}
\hline
Name & Share \\
\hline
\textless{}/script\textgreater{}\textless{}b\textgreater{} & 50.00\% \\
\textasciigrave{}id\textasciigrave{} & 50.00\% \\
=1+1 & 50.00\% \\
{[}\textbackslash{}a\_b\{c\}\$\&\#\textasciicircum{}\textasciitilde{}-{}- & 50.00\% \\
\hline
\end{tabular}
)");
}

TEST(ReportWriters, ATableLeavesOutItsEmptyColumns)
{
    const Tabular table = TableOf({"a"}, NAN);
    EXPECT_THAT(LatexTable(table), testing::AllOf(HasSubstr("{l}"), Not(HasSubstr("Share"))));
    EXPECT_THAT(HtmlPage({"", "", {}, {{"", {table}}}}, {}, "files"), Not(HasSubstr("Share")));
}

TEST(ReportWriters, HtmlKeepsAnyNameAsTextInEveryBlock)
{
    const std::string name = "\"</script><b>";
    Figure figure = FigureOf(Kind::Bars, name, {1});
    figure.title = figure.caption = name;
    const Table table{{TextColumn(name, {name})}};
    const Document document{name,
                            name,
                            {{name, name}},
                            {{name,
                              {Sentence{name},
                               List{{name}},
                               Facts{name, {{name, name}}},
                               Listing{name, name},
                               TableOf({name}),
                               figure,
                               FieldView{table, table, table, table, table}}}}};
    const std::string page = HtmlPage(document, {{"figure", "<svg></svg>"}}, "files");
    EXPECT_THAT(page, Not(HasSubstr("<b>")));
    EXPECT_THAT(page, HasSubstr("<td class=\"text\">&quot;&lt;/script&gt;&lt;b&gt;</td>"));
    EXPECT_THAT(page, HasSubstr(R"("categories":["\"\u003c/script>\u003cb>"])"));
}

TEST(ReportWriters, TextAlignsByLettersAndSetsBlocksApart)
{
    Section section;
    section.Say("One.");
    section.Say("Two:");
    section.Add(Tabulate("", {}, {{"été", "1"}, {"winter", MISSING_VALUE}}));
    section.Add(Facts{"Facts", {{"a", std::string(90, 'x') + " wrapped"}}});
    EXPECT_EQ(PlainText({"Not shown", "The answer.", {}, {section}}),
              "One.\nTwo:\n  été     1\n  winter  -\n\nFacts\n  a  " + std::string(90, 'x') +
                  "\n     wrapped\n\nThe answer.\n");
}

TEST(ReportWriters, TheBriefHasShorterHeadingsFewerColumnsAndGroups)
{
    const Exhibit exhibit{"",
                          "",
                          "",
                          {{TextColumn("group", {"g", "h", "g"}),
                            TextColumn("name", {"a", "b", "c"}),
                            Reals("x", {1, 2, 3}),
                            Reals("y", {4, 5, 6})}}};
    const std::vector<Heading> headings{{"Group"},
                                        {"Name"},
                                        {"Long", Style::Count, "L"},
                                        {"Detail", Style::Count, NOT_IN_BRIEF}};
    Tabular brief = Tabulate(exhibit, headings, Detail::Brief);
    brief.groupedBy = 0;
    EXPECT_EQ(PlainText({"", "", {}, {{"", {brief}}}}),
              "  g    L\n    a  1\n    c  3\n  h    L\n    b  2\n");
    EXPECT_THAT(Tabulate(exhibit, headings).headings,
                testing::ElementsAre("Group", "Name", "Long", "Detail"));
}

TEST(ReportWriters, ALongTableSaysThatItIsThinned)
{
    std::vector<std::string> names(201, "early");
    names.back() = "last row";
    const std::string page = HtmlPage({"", "", {}, {{"", {TableOf(names)}}}}, {}, "files");
    EXPECT_THAT(page, testing::AllOf(HasSubstr("Thinned"), Not(HasSubstr("last row"))));
    EXPECT_THAT(LatexTable(TableOf(names)), HasSubstr("last row"));
}

} // namespace
} // namespace ns3::wsn::test
