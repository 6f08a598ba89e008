// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_DOCUMENT_H
#define WSN_REPORT_DOCUMENT_H

#include "ns3/wsn-table.h"

#include <optional>
#include <variant>

// What a report says, apart from any file format. Every text here is plain, and may be a user's:
// each writer escapes it for its own format.

namespace ns3::wsn::report
{

/// How a number is shown to a reader. CSV files keep every digit.
enum class Style
{
    Plain,   ///< as it is; also for text
    Count,   ///< 12,345
    Score,   ///< 0.9876
    Percent, ///< 98.76%, of a fraction
    Measure, ///< four significant digits, or all those before the point
};

/// A dash for NaN.
std::string Show(double value, Style style);
std::string Show(const Column& column, std::size_t row, Style style = Style::Plain);

/// Valid UTF-8, with a space for each control character.
std::string OneLine(const std::string& text);

/// With those characters written otherwise.
std::string Substitute(const std::string& text, const std::map<char, const char*>& substitutes);

/// Whether the two are apart by more than rounding errors would put them.
bool Differ(double a, double b);

struct Sentence
{
    std::string text;
};

struct List
{
    std::vector<std::string> items;
};

/// Text whose lines matter, such as a command.
struct Listing
{
    std::string title;
    std::string text;
};

/// A table or a figure, which is also written to files of its own.
struct Exhibit
{
    std::string name; ///< of those files, without an extension
    std::string title;
    std::string caption;
    Table data;
};

struct Grid : Exhibit
{
    struct Heading
    {
        std::string label;
        Style style{Style::Plain};
    };

    std::vector<Heading> headings; ///< one for each column of the data

    /// The places of the columns that have any value. Only the CSV file has the others.
    std::vector<std::size_t> FilledColumns() const;
};

/// Its data has one row for each thing drawn. The other members name the columns.
struct Figure : Exhibit
{
    enum class Kind
    {
        Lines, ///< y against x
        Bands, ///< the same, with the intervals as a band round each line
        Steps, ///< each y holds from the x before
        Stack, ///< bars, with each series on top of the last
        Map,   ///< points, with both axes at one scale
        // These have a row for each category of y, from the top down.
        Dots,
        Bars,
        Swarm,   ///< many points a row, coloured by `shade`
        Force,   ///< each x pushes on from where the last ended, starting at the mark
        Heatmap, ///< x is a category too; cells show `count`, and are coloured by `shade`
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
    std::string low{}; ///< with `high`, the interval of each point
    std::string high{};
    std::string shade{}; ///< from 0 to 1
    std::string count{};
    std::optional<Mark> mark{};
};

/// The network round by round, which only the page can show. The tables are as in doc/results.md.
struct Field
{
    Table nodes;
    Table baseStations;
    Table bans;
    Table records; ///< `node_rounds` in order, with each verdict's `predicted` and `probability`
    Table reasons;
};

using Block = std::variant<Sentence, List, Listing, Grid, Figure, Field>;

struct Section
{
    std::string title;
    std::vector<Block> blocks{};

    /// These leave out what would be empty.
    void Add(Grid grid);
    void Add(Figure figure);
    void Say(std::string sentence);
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

} // namespace ns3::wsn::report

#endif // WSN_REPORT_DOCUMENT_H
