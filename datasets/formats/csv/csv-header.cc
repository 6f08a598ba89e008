// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/csv/csv-cell.h"
#include "datasets/formats/csv/csv-file.h"
#include "datasets/formats/csv/csv-rows.h"
#include "datasets/layouts/labels.h"
#include "datasets/layouts/layout-wsn-ds.h"
#include "datasets/layouts/layouts.h"
#include "datasets/table/names.h"
#include "datasets/table/seeds.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>

namespace ns3::wsn
{
namespace
{

using Texts = std::vector<std::string>;

/// Which cells of the first row occur again in their columns. Those are data rather than names.
std::vector<bool>
Recurring(const Texts& first, CsvRows& rows)
{
    std::vector<bool> again(first.size());
    std::size_t seen = 0;
    do
    {
        const auto& cells = rows.Cells();
        if (std::equal(cells.begin(), cells.end(), first.begin(), first.end()))
        {
            continue;
        }
        for (std::size_t i = 0; i < std::min(first.size(), cells.size()); ++i)
        {
            again[i] = again[i] || (!first[i].empty() && cells[i] == first[i]);
        }
    } while (++seen < SAMPLE_ROWS && rows.Next());
    return again;
}

/// Whether the row is the header 0, 1, 2, ... that pandas writes for columns without names. An
/// unnamed index may stand before those numbers, and a named label after them.
bool
CountsColumns(const Texts& first, bool lastRecurs)
{
    const std::size_t start = first[0].empty() ? 1 : 0;
    std::size_t end = start;
    while (end < first.size() && first[end] == std::to_string(end - start))
    {
        ++end;
    }
    return end >= start + 2 && (end == first.size() || (end + 1 == first.size() && !lastRecurs &&
                                                        !ParseCell(first.back())));
}

/// A header has names where the next row, on which `rows` stands, has numbers.
bool
IsHeader(const Texts& first, CsvRows& rows)
{
    const auto& second = rows.Cells();
    int names = 0;
    int numbers = 0;
    for (std::size_t i = 0; i < std::min(first.size(), second.size()); ++i)
    {
        if (ParseCell(second[i]) && !IsMissingCell(first[i]))
        {
            ++(ParseCell(first[i]) ? numbers : names);
        }
    }
    const std::vector<bool> again = Recurring(first, rows);
    for (std::size_t i = 0; i < first.size(); ++i)
    {
        // "attack" may be the name of a class as well as of a column.
        if (IsLabelName(first[i]) && PlainName(first[i]) != "attack" && !again[i])
        {
            return true;
        }
    }
    const std::size_t recurring = std::count(again.begin(), again.end(), true);
    return CountsColumns(first, again.back()) ||
           (names + numbers > 0 ? names >= numbers : 2 * recurring < first.size());
}

/// The column names of the known layout that this row of data fits; empty if it fits none.
Texts
KnownNames(const Texts& row)
{
    const auto fits = [&](const Table& layout) {
        return std::equal(row.begin(),
                          row.end(),
                          layout.columns.begin(),
                          layout.columns.end(),
                          [](const std::string& cell, const Column& column) {
                              const bool isText =
                                  column.IsCategory() && column.name != OTHER_LABEL_COLUMN;
                              return IsMissingCell(cell) || isText != ParseCell(cell).has_value();
                          });
    };
    if (IsWsnDsRow(row))
    {
        Texts names = WsnDsColumnNames();
        names.resize(row.size());
        return names;
    }
    if (fits(UnswNb15Columns()))
    {
        return UnswNb15Columns().ColumnNames();
    }
    Table kdd = NslKddColumns();
    if (row.size() + 1 == kdd.columns.size())
    {
        kdd.columns.pop_back(); // KDD Cup 1999 has no difficulty
    }
    if (fits(kdd))
    {
        return kdd.ColumnNames();
    }
    // In a record, is_head (column 5) is 1 exactly if node (2) equals head_id (4).
    Table records = EmptyRecords();
    if (row.size() == records.columns.size() + 1)
    {
        records.columns.push_back(SeedColumns().front());
    }
    const bool isRecord = fits(records) && row[5] == (row[2] == row[4] ? "1" : "0");
    return isRecord ? records.ColumnNames() : Texts();
}

/// The same for a row that may start with a pandas index, and end in separators.
Texts
KnownNamesAfterIndex(Texts row)
{
    while (row.size() > 2 && row.back().empty())
    {
        row.pop_back();
    }
    Texts names = KnownNames(row);
    if (names.empty() && !(names = KnownNames({row.begin() + 1, row.end()})).empty())
    {
        names.insert(names.begin(), "Unnamed: 0");
    }
    return names;
}

Texts
NamesIn(Texts cells)
{
    while (cells.back().empty())
    {
        cells.pop_back();
    }
    for (std::size_t i = 0; i < cells.size(); ++i)
    {
        const std::string name(Unmark(Trim(cells[i])));
        std::string unnamed = fmt::format("Unnamed: {}", i); // as pandas has it
        while (name.empty() && IsAmong(unnamed, cells))
        {
            unnamed += ".1";
        }
        cells[i] = name.empty() ? unnamed : name;
    }
    return cells;
}

} // namespace

CsvHeader
ReadCsvHeader(const CsvDialect& dialect,
              const ReadOptions& options,
              const Texts& earlierHeader,
              Notes& notes)
{
    const std::string source = dialect.text.path.string();
    CsvRows rows(dialect);
    if (!rows.Skip(dialect.titleRows + 1))
    {
        throw Error(fmt::format("{} is empty. Name a file with a header and rows.", source));
    }
    const std::string place = fmt::format("{}, line {}", source, rows.Line());
    if (dialect.titleRows > 0)
    {
        notes.push_back(
            fmt::format("{}: the text above line {} is taken for a title.", source, rows.Line()));
    }
    Texts first(rows.Cells().begin(), rows.Cells().end());
    if (first.size() == 1)
    {
        throw Error(fmt::format("{}: there is only one column. Name a table whose cells are "
                                "separated by commas, semicolons or tabs.",
                                place));
    }
    if (!rows.Next())
    {
        throw Error(fmt::format("{} has no rows below its header. Name a file with data.", source));
    }
    const Texts second(rows.Cells().begin(), rows.Cells().end());
    const bool inFile = IsHeader(first, rows);
    if (inFile && !CountsColumns(first, true))
    {
        return {NamesIn(first), first};
    }
    if (!inFile && first.size() == earlierHeader.size())
    {
        notes.push_back(
            fmt::format("{} has no header, and takes that of the file before it.", source));
        return {earlierHeader, {}};
    }
    if (Texts known = KnownNamesAfterIndex(inFile ? second : first); !known.empty())
    {
        notes.push_back(fmt::format("{} names no columns, but has the rows of a known layout: they "
                                    "are taken in its order.",
                                    source));
        return {std::move(known), inFile ? first : Texts()};
    }
    notes.push_back(fmt::format("{} names no columns, so a clock or another label among them would "
                                "pass for a feature. Name or remove any such.",
                                source));
    if (inFile)
    {
        return {NamesIn(first), first};
    }
    if (options.label.empty())
    {
        throw Error(fmt::format("{}: there is data where the header should be. Add a header, or "
                                "give the label's position, as in --label {}.",
                                place,
                                first.size()));
    }
    for (std::size_t i = 0; i < first.size(); ++i)
    {
        first[i] = fmt::format("column_{}", i + 1);
    }
    return {first, {}};
}

} // namespace ns3::wsn
