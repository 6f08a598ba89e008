// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/csv/csv-dialect.h"

#include "ns3/wsn-error.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

/// How the first rows fall apart under one separator.
struct SplitSample
{
    std::size_t agreeing{0};         ///< rows of the commonest width above one
    std::vector<std::size_t> filled; ///< for each row, its cells that are not empty
};

SplitSample
TrySplit(const fs::path& path, const CsvDialect& dialect)
{
    SplitSample split;
    std::map<std::size_t, std::size_t> rowsOfWidth;
    CsvRows rows(path, dialect);
    try
    {
        while (split.filled.size() < SAMPLE_ROWS && rows.Next())
        {
            const auto& cells = rows.Cells();
            split.filled.push_back(cells.size() - std::count(cells.begin(), cells.end(), ""));
            // In "1,<tab>2" the tab is padding.
            if (cells.size() > 1 &&
                (cells[0].empty() || cells[0].back() != ',' || dialect.separator == ','))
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
DetectDialect(const fs::path& path, bool gzip)
{
    const std::string head = ReadHead(path, gzip);
    if (head.find('\0') != std::string::npos)
    {
        throw Error(fmt::format("{} is neither UTF-8 text, HDF5 nor SQLite. Save the table as "
                                "\"CSV UTF-8\".",
                                path.string()));
    }

    CsvDialect best{gzip};
    const auto lineFeeds = std::count(head.begin(), head.end(), '\n');
    if (lineFeeds <= 1 && std::count(head.begin(), head.end(), '\r') > lineFeeds)
    {
        best.newline = '\r';
    }
    std::size_t mostAgreeing = 0;
    // The comma comes last, and so loses a tie: it may be the decimal mark.
    for (const char separator : {'\t', ';', '|', ','})
    {
        const SplitSample split = TrySplit(path, {gzip, separator, best.newline});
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
