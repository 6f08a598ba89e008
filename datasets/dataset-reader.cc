// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/dataset-reader.h"

#include "datasets/formats/csv/csv-file.h"
#include "datasets/formats/foreign.h"
#include "datasets/formats/formats.h"
#include "datasets/layouts/labels.h"
#include "datasets/table/join.h"
#include "datasets/table/table-limits.h"

#include "ns3/wsn-records.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

/// SQLite allows names that HDF5 does not, and a dataset must convert to either.
void
RequireUsableNames(const std::string& name, const Table& table)
{
    const auto require = [&](const char* kind, const std::string& text, bool fits) {
        if (text.empty() || text.find('\0') != std::string::npos || !fits)
        {
            throw Error(fmt::format("{}: the name of the {} '{}' is empty, repeated or not plain "
                                    "text. Rename it.",
                                    table.source,
                                    kind,
                                    text.c_str()));
        }
    };
    require("table", name, Hdf5Name(name) == name);
    for (const Column& column : table.columns)
    {
        require("column", column.name, table.Find(column.name) == &column);
    }
    for (const auto& entry : table.metadata)
    {
        require("metadata", entry.first, true);
    }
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
        if (column.name != LABEL_COLUMN || !column.IsCategory() || column.role != Role::Truth)
        {
            MakeLabel(table, *index);
        }
        RequireFewClasses(table.source, column);
    }
}

/// Also checks each file as far as its first bytes, before any is read.
std::vector<Format>
FormatsOf(const Paths& paths)
{
    std::vector<Format> formats;
    std::set<fs::path> seen;
    for (const fs::path& path : paths)
    {
        formats.push_back(FormatOfContent(path));
        if (!seen.insert(fs::canonical(path)).second)
        {
            throw Error(fmt::format("{} is named twice. Name it once.", path.string()));
        }
    }
    return formats;
}

/// Gathers files one by one. Plain tables of one layout are joined before that layout completes
/// them, so that the parts of a file give what the file gives, wherever it was cut.
class Reader
{
  public:
    Reader(const Paths& paths, ReadOptions options, Notes& notes)
        : m_source(NameOfFiles(paths)),
          m_options(std::move(options)),
          m_notes(notes)
    {
    }

    /// Returns the file's other tables.
    Tables Add(const fs::path& path, Format format, Wanted wanted)
    {
        std::optional<PlainTable> plain =
            IsText(format)           ? ReadText(path, m_options, m_header, m_notes)
            : format == Format::Hdf5 ? ReadForeignHdf5(path, m_options, m_notes)
                                     : ReadForeignSqlite(path, m_options, m_notes);
        if (!plain)
        {
            return AddStored(path, format, wanted);
        }
        AddPlain(path, std::move(*plain));
        return {};
    }

    TableFile Finish()
    {
        CompleteTexts();
        return {JoinTables(std::move(m_complete), m_notes, m_source),
                fmt::to_string(fmt::join(m_formats, " and ")),
                fmt::to_string(fmt::join(m_layouts, " and "))};
    }

  private:
    void AddPlain(const fs::path& path, PlainTable file)
    {
        RequireUsableNames(RECORDS_TABLE, file.table);
        Count(file.table, file.format, file.layout.Name());
        if (m_layout && std::string_view(m_layout->Name()) != file.layout.Name())
        {
            CompleteTexts();
        }
        if (!m_options.label.empty())
        {
            // A position is that in the first file: the next may have its columns in another order.
            m_options.label =
                file.header.at(FindLabel(file.header, m_options.label, "").value_or(0));
        }
        m_header = std::move(file.header);
        m_layout = std::move(file.layout);
        m_texts.push_back(std::move(file.table));
        m_textPaths.push_back(path);
    }

    Tables AddStored(const fs::path& path, Format format, Wanted wanted)
    {
        CompleteTexts();
        Tables tables = format == Format::Hdf5 ? ReadHdf5(path, wanted) : ReadSqlite(path, wanted);
        for (const auto& [name, table] : tables)
        {
            RequireUsableNames(name, table);
        }
        Table& records = m_complete.emplace_back(std::move(tables.extract(RECORDS_TABLE).mapped()));
        RequireUsableValues(records);
        ChooseStoredLabel(records, m_options);
        Count(records, format == Format::Hdf5 ? "HDF5" : "SQLite", "wsn-ids");
        return tables;
    }

    void Count(const Table& table, const std::string& format, const char* layout)
    {
        m_rows += table.Rows();
        RequireWithinLimits(m_source, m_rows, table.columns.size());
        m_formats.insert(format);
        m_layouts.insert(layout);
    }

    void CompleteTexts()
    {
        if (!m_layout)
        {
            return;
        }
        const bool several = m_texts.size() > 1;
        Table& table =
            m_complete.emplace_back(JoinTables(std::exchange(m_texts, {}),
                                               m_notes,
                                               NameOfFiles(std::exchange(m_textPaths, {}))));
        if (const Column* label = table.Find(LABEL_COLUMN); label != nullptr && several)
        {
            MakeLabel(table, label - table.columns.data());
        }
        m_layout->Complete(table, several, m_notes);
        m_layout.reset();
    }

    std::string m_source;
    ReadOptions m_options;
    Notes& m_notes;
    std::vector<std::string> m_header;
    std::optional<CsvLayout> m_layout; ///< of `m_texts`, which it has yet to complete
    std::vector<Table> m_texts;
    Paths m_textPaths;
    std::vector<Table> m_complete;
    std::size_t m_rows{0};
    std::set<std::string> m_formats;
    std::set<std::string> m_layouts;
};

} // namespace

Dataset
ReadDataset(const Paths& paths, const ReadOptions& options, Wanted wanted, Notes& notes)
{
    if (paths.empty())
    {
        throw Error("no file of data is named. Name one.");
    }
    const std::vector<Format> formats = FormatsOf(paths);
    Reader reader(paths, options, notes);
    Tables others;
    for (std::size_t i = 0; i < paths.size(); ++i)
    {
        others.merge(reader.Add(paths[i], formats[i], wanted));
    }
    if (paths.size() > 1 && !std::exchange(others, {}).empty())
    {
        notes.emplace_back("of several files only the records are joined, not their other tables.");
    }
    return {reader.Finish(), std::move(others)};
}

} // namespace ns3::wsn
