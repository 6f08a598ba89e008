// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CLI_SCORES_H
#define WSN_CLI_SCORES_H

#include "cli/verb.h"

#include "ns3/wsn-evaluation.h"
#include "ns3/wsn-metrics.h"

namespace ns3::wsn::cli
{

/// Undefined figures become null.
void AddFigures(Json& entry, const NamedFigures& figures);

/// Adds `fit_s`, the pooled scores, `spread` and `folds`.
void AddModelResult(Json& entry, const ModelResult& result);

/// Adds the keys of the scores to `entry`, after those that it has.
void AddScores(Json& entry, const Scores& scores);

/// Each figure's name, with `folds`, `mean`, `std`, `min` and `max`.
Json SpreadJson(const std::vector<Spread>& spreads);

/// An entry of a list of results: `model`, `fit_s`, and the scores.
Json ResultJson(const std::string& model, double fitS, const Scores& scores);

/// Macro-F1 (MCC for two classes) and accuracy, beside the trivial baseline's. No line end.
std::string Headline(const Scores& scores);

/// Aligned lines: one for each class.
std::string ClassTable(const Scores& scores);
std::string ConfusionTable(const Scores& scores);

/// Aligned lines for the main figures; empty without folds.
std::string SpreadTable(const std::vector<Spread>& spreads);

/// "<title>: <headline>", both tables, the false alarms on honest heads, and the costs.
std::string DescribeScores(const std::string& title,
                           const Scores& scores,
                           std::optional<double> fitS = {});

} // namespace ns3::wsn::cli

#endif // WSN_CLI_SCORES_H
