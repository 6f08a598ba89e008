// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-table-io.h"

#include "datasets/csv-file.h"
#include "datasets/labels.h"
#include "datasets/layout-wsn-ds.h"
#include "datasets/names.h"
#include "datasets/stored.h"

#include "ns3/wsn-dataset-writer.h"
#include "ns3/wsn-output.h"
#include "ns3/wsn-records.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <fstream>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

enum class Format
{
    Csv,
    GzippedCsv,
    Hdf5,
    Sqlite,
};

bool
IsText(Format format)
{
    return format == Format::Csv || format == Format::GzippedCsv;
}

Format
FormatOfExtension(const fs::path& path)
{
    const std::string extension = Lower(path.extension().string());
    if (extension == ".csv")
    {
        return Format::Csv;
    }
    if (extension == ".gz" && Lower(path.stem().extension().string()) == ".csv")
    {
        return Format::GzippedCsv;
    }
    if (IsAmong(extension, std::array{".h5", ".hdf5"}))
    {
        return Format::Hdf5;
    }
    if (IsAmong(extension, std::array{".sqlite", ".sqlite3", ".db"}))
    {
        return Format::Sqlite;
    }
    throw Error(fmt::format("{}: the extension names no format. End the name in .csv, .csv.gz, .h5 "
                            "or .sqlite.",
                            path.string()));
}

/// By content, since downloads are often unpacked or renamed on the way.
Format
FormatOfContent(const fs::path& path)
{
    std::error_code ignored;
    if (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored))
    {
        throw Error(
            fmt::format("{} is a folder, a pipe or a device. Name a file, such as a run's {}.",
                        path.string(),
                        RECORDS_FILE));
    }
    std::ifstream file(path, std::ios::binary);
    if (!file)
    {
        throw Error(fmt::format("{}: {}. Check the path.", path.string(), std::strerror(errno)));
    }
    std::string head(32, '\0');
    file.read(head.data(), static_cast<std::streamsize>(head.size()));
    const auto starts = [&](const char* signature) { return head.rfind(signature, 0) == 0; };
    if (starts("version https://git-lfs"))
    {
        throw Error(fmt::format("{} is a Git LFS pointer, not the data. Run 'git lfs pull' in its "
                                "repository, or download the file itself.",
                                path.string()));
    }
    if (starts("PK\x03\x04") || starts("\xD0\xCF\x11\xE0"))
    {
        throw Error(fmt::format("{} is a workbook or a zip archive. Save the sheet as CSV, or "
                                "unpack the archive.",
                                path.string()));
    }
    return starts("\x89HDF")           ? Format::Hdf5
           : starts("SQLite format 3") ? Format::Sqlite
           : starts("\x1F\x8B")        ? Format::GzippedCsv
                                       : Format::Csv;
}

void
RequireUsableValues(const Table& table)
{
    for (const Column& column : table.columns)
    {
        const bool isLabel = column.name == LABEL_COLUMN;
        const auto bad =
            std::find_if(column.values.begin(), column.values.end(), [&](double value) {
                return std::isinf(value) || (isLabel && std::isnan(value));
            });
        if (bad != column.values.end())
        {
            throw Error(
                fmt::format("{}, row {}, column '{}': the value is {}. Mend or remove the row.",
                            table.source,
                            bad - column.values.begin() + 1,
                            column.name,
                            std::isnan(*bad) ? "missing" : "infinite"));
        }
    }
}

/// A stored table's label stays as it is, with its order and its empty classes, unless the user
/// wants another.
void
ChooseStoredLabel(Table& table, const ReadOptions& options)
{
    const std::string wanted =
        options.label.empty() && table.Find(LABEL_COLUMN) != nullptr ? LABEL_COLUMN : options.label;
    const std::optional<std::size_t> index =
        wanted.empty() ? std::nullopt : FindLabel(table.ColumnNames(), wanted, table.source);
    if (index)
    {
        const Column& column = table.columns[*index];
        if (column.name != LABEL_COLUMN || column.type != Column::Type::Category ||
            column.role != Role::Truth)
        {
            MakeLabel(table, *index);
        }
    }
}

struct Dataset
{
    TableFile records;
    Tables others{};
};

Dataset
ReadDataset(const fs::path& path, const ReadOptions& options, Wanted wanted, Notes& notes)
{
    const Format format = FormatOfContent(path);
    if (IsText(format))
    {
        return {ReadCsv(path, format == Format::GzippedCsv, options, notes)};
    }
    Tables tables = format == Format::Hdf5 ? ReadHdf5(path, wanted) : ReadSqlite(path, wanted);
    Table records = std::move(tables.extract(RECORDS_TABLE).mapped());
    RequireUsableValues(records);
    ChooseStoredLabel(records, options);
    return {{std::move(records), format == Format::Hdf5 ? "HDF5" : "SQLite", "wsn-ids"},
            std::move(tables)};
}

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
            dropped.push_back(fmt::format(
                "the column '{}'{}",
                name,
                name == "seed" ? " (so folds will no longer keep the runs of one seed together)"
                               : ""));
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
    return ReadTableFile(path, options, notes).table;
}

TableFile
ReadTableFile(const fs::path& path, const ReadOptions& options, Notes& notes)
{
    return ReadDataset(path, options, Wanted::Records, notes).records;
}

Layout
ParseLayout(const std::string& name)
{
    const std::vector<std::string> names{"native", "wsn-ds"};
    if (!IsAmong(Lower(name), names))
    {
        throw Error(DescribeUnknown("layout", name, names));
    }
    return Lower(name) == names.front() ? Layout::Native : Layout::WsnDs;
}

void
RequireTableExtension(const fs::path& path)
{
    FormatOfExtension(path);
}

void
WriteTable(const Table& table, const fs::path& path, Layout layout)
{
    WriteDataset({{RECORDS_TABLE, &table}}, path, layout);
}

Table
ConvertDataset(const fs::path& from,
               const fs::path& to,
               const ConvertOptions& options,
               Notes& notes)
{
    const Format format = OutputFormat(to, options.layout);
    PendingFile output(to, options.force, {from});
    Dataset dataset = ReadDataset(from, options.read, Wanted::AllTables, notes);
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
