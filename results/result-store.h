// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RESULT_STORE_H
#define WSN_RESULT_STORE_H

#include "results/stored-results.h"

#include <cmath>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <type_traits>
#include <variant>

namespace SQLite
{
class Statement;
}

namespace ns3::wsn
{

/// Writes a job's outcomes to a new SQLite file. A table appears with its first rows, as SchemaOf()
/// declares it. Pair the store with a PendingFolder.
class ResultStore
{
  public:
    /// One value of a row. NaN and an empty text are stored as NULL.
    struct Cell
    {
        template <typename Number, typename = std::enable_if_t<std::is_arithmetic_v<Number>>>
        Cell(Number number)
            : value(static_cast<double>(number))
        {
        }

        Cell(std::optional<double> number)
            : value(number.value_or(NAN))
        {
        }

        Cell(std::string text)
            : value(std::move(text))
        {
        }

        std::variant<double, std::string> value;
    };

    /// An empty path keeps the results in memory. `command` is the text that the user typed.
    ResultStore(const std::filesystem::path& path, ResultKind kind, const std::string& command);
    ~ResultStore();

    /// A fact about the job, such as its seed. A later value replaces an earlier one.
    void SetInfo(const std::string& key, const std::string& value);

    /// For a table that is to exist even without rows.
    void CreateTable(const std::string& name);
    /// The figures fill the columns of their names, and the cells the others, in the schema's
    /// order.
    void AddRow(const std::string& table,
                const std::vector<Cell>& cells,
                const NamedFigures& figures = {});
    /// Every call for one name must give the same columns.
    void AddTable(const std::string& name, const Table& rows);
    /// To a table with one column of text.
    void AddList(const std::string& table, const std::vector<std::string>& texts);

    const TableSchema& Schema(const std::string& table) const;

    /// What has been added so far. It must not outlive Close().
    StoredResults Read() const;

    /// Writes everything out; without this call the file stays empty. No other call may follow.
    void Close();

  private:
    /// Returns a statement that adds a row. The first call makes the table, with the columns of
    /// `rows`, or else with all that are declared.
    SQLite::Statement& Inserter(const TableSchema& table, const Table* rows = nullptr);
    /// Turns SQLite's exceptions into an Error.
    void Write(const std::function<void()>& action) const;

    std::string m_path;
    ResultKind m_kind;
    std::vector<TableSchema> m_schema;
    std::unique_ptr<SQLite::Database> m_database;
    std::map<std::string, std::unique_ptr<SQLite::Statement>> m_inserters; ///< by table
};

} // namespace ns3::wsn

#endif // WSN_RESULT_STORE_H
