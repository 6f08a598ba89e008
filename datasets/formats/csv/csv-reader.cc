// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/csv/csv-cell.h"
#include "datasets/formats/csv/csv-column.h"
#include "datasets/formats/csv/csv-file.h"
#include "datasets/formats/csv/csv-rows.h"
#include "datasets/layouts/keys.h"
#include "datasets/layouts/labels.h"
#include "datasets/table/numbers.h"
#include "datasets/table/table-limits.h"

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

void
ReadRows(const fs::path& path,
         const CsvDialect& dialect,
         const CsvHeader& header,
         std::vector<CsvColumn>& columns)
{
    const std::string source = path.string();
    const std::size_t rowsOnTrust = CELLS_ON_TRUST / columns.size();
    CsvRows rows(path, dialect);
    rows.Skip(dialect.titleRows + (header.cells.empty() ? 0 : 1));
    const bool unlikeData =
        std::any_of(header.cells.begin(), header.cells.end(), [](const std::string& cell) {
            return !cell.empty() && !ParseCell(cell);
        });
    for (std::size_t count = 0; rows.Next();)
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
            const std::size_t most = count + CountLines(path, dialect, 2 * MAX_ROWS) - rows.Line();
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
}

bool
IsPadding(const Column& column)
{
    return IsUnnamed(column.name) && IsAllMissing(column.values);
}

} // namespace

CsvTable
ReadCsv(const fs::path& path,
        bool gzip,
        const ReadOptions& options,
        const std::vector<std::string>& earlierHeader,
        Notes& notes)
{
    const std::string source = path.string();
    const CsvDialect dialect = DetectDialect(path, gzip);
    const CsvHeader header = ReadCsvHeader(path, dialect, options, earlierHeader, notes);
    const CsvLayout layout(header.names);
    const std::optional<std::size_t> label = FindLabel(header.names, options.label, source);

    DecimalMarks marks;
    std::vector<CsvColumn> columns;
    for (std::size_t i = 0; i < header.names.size(); ++i)
    {
        const Expect expect = i == label                             ? Expect::Labels
                              : layout.HoldsNumbers(header.names[i]) ? Expect::Numbers
                                                                     : Expect::Anything;
        columns.emplace_back(source, header.names[i], expect, marks);
    }
    ReadRows(path, dialect, header, columns);

    Table table{{}, {}, source};
    for (CsvColumn& column : columns)
    {
        table.columns.push_back(column.Finish());
    }
    marks.Check(dialect.separator);
    if (label)
    {
        MakeLabel(table, *label);
    }
    table.columns.erase(std::remove_if(table.columns.begin(), table.columns.end(), IsPadding),
                        table.columns.end());
    layout.Describe(table, notes);
    return {std::move(table), layout, header.names};
}

} // namespace ns3::wsn
