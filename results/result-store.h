// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RESULT_STORE_H
#define WSN_RESULT_STORE_H

#include "ids/evaluate/evaluation.h"

#include "ns3/wsn-metrics.h"
#include "ns3/wsn-table.h"

#include <filesystem>
#include <memory>

namespace ns3::wsn
{

/// The subset that holds every scored row.
inline constexpr const char* ALL_ROWS = "all";

/// Writes a job's outcomes to a new SQLite file, whose schema is in doc/results.md. Pair it with
/// PendingFolder.
class ResultStore
{
  public:
    static constexpr int FORMAT_VERSION = 1;

    /// Records the format's version and that of wsn-ids.
    explicit ResultStore(const std::filesystem::path& path);
    ~ResultStore();

    /// A fact about the job, such as its seed. A later value replaces an earlier one.
    void SetInfo(const std::string& key, const std::string& value);
    /// Sets `command` to "wsn-ids" and these arguments, quoted for a POSIX shell.
    void SetCommand(const std::vector<std::string>& arguments);
    /// Once for each name.
    void AddTable(const std::string& name, const Table& table);
    /// Once for each model and subset, such as ALL_ROWS, "fold 3" or "unseen attackers".
    void AddScores(const std::string& model,
                   const std::string& subset,
                   double fitS,
                   const Scores& scores);
    /// Once for each model that was scored in folds.
    void AddSpread(const std::string& model, const std::vector<Spread>& spreads);

    /// Once for each model and subset: the points of every class's curve.
    void AddCurves(const std::string& model, const std::string& subset, const Scores& scores);

    /// Under that name: the pooled scores and curves, each fold's scores, epochs and candidates,
    /// and the spread.
    void AddModelResult(const std::string& name, const ModelResult& result);
    /// A table with one column of text.
    void AddList(const std::string& table,
                 const std::string& column,
                 const std::vector<std::string>& texts);

    /// Writes everything out; without this call the file stays empty. No other call may follow.
    void Close();

  private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace ns3::wsn

#endif // WSN_RESULT_STORE_H
