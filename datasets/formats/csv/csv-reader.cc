// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/csv/arff.h"
#include "datasets/formats/csv/csv-cell.h"
#include "datasets/formats/csv/csv-column.h"
#include "datasets/formats/csv/csv-file.h"
#include "datasets/formats/csv/csv-rows.h"
#include "datasets/table/table-limits.h"

#include <algorithm>
#include <array>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

/// A file that has more cells than these is measured first, so that it is refused before it fills
/// the memory.
constexpr std::size_t CELLS_ON_TRUST = 1 << 24;

void
RequireWidth(const CsvRows& rows, std::size_t columns, const std::string& source)
{
    const auto& cells = rows.Cells();
    std::size_t width = cells.size();
    while (width > columns && cells[width - 1].empty())
    {
        --width;
    }
    if (width != columns)
    {
        throw Error(
            fmt::format("{}, line {}, column {}: the row has {} cells, but the table has {} "
                        "columns. Mend or remove the row.",
                        source,
                        rows.Line(),
                        std::min(width, columns) + 1,
                        width,
                        columns));
    }
}

/// Gives their number.
std::size_t
ReadRows(const CsvDialect& dialect, const CsvHeader& header, std::vector<CsvColumn>& columns)
{
    const std::string source = dialect.text.path.string();
    const std::size_t rowsOnTrust = CELLS_ON_TRUST / columns.size();
    CsvRows rows(dialect);
    rows.Skip(dialect.titleRows + (header.cells.empty() ? 0 : 1));
    const bool unlikeData =
        std::any_of(header.cells.begin(), header.cells.end(), [](const std::string& cell) {
            return !cell.empty() && !ParseCell(cell);
        });
    std::size_t count = 0;
    while (rows.Next())
    {
        // The header again, where files were put end to end.
        const auto& cells = rows.Cells();
        if (unlikeData &&
            std::equal(cells.begin(), cells.end(), header.cells.begin(), header.cells.end()))
        {
            continue;
        }
        RequireWidth(rows, columns.size(), source);
        if (++count == rowsOnTrust)
        {
            const std::size_t most = count + CountLines(dialect, 2 * MAX_ROWS) - rows.Line();
            RequireWithinLimits(source, most, columns.size());
            for (CsvColumn& column : columns)
            {
                column.Reserve(most);
            }
        }
        for (std::size_t i = 0; i < columns.size(); ++i)
        {
            columns[i].Add(cells[i], rows.Line());
        }
    }
    return count;
}

PlainTable
ReadUnpacked(const PackedText& text,
             const ReadOptions& options,
             const std::vector<std::string>& earlierHeader,
             Notes& notes)
{
    constexpr std::array PACKINGS{"", ", gzipped", ", packed"};
    const char* packing = PACKINGS.at(static_cast<std::size_t>(text.packing));
    const std::string source = text.path.string();
    if (const std::optional<ArffHeader> arff = ReadArffHeader(text))
    {
        CsvDialect dialect{text};
        dialect.foreignLines = arff->lines;
        dialect.arff = true;
        TableBuilder builder(source, arff->names, options, "line", arff->areTexts);
        if (ReadRows(dialect, {arff->names, {}}, builder.columns) == 0)
        {
            throw Error(fmt::format("{} has no rows below @data. Name a file with data.", source));
        }
        return builder.Finish(fmt::format("ARFF{}", packing), notes);
    }
    const CsvDialect dialect = DetectDialect(text);
    const CsvHeader header = ReadCsvHeader(dialect, options, earlierHeader, notes);
    TableBuilder builder(source, header.names, options, "line");
    ReadRows(dialect, header, builder.columns);
    return builder.Finish(fmt::format("CSV{}", packing), notes, dialect.separator);
}

} // namespace

PlainTable
ReadText(const fs::path& path,
         const ReadOptions& options,
         const std::vector<std::string>& earlierHeader,
         Notes& notes)
{
    const PackedText text = PackedText::In(path);
    if (!text.name.empty())
    {
        notes.push_back(fmt::format("{}: its table is {}.", path.string(), text.name));
    }
    PlainTable table = ReadUnpacked(text, options, earlierHeader, notes);
    text.RequireChecksums();
    return table;
}

} // namespace ns3::wsn
