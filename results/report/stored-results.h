// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_STORED_RESULTS_H
#define WSN_REPORT_STORED_RESULTS_H

#include "results/report/document.h"

#include <filesystem>
#include <memory>

namespace SQLite
{
class Database;
}

namespace ns3::wsn::report
{

/// One row of a query's answer.
class Row
{
  public:
    explicit Row(Table row);

    /// NaN for NULL.
    double Number(const std::string& column) const;
    std::string Show(const std::string& column, Style style = Style::Plain) const;

  private:
    Table m_row;
};

/// Reads a file that a ResultStore wrote. A query that the file cannot answer throws.
class StoredResults
{
  public:
    /// What a query's ?1, ?2 and so on stand for. A user's text goes here, or through QuoteName.
    using Values = std::vector<std::string>;

    /// Throws if it is another kind of file, or of a newer format.
    explicit StoredResults(const std::filesystem::path& path);
    ~StoredResults();

    /// Earlier versions wrote fewer tables and columns.
    bool Has(const std::string& table, const std::string& column = "") const;
    /// Empty if there is no such key.
    std::string Info(const std::string& key) const;
    /// The same for a count, as a reader sees it.
    std::string InfoCount(const std::string& key) const;

    Table Query(const std::string& sql, const Values& values = {}) const;
    /// Of the first row, which must exist.
    Row First(const std::string& sql, const Values& values = {}) const;
    /// The first column.
    std::vector<std::string> Texts(const std::string& sql, const Values& values = {}) const;
    /// The number in the first row and column.
    std::size_t Count(const std::string& sql, const Values& values = {}) const;

  private:
    [[noreturn]] void Refuse(const std::string& cause) const;

    std::string m_path;
    std::unique_ptr<SQLite::Database> m_database;
};

} // namespace ns3::wsn::report

#endif // WSN_REPORT_STORED_RESULTS_H
