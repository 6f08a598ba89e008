// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/stored-results.h"

#include "datasets/formats/sqlite-table.h"
#include "datasets/formats/stored.h"
#include "datasets/table/numbers.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-version.h"

#include <SQLiteCpp/Statement.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace ns3::wsn
{
namespace
{

using Codes = std::unordered_map<std::string, std::size_t>;

/// A query may compute a column, so its type is that of its cells. Returns false if they mix text
/// and numbers.
bool
Append(const SQLite::Column& cell, Column& column, Codes& codes)
{
    if (cell.isNull())
    {
        column.values.push_back(NAN);
        return true;
    }
    if (!cell.isText())
    {
        column.values.push_back(cell.getDouble());
        column.type = cell.isInteger() ? column.type : Column::Type::Real;
        return codes.empty();
    }
    if (codes.empty() && !IsAllMissing(column.values))
    {
        return false;
    }
    const auto [found, isNew] = codes.try_emplace(cell.getString(), codes.size());
    if (isNew)
    {
        column.categories.push_back(found->first);
    }
    column.type = Column::Type::Category;
    column.values.push_back(found->second);
    return true;
}

} // namespace

ResultRow::ResultRow(Table row)
    : m_row(std::move(row))
{
}

double
ResultRow::Number(const std::string& column) const
{
    return m_row.Get(column).values.front();
}

std::string
ResultRow::Show(const std::string& column, Style style) const
{
    return wsn::Show(m_row.Get(column), 0, style);
}

NamedFigures
ResultRow::Figures() const
{
    NamedFigures figures;
    for (const Column& column : m_row.columns)
    {
        const double value = column.values.front();
        if (!column.IsCategory())
        {
            figures.emplace_back(column.name,
                                 std::isnan(value) ? std::nullopt : std::optional(value));
        }
    }
    return figures;
}

StoredResults::StoredResults(const std::filesystem::path& path, Origin origin)
    : m_path(path.string()),
      m_origin(origin)
{
    try
    {
        m_opened = OpenSqliteToRead(path);
        m_database = m_opened.get();
        // What is checked here is what the queries see, even if someone edits the file meanwhile.
        m_database->exec("BEGIN");
        RequireSchema(InfoSchema());
        RequireKnownFormat();
        m_kind = ReadKind();
        if (origin == Origin::Anyone)
        {
            for (const TableSchema& table : SchemaOf(m_kind))
            {
                RequireSchema(table);
            }
        }
        if (InfoOrEmpty(KIND_KEY).empty())
        {
            m_opened = Migrate(*this, *m_database);
            m_database = m_opened.get();
        }
    }
    catch (const SQLite::Exception& exception)
    {
        Refuse(exception.what());
    }
}

StoredResults::StoredResults(SQLite::Database& database, std::string path, ResultKind kind)
    : m_path(std::move(path)),
      m_origin(Origin::ThisJob),
      m_database(&database),
      m_kind(kind)
{
}

StoredResults::~StoredResults() = default;

void
StoredResults::RequireKnownFormat() const
{
    const int version = ParseNumber<int>(Info(FORMAT_VERSION_KEY)).value_or(0);
    if (version < 1)
    {
        Refuse("it names no format");
    }
    if (version > RESULTS_FORMAT_VERSION)
    {
        throw Error(fmt::format(
            "{} has format {}, and wsn-ids {} reads up to format {}. Use a newer wsn-ids.",
            m_path,
            version,
            VERSION,
            RESULTS_FORMAT_VERSION));
    }
}

void
StoredResults::RequireSchema(const TableSchema& table) const
{
    if (const std::string fault = FindFault(*m_database, table); !fault.empty())
    {
        Refuse(fault);
    }
}

ResultKind
StoredResults::ReadKind() const
{
    const std::string stated = InfoOrEmpty(KIND_KEY);
    const std::string name = stated.empty() ? InferKind(*this) : stated;
    if (const std::optional<ResultKind> kind = FindResultKind(name))
    {
        return *kind;
    }
    throw Error(fmt::format("{}: wsn-ids {} has no report for results of the kind '{}'. Use the "
                            "version that stored them.",
                            m_path,
                            VERSION,
                            name));
}

ResultKind
StoredResults::Kind() const
{
    return m_kind;
}

void
StoredResults::Refuse(const std::string& cause) const
{
    throw Error(fmt::format("{} is damaged, or is not a file of results: {}. Run the job again.",
                            m_path,
                            cause),
                m_origin == Origin::Anyone ? Error::Kind::BadInput : Error::Kind::Failure);
}

bool
StoredResults::Has(const std::string& table, const std::string& column) const
{
    return Count("SELECT count(*) FROM pragma_table_info(?) WHERE ? IN ('', name)",
                 {table, column}) > 0;
}

std::string
StoredResults::InfoOrEmpty(const std::string& key) const
{
    const std::vector<std::string> found = Texts("SELECT value FROM info WHERE key = ?", {key});
    return found.empty() ? "" : found.front();
}

std::string
StoredResults::Info(const std::string& key) const
{
    return First("info", "key = ?", {key}).Show("value");
}

std::string
StoredResults::InfoCount(const std::string& key) const
{
    const std::optional<uint64_t> count = ParseNumber<uint64_t>(Info(key));
    if (!count)
    {
        Refuse(fmt::format("in table 'info', '{}' is not a count", key));
    }
    return Show(count.value_or(0), Style::Count);
}

Table
StoredResults::Query(const std::string& sql, const Values& values) const
{
    Table table{{}, {}, m_path};
    try
    {
        SQLite::Statement statement(*m_database, sql);
        int slot = 0;
        for (const std::string& value : values)
        {
            statement.bind(++slot, value);
        }
        const int width = statement.getColumnCount();
        for (int i = 0; i < width; ++i)
        {
            table.columns.push_back({statement.getColumnName(i), Column::Type::Integer});
        }
        std::vector<Codes> codes(width);
        while (statement.executeStep())
        {
            for (int i = 0; i < width; ++i)
            {
                if (!Append(statement.getColumn(i), table.columns[i], codes[i]))
                {
                    Refuse(fmt::format("'{}' mixes text and numbers", table.columns[i].name));
                }
            }
        }
    }
    catch (const SQLite::Exception& exception)
    {
        Refuse(exception.what());
    }
    return table;
}

std::vector<ResultRow>
StoredResults::Rows(const std::string& sql, const Values& values) const
{
    const Table table = Query(sql, values);
    std::vector<ResultRow> rows;
    rows.reserve(table.Rows());
    for (std::size_t row = 0; row < table.Rows(); ++row)
    {
        rows.emplace_back(table.Select({row}));
    }
    return rows;
}

ResultRow
StoredResults::First(const std::string& table,
                     const std::string& condition,
                     const Values& values) const
{
    Table row =
        Query(fmt::format("SELECT * FROM {} WHERE {} ORDER BY rowid LIMIT 1", table, condition),
              values);
    if (row.Rows() == 0)
    {
        Refuse(
            values.empty()
                ? fmt::format("table '{}' has no rows", table)
                : fmt::format("table '{}' has no row for '{}'", table, fmt::join(values, "', '")));
    }
    return ResultRow(std::move(row));
}

std::vector<std::string>
StoredResults::Texts(const std::string& sql, const Values& values) const
{
    const Table table = Query(sql, values);
    std::vector<std::string> texts;
    texts.reserve(table.Rows());
    for (std::size_t row = 0; row < table.Rows(); ++row)
    {
        texts.push_back(Show(table.columns.front(), row));
    }
    return texts;
}

std::size_t
StoredResults::Count(const std::string& sql, const Values& values) const
{
    const ResultRow row(Query(fmt::format("SELECT ifnull(({}), 0) AS count", sql), values));
    return static_cast<std::size_t>(std::clamp(row.Number("count"), 0.0, MAX_EXACT_INTEGER));
}

void
StoredResults::RequireRow(const std::string& table,
                          const std::string& condition,
                          const Values& values) const
{
    First(table, condition, values);
}

void
StoredResults::RequireKnown(const std::string& table,
                            const std::string& column,
                            const std::string& other) const
{
    const std::vector<std::string> unknown =
        Texts(fmt::format("SELECT {1} FROM {0} WHERE {1} NOT IN (SELECT {2}.{1} FROM {2}) LIMIT 1",
                          table,
                          column,
                          other));
    if (!unknown.empty())
    {
        Refuse(fmt::format("table '{}' names {} {}, which table '{}' lacks",
                           table,
                           column,
                           unknown.front(),
                           other));
    }
}

void
StoredResults::RequireNumbered(const std::string& table,
                               const std::string& column,
                               int first,
                               double rows) const
{
    const ResultRow found(
        Query(fmt::format("SELECT count(*) AS rows, count(DISTINCT {1}) AS numbers, "
                          "min({1}) AS least, max({1}) AS most FROM {0}",
                          table,
                          column)));
    if (found.Number("rows") != rows || found.Number("numbers") != rows ||
        found.Number("least") != first || found.Number("most") != first + rows - 1)
    {
        Refuse(fmt::format("table '{}' does not have one row for each {} from {} to {}",
                           table,
                           column,
                           first,
                           first + rows - 1));
    }
}

} // namespace ns3::wsn
