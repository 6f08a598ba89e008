// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_STUDY_H
#define WSN_STUDY_H

#include "results/cells.h"
#include "results/result-store.h"
#include "support/checkpoints.h"
#include "support/job-folder.h"

#include <algorithm>
#include <functional>

namespace ns3::wsn
{

inline constexpr const char* HOW_TO_RESUME = "If you stop it, the same command goes on from there.";

/// An empty list chooses everything.
template <typename T>
bool
IsChosen(const T& value, const std::vector<T>& chosen)
{
    return chosen.empty() || std::find(chosen.begin(), chosen.end(), value) != chosen.end();
}

/**
 * The output of a job that is made of cells or of tuning's attempts, and resumes after any
 * interruption.
 *
 * The cells lie in the folder `out`, where a later job may add to them. Without `out` they wait
 * under a name that only the same job finds, and end in a new folder, as any job's files do.
 */
class Study
{
  public:
    struct Options
    {
        std::string name; ///< the paper's, or the verb's
        /// All that a cell depends on, besides its name and the build.
        std::vector<std::string> conditions;
        std::vector<std::string> wanted; ///< what the job asks for, such as its cells' names
        std::filesystem::path out;
        bool force;
        std::vector<std::filesystem::path> inputs; ///< the files that it reads
    };

    /// Throws at once if the results could not be written. Writes nothing.
    explicit Study(Options options);

    /// Those of earlier jobs too, and of any that runs beside this one.
    Cells Finished();
    void Keep(const Cells& cells);
    /// For tuning to keep its attempts in.
    Checkpoints& GetCheckpoints();

    /// Writes RESULTS_FILE, whole or not at all, and returns its folder.
    std::filesystem::path Publish(const std::function<void(ResultStore&)>& write);

  private:
    /// Throws if `out` holds an earlier job's results that may not go.
    PendingFolder OpenFolder();

    Options m_options;
    Checkpoints m_checkpoints;
};

} // namespace ns3::wsn

#endif // WSN_STUDY_H
