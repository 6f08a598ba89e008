// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DCNN_SA_JOB_H
#define WSN_DCNN_SA_JOB_H

#include "jobs/learning-data.h"
#include "jobs/reproduce/dcnn-sa-paper.h"
#include "jobs/reproduce/reproduction.h"

#include <functional>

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

/// Stores the tables that doc/dcnn-sa.md describes, as far as their cases are finished, and returns
/// the same as JSON. Adds the notes of the fits, each once.
Json StoreTables(const CaseResults& finished, ResultStore& store, Notes& notes);

} // namespace ns3::wsn::dcnnsa

#endif // WSN_DCNN_SA_JOB_H
