// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SCHEMA_H
#define WSN_SCHEMA_H

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace SQLite
{
class Database;
}

namespace ns3::wsn
{

/// The job that stored a file of results. It decides which tables the file has.
enum class ResultKind
{
    Run,
    Sweep,
    Evaluate,
    Explain,
    Mlstl,
    DcnnSa,
    Benchmark,
};

std::string NameOf(ResultKind kind);
/// Nothing for a name that this version does not know.
std::optional<ResultKind> FindResultKind(const std::string& name);

inline constexpr int RESULTS_FORMAT_VERSION = 1;
/// In the table `info`.
inline constexpr const char* KIND_KEY = "kind";
/// In the table `info`, if the sensors of a run report or can be blacklisted.
inline constexpr const char* DEFENCE_KEY = "defence";
/// Its value if they only report.
inline constexpr const char* REPORTS_ONLY = "reports";
/// In the table `info`, if macro-F1 also counts a class without rows that the model named in error.
inline constexpr const char* EMPTY_CLASSES_KEY = "macro_f1_counts_empty_classes";
/// In the table `info`, if `node_events` is whole only up to that round.
inline constexpr const char* EVENTS_UNTIL_KEY = "events_until";
/// The subset that holds every scored row.
inline constexpr const char* ALL_ROWS = "all";
/// The subset of a run without the sensors that attacked during the warm-up.
inline constexpr const char* UNSEEN_ATTACKERS = "unseen attackers";

/// The scores that MLSTL-WSN's table has for every line.
inline constexpr std::array MLSTL_SCORES{"accuracy",
                                         "macro_precision",
                                         "macro_recall",
                                         "macro_f1",
                                         "mae",
                                         "mse",
                                         "rmse",
                                         "alphabetical_rmse",
                                         "auc",
                                         "hard_auc",
                                         "attack_precision",
                                         "attack_recall",
                                         "attack_f1"};

/// What the cells of a column may be.
struct ColumnType
{
    const char* sql; ///< empty if the column has the SQL type that its source declares
    const char* wording;
    bool text;
    bool whole;
    std::optional<double> largest; ///< in size; none if a number will not do
};

struct ColumnSchema
{
    std::string name;
    ColumnType type;
    bool nullable{false};
};

struct TableSchema
{
    std::string name;
    std::vector<ColumnSchema> columns;
    std::string key{}; ///< the columns in which no two rows agree, as an SQL list
    /// What the further columns hold that the data names, such as a record's counters.
    std::optional<ColumnSchema> others{};
    /// Every file has the table, even without rows, and `key` is its primary key.
    bool common{false};

    /// Null if the table may not have that column.
    const ColumnSchema* Find(const std::string& column) const;
};

/// It names the format and the kind, so it is read before any other table.
TableSchema InfoSchema();

/// All tables that a file of that kind may have. doc/reference/results.md explains them.
std::vector<TableSchema> SchemaOf(ResultKind kind);

/// The first way in which a table of a file that anyone may have edited breaks its schema; empty if
/// there is none. A table or column that is absent is no fault here: the query that needs it fails.
std::string FindFault(const SQLite::Database& database, const TableSchema& table);

} // namespace ns3::wsn

#endif // WSN_SCHEMA_H
