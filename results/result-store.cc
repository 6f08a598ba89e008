// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/result-store.h"

#include "datasets/formats/sqlite-table.h"
#include "datasets/formats/stored.h"
#include "datasets/table/lists.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-version.h"

#include <SQLiteCpp/VariadicBind.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>

namespace ns3::wsn
{
namespace
{

/// `source` is the type of the column that the values come from.
std::string
DefineColumn(const TableSchema& table,
             const std::string& name,
             Column::Type source = Column::Type::Real)
{
    const ColumnSchema* column = table.Find(name);
    if (column == nullptr)
    {
        throw std::logic_error(fmt::format("the schema of '{}' lacks '{}'", table.name, name));
    }
    const char* sourceType = source == Column::Type::Category  ? "TEXT"
                             : source == Column::Type::Integer ? "INTEGER"
                                                               : "REAL";
    return QuoteName(name) + " " + (*column->type.sql == '\0' ? sourceType : column->type.sql);
}

void
Bind(SQLite::Statement& insert, int slot, const ResultStore::Cell& cell)
{
    if (const double* number = std::get_if<double>(&cell.value))
    {
        insert.bind(slot, *number); // SQLite stores NaN as NULL
        return;
    }
    const auto& text = std::get<std::string>(cell.value);
    text.empty() ? insert.bind(slot) : insert.bind(slot, text);
}

} // namespace

ResultStore::ResultStore(const std::filesystem::path& path,
                         ResultKind kind,
                         const std::string& command)
    : m_path(path.string()),
      m_kind(kind),
      m_schema(SchemaOf(kind))
{
    Write([&] {
        m_database = path.empty()
                         ? std::make_unique<SQLite::Database>(":memory:", SQLite::OPEN_READWRITE)
                         : OpenPendingSqlite(path);
        m_database->exec("BEGIN");
    });
    for (const TableSchema& table : m_schema)
    {
        if (table.common)
        {
            CreateTable(table.name);
        }
    }
    SetInfo(FORMAT_VERSION_KEY, std::to_string(RESULTS_FORMAT_VERSION));
    SetInfo("wsn_ids_version", VERSION);
    SetInfo(KIND_KEY, NameOf(kind));
    SetInfo("command", command);
}

ResultStore::~ResultStore() = default;

void
ResultStore::SetInfo(const std::string& key, const std::string& value)
{
    Write([&] {
        SQLite::Statement replace(*m_database, "REPLACE INTO info VALUES (?, ?)");
        SQLite::bind(replace, key, value);
        replace.exec();
    });
}

void
ResultStore::CreateTable(const std::string& name)
{
    Write([&] { Inserter(Schema(name)); });
}

void
ResultStore::AddRow(const std::string& table,
                    const std::vector<Cell>& cells,
                    const NamedFigures& figures)
{
    const TableSchema& schema = Schema(table);
    if (cells.size() + figures.size() != schema.columns.size())
    {
        throw std::logic_error(fmt::format("a row does not fit the schema of '{}'", table));
    }
    Write([&] {
        SQLite::Statement& insert = Inserter(schema);
        int slot = 0;
        std::size_t next = 0;
        for (const ColumnSchema& column : schema.columns)
        {
            const auto figure = std::find_if(figures.begin(), figures.end(), [&](const auto& one) {
                return one.first == column.name;
            });
            Bind(insert, ++slot, figure == figures.end() ? cells.at(next++) : figure->second);
        }
        insert.exec();
        insert.reset();
    });
}

void
ResultStore::AddTable(const std::string& name, const Table& rows)
{
    Write([&] { InsertRows(Inserter(Schema(name), &rows), rows); });
}

void
ResultStore::AddList(const std::string& table, const std::vector<std::string>& texts)
{
    CreateTable(table);
    for (const std::string& text : texts)
    {
        AddRow(table, {text});
    }
}

StoredResults
ResultStore::Read() const
{
    return {*m_database, m_path, m_kind};
}

void
ResultStore::Close()
{
    Write([&] {
        m_inserters.clear();
        m_database->exec("COMMIT");
        ClosePendingSqlite(std::move(m_database));
    });
}

const TableSchema&
ResultStore::Schema(const std::string& table) const
{
    for (const TableSchema& schema : m_schema)
    {
        if (schema.name == table)
        {
            return schema;
        }
    }
    throw std::logic_error(fmt::format("the schema of '{}' lacks '{}'", NameOf(m_kind), table));
}

SQLite::Statement&
ResultStore::Inserter(const TableSchema& table, const Table* rows)
{
    std::unique_ptr<SQLite::Statement>& insert = m_inserters[table.name];
    if (insert)
    {
        return *insert;
    }
    const auto given = [&](const Column& one) { return DefineColumn(table, one.name, one.type); };
    const auto declared = [&](const ColumnSchema& one) { return DefineColumn(table, one.name); };
    const std::vector<std::string> columns =
        rows != nullptr ? Transformed(rows->columns, given) : Transformed(table.columns, declared);
    m_database->exec(
        fmt::format("CREATE TABLE {} ({}{})",
                    table.name,
                    fmt::join(columns, ", "),
                    table.common && !table.key.empty() ? ", PRIMARY KEY (" + table.key + ")" : ""));
    insert = std::make_unique<SQLite::Statement>(
        *m_database,
        fmt::format("INSERT INTO {} VALUES ({})", table.name, Placeholders(columns.size())));
    return *insert;
}

void
ResultStore::Write(const std::function<void()>& action) const
{
    try
    {
        action();
    }
    catch (const SQLite::Exception& exception)
    {
        throw Error(fmt::format("{}: cannot store the results: {}.", m_path, exception.what()),
                    Error::Kind::Failure);
    }
}

} // namespace ns3::wsn
