// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CASE_RESULTS_H
#define WSN_CASE_RESULTS_H

#include "ids/evaluate/evaluation.h"

#include <map>
#include <optional>

namespace ns3::wsn
{

/// One model's outcome in one case of a paper: the least that is worth keeping of a long job. The
/// user knows it as a cell of the paper's table.
struct CaseResult
{
    ModelResult result{};
    std::string heldOut{};               ///< as in Evaluation
    std::optional<std::size_t> groups{}; ///< as in Evaluation
    Notes notes{};
    std::vector<Ranking> rankings{};       ///< as in Evaluation
    std::map<std::string, Table> tables{}; ///< whatever else is to be stored, without metadata
    std::string command{};                 ///< of the job that ran it
    std::size_t trainingRows{0};           ///< only for the benchmark
};

/// By name.
using CaseResults = std::map<std::string, CaseResult>;

/// For Checkpoints, to the last bit. Only the build that packed it can unpack it.
std::string PackCase(const CaseResult& outcome);
CaseResult UnpackCase(const std::string& bytes);

} // namespace ns3::wsn

#endif // WSN_CASE_RESULTS_H
