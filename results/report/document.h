// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_DOCUMENT_H
#define WSN_REPORT_DOCUMENT_H

#include "results/number-style.h"

#include <functional>
#include <map>
#include <optional>
#include <variant>

// What is said of a job's outcome, apart from any format. Every text here is plain, and may be a
// user's: the writers of text, HTML and LaTeX each escape it as they need.

namespace ns3::wsn::doc
{

/// How much of an outcome a document tells.
enum class Detail
{
    Brief, ///< what the terminal shows
    Whole, ///< that and all the rest, for the page
};

/// Valid UTF-8, with a space for each control character.
std::string OneLine(const std::string& text);

/// With those characters written otherwise.
std::string Substitute(const std::string& text, const std::map<char, const char*>& substitutes);

/// Whether the two are apart by more than rounding errors would put them.
bool Differ(double a, double b);

/// Rows that have the same name.
struct RowGroup
{
    std::string name;
    std::vector<std::size_t> rows{};
};

/// In the order of their first rows.
std::vector<RowGroup> GroupRows(std::size_t rows,
                                const std::function<std::string(std::size_t)>& nameOf);

struct Sentence
{
    std::string text;
};

struct List
{
    std::vector<std::string> items;
};

/// Terms, each with some words.
struct Facts
{
    std::string title{};
    std::vector<std::pair<std::string, std::string>> items{};

    /// Leaves out a term without words.
    void Add(std::string term, std::string words);
};

/// Text whose lines matter, such as a command.
struct Listing
{
    std::string title;
    std::string text;
};

/// A table or a figure. Beside a page, its data is also written to files of its own.
struct Exhibit
{
    std::string name; ///< of those files, without an extension; empty for none
    std::string title;
    std::string caption{}; ///< only the page shows it
    Table data{};
};

/// A table as a reader sees it.
struct Tabular : Exhibit
{
    using Row = std::vector<std::string>;

    Row headings{}; ///< none, or one for each column
    std::vector<Row> rows{};
    std::vector<bool> isText{}; ///< [columns]: whether it is aligned to the left
    /// To save width, the terminal shows this column's values as subheadings.
    std::optional<std::size_t> groupedBy{};

    /// Makes the headings the first column, and the first column the headings.
    void Transpose();
};

/// How to show a column of data.
struct Heading
{
    std::string label;
    Style style{Style::Plain};
    std::optional<std::string> briefLabel{}; ///< if it differs; NOT_IN_BRIEF leaves the column out
};

inline constexpr const char* NOT_IN_BRIEF = "";

/// There is a heading for each column of the data. Only the CSV file has those without any value.
Tabular Tabulate(Exhibit exhibit,
                 const std::vector<Heading>& headings,
                 Detail detail = Detail::Whole);

/// A table without files. Its first column is text, and the others are numbers.
Tabular Tabulate(std::string title, Tabular::Row headings, std::vector<Tabular::Row> rows);

/// Its data has one row for each thing drawn. The axes and `series` name columns of it. Columns
/// `low` and `high`, if it has them, give each point's interval.
struct Figure : Exhibit
{
    enum class Kind
    {
        Lines, ///< y against x
        Bands, ///< the same, with the intervals as a band round each line
        Steps, ///< each y holds from the x before
        Stack, ///< bars, with each series on top of the last
        Map,   ///< points, with both axes at one scale; the field's kinds of node keep their marks
        // These have a row for each category of y, from the top down.
        Dots,
        Bars,
        Swarm,   ///< many points a row, coloured by a column `shade`, from 0 to 1
        Force,   ///< each x pushes on from where the last ended, starting at the mark
        Heatmap, ///< x is a category too; cells show a column `rows`, coloured by `shade`
    };

    struct Axis
    {
        std::string column;
        std::string label{};           ///< with the unit
        std::vector<double> reaches{}; ///< values that it covers, whatever the data
    };

    /// A vertical line.
    struct Mark
    {
        double x;
        std::string label;
    };

    Kind kind;
    Axis x;
    Axis y;
    std::string series{};
    std::optional<Mark> mark{};
};

/// The network round by round, which only the page can show. The tables are as in
/// doc/reference/results.md.
struct FieldView
{
    Table nodes;
    Table baseStations;
    Table bans;
    Table records; ///< `node_rounds` in order, with each verdict's `predicted` and
                   ///< `attack_probability`
    Table reasons;
    Table events{}; ///< `node_events` and all verdicts but the rightly normal ones, in order
    Table
        span{}; ///< one row: `rounds`, `first_judged`, `last_judged`, and if the events are `whole`
};

using Block = std::variant<Sentence, List, Facts, Listing, Tabular, Figure, FieldView>;

/// It leaves out any block that would be empty.
struct Section
{
    Section(std::string heading = "", std::vector<Block> contents = {});

    void Add(Block block);
    void Say(std::string sentence);

    std::string title;
    std::vector<Block> blocks;
};

struct KeyFigure
{
    std::string value;
    std::string label;
};

struct Document
{
    std::string title;
    std::string answer; ///< in one sentence
    std::vector<KeyFigure> keyFigures{};
    std::vector<Section> sections{};

    /// Leaves out an empty one.
    void Add(Section section);
};

} // namespace ns3::wsn::doc

#endif // WSN_REPORT_DOCUMENT_H
