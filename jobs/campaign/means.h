// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_MEANS_H
#define WSN_MEANS_H

#include "jobs/job-output.h"
#include "results/result-store.h"

#include <array>
#include <map>

namespace ns3::wsn
{

/// Makes the tables `means` and `alive_means`. It holds the runs of one setting at a time.
class SweepMeans
{
  public:
    explicit SweepMeans(ResultStore& store);

    /// The run's rows of `runs`, `run_scores`, `run_class_scores` or `rounds`; others are ignored.
    void Add(const std::string& table, const Table& rows);
    /// Averages the runs that were added since the last call.
    void EndSetting(std::size_t setting);
    /// Stores the means of all settings. The JSON has each row of `axes`, with the means of the
    /// network, and of the detectors on its live rounds.
    Json Finish(const Table& axes);

  private:
    /// A figure over the seeds of one setting.
    struct Mean
    {
        std::size_t setting;
        std::string model;  ///< empty for a figure of the network
        std::string subset; ///< likewise
        std::string label;  ///< empty unless it is a score of one class
        std::string figure;
        MeanEstimate estimate; ///< over the runs in which the figure is defined
        /// Of those, the runs that ended before its event. With any, the mean is a lower bound.
        std::size_t censored;
    };

    void StoreAliveMeans(std::size_t setting);

    ResultStore& m_store;
    /// The figures of each run, by model, subset and class.
    std::map<std::array<std::string, 3>, std::vector<NamedFigures>> m_runs;
    std::vector<std::vector<double>> m_alive; ///< [runs][rounds], from round 0, which is the start
    std::vector<Mean> m_means;
};

} // namespace ns3::wsn

#endif // WSN_MEANS_H
