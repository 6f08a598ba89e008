// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/csv/csv-cell.h"
#include "datasets/formats/csv/csv-rows.h"

#include "ns3/wsn-error.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace ns3::wsn
{
namespace
{

/// How the first rows fall apart under one separator.
struct SplitSample
{
    std::size_t agreeing{0};         ///< rows of the commonest width above one
    std::vector<std::size_t> filled; ///< for each row, its cells that are not empty
};

/// Spaces and tabs may only be the padding of another separator, as in "1, 2". Spaces also stand
/// between words, so they count only in a row of numbers.
bool
IsSplitWell(const std::vector<std::string_view>& cells, char separator)
{
    if (separator != ' ')
    {
        return cells.size() > 1 && (cells[0].empty() || cells[0].back() != ',' || separator == ',');
    }
    const auto touchesSeparator = [](std::string_view cell) {
        return cell.find_first_of(";|") != std::string_view::npos ||
               (!cell.empty() && (cell.front() == ',' || cell.back() == ','));
    };
    return CountNumbers(cells) > 1 && std::none_of(cells.begin(), cells.end(), touchesSeparator);
}

SplitSample
TrySplit(const CsvDialect& dialect)
{
    SplitSample split;
    std::map<std::size_t, std::size_t> rowsOfWidth;
    CsvRows rows(dialect);
    try
    {
        while (split.filled.size() < SAMPLE_ROWS && rows.Next())
        {
            const auto& cells = rows.Cells();
            split.filled.push_back(cells.size() - std::count(cells.begin(), cells.end(), ""));
            if (IsSplitWell(cells, dialect.separator))
            {
                split.agreeing = std::max(split.agreeing, ++rowsOfWidth[cells.size()]);
            }
        }
    }
    catch (const Error&)
    {
        // Quotes break under the wrong separator. A real fault comes up again in the reading.
        return split;
    }
    return split;
}

/// A title fills at most half as many cells as the typical row.
std::size_t
CountTitleRows(const std::vector<std::size_t>& filled)
{
    std::vector<std::size_t> sorted = filled;
    std::sort(sorted.begin(), sorted.end());
    std::size_t titles = 0;
    while (titles < filled.size() && 2 * filled[titles] <= sorted[sorted.size() / 2])
    {
        ++titles;
    }
    return titles;
}

} // namespace

CsvDialect
DetectDialect(const PackedText& text, bool typedByHand, std::size_t foreignLines)
{
    const std::string head = text.Head();
    if (head.find('\0') != std::string::npos)
    {
        throw Error(fmt::format(
            fmt::runtime(
                text.packing == PackedText::Packing::None
                    ? "{} is neither UTF-8 text, HDF5 nor SQLite. Save the table as \"CSV UTF-8\"."
                    : "{} holds a file that is not UTF-8 text. Unpack it, and name that file."),
            text.path.string()));
    }

    CsvDialect best{text};
    best.typedByHand = typedByHand;
    best.foreignLines = foreignLines;
    const auto lineFeeds = std::count(head.begin(), head.end(), '\n');
    if (lineFeeds <= 1 && std::count(head.begin(), head.end(), '\r') > lineFeeds)
    {
        best.newline = '\r';
    }
    std::size_t mostAgreeing = 0;
    // The comma comes last, and so loses a tie: it may be the decimal mark.
    for (const char separator : std::string_view(typedByHand ? " \t;|," : "\t;|,"))
    {
        const SplitSample split =
            TrySplit({text, separator, best.newline, 0, typedByHand, foreignLines});
        if (split.agreeing > mostAgreeing)
        {
            mostAgreeing = split.agreeing;
            best.separator = separator;
            best.titleRows = CountTitleRows(split.filled);
        }
    }
    return best;
}

} // namespace ns3::wsn
