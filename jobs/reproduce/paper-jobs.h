// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PAPER_JOBS_H
#define WSN_PAPER_JOBS_H

#include "jobs/learning-data.h"
#include "jobs/reproduce/dcnn-sa-paper.h"
#include "jobs/reproduce/mlstl-paper.h"
#include "jobs/reproduce/reproduction.h"

#include <functional>
#include <optional>

namespace ns3::wsn::mlstl
{

/// Makes the tables of MLSTL-WSN under its own protocol and under the honest one, and stores them.
struct Job : PaperJob
{
    Paths data{};
    /// These narrow the table. An empty list means all that the paper has.
    std::vector<Task> tasks{};
    std::vector<Resampling> resamplings{};
    std::vector<Protocol> protocols{};
    std::optional<std::size_t> folds{}; ///< nothing for each protocol's own number

    JobOutput Run(Notes& notes) const;
};

/// The reason for each case that was asked for and cannot run here, by the case's name.
using WhyNotRun = std::map<std::string, std::string>;

/// Stores published, reproduced and honest figures side by side, as doc/validation/mlstl.md
/// describes them, and returns the same as JSON. Adds the cases' notes, each once.
Json StoreTables(const CaseResults& finished,
                 const WhyNotRun& whyNotRun,
                 ResultStore& store,
                 Notes& notes);

} // namespace ns3::wsn::mlstl

namespace ns3::wsn::dcnnsa
{

/// Makes the tables of the paper on SHAP and a network with self-attention, and stores them.
struct Job : PaperJob
{
    DataSource data{};         ///< without classes, the paper's: Normal and DoS
    Paths test{};              ///< read as `data` is; empty to cross-validate
    std::vector<Part> parts{}; ///< empty for all
    /// These go to every model that takes them, but `learning_rate` to the networks alone.
    Params params{};
    TuningOptions tuning{};
    RankingModel rankingModel{RankingModel::Lightgbm};
    FoldOptions folds{};
    /// If set, it is told what tuning will take, before the search starts.
    std::function<void(const std::string& sentence)> announce{};

    JobOutput Run(Notes& notes) const;
};

/// Stores the tables that doc/validation/dcnn-sa.md describes, as far as their cases are finished,
/// and returns the same as JSON. Adds the notes of the fits, each once.
Json StoreTables(const CaseResults& finished, ResultStore& store, Notes& notes);

} // namespace ns3::wsn::dcnnsa

namespace ns3::wsn::benchmark
{

/// Trains each model on a benchmark's training part, and scores it on every track of the test part.
struct Job : PaperJob
{
    DataSource data{};

    JobOutput Run(Notes& notes) const;
};

} // namespace ns3::wsn::benchmark

#endif // WSN_PAPER_JOBS_H
