// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/csv-cell.h"
#include "datasets/csv-column.h"
#include "datasets/csv-file.h"
#include "datasets/csv-rows.h"
#include "datasets/labels.h"
#include "datasets/layout-wsn-ds.h"
#include "datasets/layouts.h"
#include "datasets/names.h"
#include "datasets/table-limits.h"

#include <set>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;
using Texts = std::vector<std::string>;

/// Leaves `rows` on the first row of the table proper.
void
SkipTitle(CsvRows& rows, const CsvDialect& dialect, const std::string& source)
{
    for (std::size_t row = 0; row <= dialect.titleRows; ++row)
    {
        if (!rows.Next())
        {
            throw Error(fmt::format("{} is empty. Name a file with a header and rows.", source));
        }
    }
}

/// A header has names where the next row has numbers. pandas names columns 0, 1, 2 and so on.
bool
IsHeader(const Texts& first, const std::vector<std::string_view>& second)
{
    const auto zero = std::find(first.begin(), first.end(), "0");
    bool counts = zero - first.begin() <= 1 && first.end() - zero > 2;
    for (auto cell = zero; counts && cell + 1 != first.end(); ++cell)
    {
        counts = *cell == std::to_string(cell - zero);
    }
    int names = 0;
    int numbers = 0;
    for (std::size_t i = 0; i < std::min(first.size(), second.size()); ++i)
    {
        if (ParseCell(second[i]) && !IsMissingCell(first[i]))
        {
            ++(ParseCell(first[i]) ? numbers : names);
        }
    }
    return counts || names >= numbers;
}

struct Header
{
    Texts names;
    bool inFile;
};

Header
ReadHeader(const fs::path& path,
           const CsvDialect& dialect,
           const ReadOptions& options,
           Notes& notes)
{
    const std::string source = path.string();
    CsvRows rows(path, dialect);
    SkipTitle(rows, dialect, source);
    const std::size_t line = rows.Line();
    if (dialect.titleRows > 0)
    {
        notes.push_back(
            fmt::format("{}: the text above line {} is taken for a title.", source, line));
    }
    Texts cells(rows.Cells().begin(), rows.Cells().end());
    if (cells.size() == 1)
    {
        throw Error(fmt::format("{}, line {}: there is only one column. Name a table whose cells "
                                "are separated by commas, semicolons or tabs.",
                                source,
                                line));
    }
    if (!rows.Next())
    {
        throw Error(fmt::format("{} has no rows below its header. Name a file with data.", source));
    }

    const bool inFile = IsHeader(cells, rows.Cells());
    if (!inFile && IsWsnDsRow(cells))
    {
        notes.push_back(fmt::format("{} has no header, but the rows of WSN-DS: its columns are "
                                    "taken in the published order.",
                                    source));
        return {WsnDsColumnNames(), false};
    }
    if (!inFile && options.label.empty())
    {
        throw Error(fmt::format("{}, line {}: there are numbers where the header should be. Add a "
                                "header, or give the label's position, as in --label {}.",
                                source,
                                line,
                                cells.size()));
    }
    while (inFile && cells.back().empty())
    {
        cells.pop_back();
    }
    std::set<std::string> seen;
    for (std::size_t i = 0; i < cells.size(); ++i)
    {
        const std::string name(Unmark(Trim(cells[i])));
        // The second spelling is the one that pandas gives to a column without a name.
        cells[i] = !inFile        ? fmt::format("column_{}", i + 1)
                   : name.empty() ? fmt::format("Unnamed: {}", i)
                                  : name;
        if (!seen.insert(cells[i]).second)
        {
            throw Error(
                fmt::format("{}, line {}: two columns are named '{}'. Rename or remove one.",
                            source,
                            line,
                            cells[i]));
        }
    }
    return {cells, inFile};
}

void
ReadRows(CsvRows& rows, const std::string& source, std::vector<CsvColumn>& columns)
{
    std::size_t count = 0;
    do
    {
        const auto& cells = rows.Cells();
        std::size_t width = cells.size();
        while (width > columns.size() && cells[width - 1].empty())
        {
            --width;
        }
        if (width != columns.size())
        {
            throw Error(fmt::format("{}, line {}: the row has {} cells, but the table has {} "
                                    "columns. Mend or remove the row.",
                                    source,
                                    rows.Line(),
                                    width,
                                    columns.size()));
        }
        RequireWithinLimits(source, ++count, width);
        for (std::size_t i = 0; i < width; ++i)
        {
            columns[i].Add(cells[i], rows.Line());
        }
    } while (rows.Next());
}

bool
IsPadding(const Column& column)
{
    return IsUnnamed(column.name) && std::all_of(column.values.begin(),
                                                 column.values.end(),
                                                 [](double value) { return std::isnan(value); });
}

} // namespace

TableFile
ReadCsv(const fs::path& path, bool gzip, const ReadOptions& options, Notes& notes)
{
    const std::string source = path.string();
    const CsvDialect dialect = DetectDialect(path, gzip);
    const Header header = ReadHeader(path, dialect, options, notes);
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
    CsvRows rows(path, dialect);
    SkipTitle(rows, dialect, source);
    if (header.inFile)
    {
        rows.Next();
    }
    ReadRows(rows, source, columns);

    Table table{{}, {}, source};
    for (CsvColumn& column : columns)
    {
        table.columns.push_back(column.Finish());
    }
    marks.Check(source, dialect.separator);
    if (label)
    {
        MakeLabel(table, *label);
    }
    table.columns.erase(std::remove_if(table.columns.begin(), table.columns.end(), IsPadding),
                        table.columns.end());
    layout.Apply(table, notes);
    return {std::move(table), gzip ? "CSV, gzipped" : "CSV", layout.Name()};
}

} // namespace ns3::wsn
