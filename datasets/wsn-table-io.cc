// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-table-io.h"

#include "datasets/dataset-reader.h"
#include "datasets/formats/csv/csv-file.h"
#include "datasets/formats/dataset-writer.h"
#include "datasets/formats/formats.h"
#include "datasets/layouts/labels.h"
#include "datasets/layouts/layout-wsn-ds.h"
#include "datasets/table/seeds.h"

#include "ns3/wsn-output.h"
#include "ns3/wsn-records.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

Format
OutputFormat(const fs::path& path, Layout layout)
{
    const Format format = FormatOfExtension(path);
    if (layout == Layout::WsnDs && !IsText(format))
    {
        throw Error(
            fmt::format("{}: the WSN-DS layout is for CSV. End the name in .csv or .csv.gz.",
                        path.string()));
    }
    return format;
}

void
WriteDataset(const TableViews& tables, const fs::path& path, Layout layout)
{
    const Format format = OutputFormat(path, layout);
    const Table& records = *tables.at(RECORDS_TABLE);
    if (format == Format::Sqlite)
    {
        WriteSqlite(tables, path);
    }
    else if (format == Format::Hdf5)
    {
        DatasetWriter writer(path);
        for (const auto& [name, table] : tables)
        {
            writer.Append(name, *table);
        }
        writer.Close();
    }
    else if (layout == Layout::WsnDs)
    {
        WriteCsv(ToWsnDs(records), path, format == Format::GzippedCsv, layout);
    }
    else if (records.metadata.count(VIEW_KEY) > 0 && records.Find(SEED_COLUMN) == nullptr &&
             !SeedsOf(records).empty())
    {
        Table withSeed = records; // CSV has no metadata
        AddSeedColumns(withSeed, HasRngSeeds(records));
        WriteCsv(withSeed, path, format == Format::GzippedCsv, layout);
    }
    else
    {
        WriteCsv(records, path, format == Format::GzippedCsv, layout);
    }
}

void
NoteWhatCsvDrops(const Dataset& dataset, const fs::path& to, Layout layout, Notes& notes)
{
    const Table& records = dataset.records.table;
    std::vector<std::string> dropped;
    for (const auto& [name, table] : dataset.others)
    {
        dropped.push_back(fmt::format("the table '{}'", name));
    }
    if (layout == Layout::WsnDs)
    {
        for (const std::string& name : LostInWsnDs(records))
        {
            dropped.push_back(fmt::format("the column '{}'", name));
        }
    }
    if (!records.metadata.empty())
    {
        dropped.emplace_back(layout == Layout::WsnDs
                                 ? "the metadata (it reads back with the timing of WSN-DS)"
                                 : "the metadata, such as the timing");
    }
    if (!dropped.empty())
    {
        notes.push_back(fmt::format("{} has no room for {}. HDF5 and SQLite keep everything.",
                                    to.string(),
                                    fmt::join(dropped, ", ")));
    }
}

} // namespace

Table
ReadTable(const fs::path& path, const ReadOptions& options, Notes& notes)
{
    return ReadTableFiles({path}, options, notes).table;
}

TableFile
ReadTableFiles(const Paths& paths, const ReadOptions& options, Notes& notes)
{
    TableFile file = ReadDataset(paths, options, Wanted::Records, notes).records;
    if (Column* left = file.table.Find(ENERGY_LEFT_COLUMN);
        left != nullptr && left->role == Role::Feature)
    {
        left->role = Role::Key; // as in the files of 0.1
        notes.push_back(fmt::format("{}: '{}' is no feature, unless --features names it.",
                                    file.table.source,
                                    left->name));
    }
    if (!options.forTesting)
    {
        LeaveOutLabelLeaks(file.table, notes);
    }
    return file;
}

void
WriteTable(const Table& table, const fs::path& path, Layout layout)
{
    WriteDataset({{RECORDS_TABLE, &table}}, path, layout);
}

Table
ConvertDataset(const Paths& from, const fs::path& to, const ConvertOptions& options, Notes& notes)
{
    const Format format = OutputFormat(to, options.layout);
    PendingFile output(to, options.force, from);
    Dataset dataset = ReadDataset(from, options.read, Wanted::AllTables, notes);
    if (options.change)
    {
        dataset.records.table = options.change(std::move(dataset.records.table));
    }
    TableViews tables{{RECORDS_TABLE, &dataset.records.table}};
    for (const auto& [name, table] : dataset.others)
    {
        tables[name] = &table;
    }
    WriteDataset(tables, output.Path(), options.layout);
    output.Commit();
    if (IsText(format))
    {
        NoteWhatCsvDrops(dataset, to, options.layout, notes);
    }
    return std::move(dataset.records.table);
}

} // namespace ns3::wsn
