// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DCNN_SA_JOB_H
#define WSN_DCNN_SA_JOB_H

#include "jobs/learning-data.h"
#include "jobs/reproduce/dcnn-sa-table.h"

namespace ns3::wsn::dcnnsa
{

/// Makes the tables of the paper on SHAP and a network with self-attention, and stores them. It
/// resumes after an interruption, and adds to the cells that `out` holds.
struct Job
{
    DataSource data{{}, {}, {"Normal", "DoS"}};
    Paths test{}; ///< read as `data` is; empty to cross-validate
    /// These narrow the table. An empty list means all that the paper has.
    std::vector<std::string> models{};
    std::vector<Part> parts{};

    /// These go to every model that takes them, but `learning_rate` to the networks alone.
    Params params{};
    TuningOptions tuning{};
    RankingModel rankingModel{RankingModel::Lightgbm};
    FoldOptions folds{};
    uint64_t seed{PipelineOptions().seed};
    std::filesystem::path out{}; ///< empty for a new folder
    bool force{false};
    /// If set, it is told what tuning will take, before the search starts.
    std::function<void(const std::string& sentence)> announce{};

    struct Outcome
    {
        std::size_t rows;
        std::string heldOut;               ///< as in Evaluation
        std::optional<std::size_t> groups; ///< as in Evaluation
        ComparisonTable table;
        std::size_t cellsReused; ///< those of the table that an earlier job finished
        std::filesystem::path folder;
    };

    Outcome Run(Notes& notes) const;
};

} // namespace ns3::wsn::dcnnsa

#endif // WSN_DCNN_SA_JOB_H
