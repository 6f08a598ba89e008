// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_STORED_RESULTS_H
#define WSN_REPORT_STORED_RESULTS_H

#include "results/number-style.h"
#include "results/schema.h"

#include "ns3/wsn-figures.h"

#include <filesystem>
#include <memory>

namespace ns3::wsn
{

/// One row of a query's answer.
class ResultRow
{
  public:
    explicit ResultRow(Table row);

    /// NaN for NULL.
    double Number(const std::string& column) const;
    std::string Show(const std::string& column, Style style = Style::Plain) const;
    /// The columns that are not text.
    NamedFigures Figures() const;

  private:
    Table m_row;
};

/// Reads a file that a ResultStore wrote. A query that the file cannot answer throws.
class StoredResults
{
  public:
    /// What a query's ?1, ?2 and so on stand for. A user's text goes here, or through QuoteName.
    using Values = std::vector<std::string>;

    enum class Origin
    {
        Anyone,  ///< the file may be old, damaged or edited, so every table is checked first
        ThisJob, ///< it has just been written
    };

    /// Throws if it is another kind of file, is of a newer format, or breaks the schema.
    StoredResults(const std::filesystem::path& path, Origin origin);
    /// Reads a database that is still being written, and must outlive this.
    StoredResults(SQLite::Database& database, std::string path, ResultKind kind);
    ~StoredResults();

    ResultKind Kind() const;

    /// For a table, or a column of it, that only some jobs store.
    bool Has(const std::string& table, const std::string& column = "") const;

    std::string InfoOrEmpty(const std::string& key) const;
    std::string Info(const std::string& key) const;
    /// The same for a count, as a reader sees it.
    std::string InfoCount(const std::string& key) const;

    Table Query(const std::string& sql, const Values& values = {}) const;
    std::vector<ResultRow> Rows(const std::string& sql, const Values& values = {}) const;
    /// The table's first row that meets the condition, which must exist.
    ResultRow First(const std::string& table,
                    const std::string& condition = "true",
                    const Values& values = {}) const;
    /// The first column.
    std::vector<std::string> Texts(const std::string& sql, const Values& values = {}) const;
    /// The number in the first row and column; 0 if there is none.
    std::size_t Count(const std::string& sql, const Values& values = {}) const;

    /// Throws unless there is such a row.
    void RequireRow(const std::string& table,
                    const std::string& condition = "true",
                    const Values& values = {}) const;
    /// Throws unless the column has only values that the other table has in a column of that name.
    void RequireKnown(const std::string& table,
                      const std::string& column,
                      const std::string& other) const;
    /// Throws unless the column numbers the table's rows from `first`, in any order. There must
    /// be `rows` of them.
    void RequireNumbered(const std::string& table,
                         const std::string& column,
                         int first,
                         double rows) const;
    [[noreturn]] void Refuse(const std::string& cause) const;

  private:
    void RequireKnownFormat() const;
    void RequireSchema(const TableSchema& table) const;
    ResultKind ReadKind() const;

    std::string m_path;
    Origin m_origin;
    std::unique_ptr<SQLite::Database> m_opened;
    SQLite::Database* m_database{nullptr};
    ResultKind m_kind{};
};

// The files of wsn-ids 0.1 do not state their kind, and lack some columns.

/// Empty if no job stores these keys in `info`.
std::string InferKind(const StoredResults& old);

/// A temporary copy of `file`, which `old` reads, with what it lacks: its kind, the meanings of its
/// records' columns, and later columns, which are left NULL.
std::unique_ptr<SQLite::Database> Migrate(const StoredResults& old, SQLite::Database& file);

} // namespace ns3::wsn

#endif // WSN_REPORT_STORED_RESULTS_H
