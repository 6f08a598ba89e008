// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CLI_SCORES_H
#define WSN_CLI_SCORES_H

#include "cli/verb.h"
#include "ids/evaluate/paired-test.h"

namespace ns3::wsn::cli
{

/// With four decimals, or "-".
std::string Fraction(std::optional<double> value);
std::string Interval(std::optional<double> low, std::optional<double> high);

/// Undefined figures become null.
void AddFigures(Json& entry, const NamedFigures& figures);

/// Adds `fit_s`, the pooled scores, `spread`, `folds`, and with tuning `tuned`.
void AddModelResult(Json& entry, const ModelResult& result);

/// Adds the keys of the scores to `entry`, after those that it has.
void AddScores(Json& entry, const Scores& scores);

/// An entry of a list of results: `model`, `fit_s`, and the scores.
Json ResultJson(const std::string& model, double fitS, const Scores& scores);

/// The headline score and the accuracy, beside the trivial baseline's. No line end.
std::string Headline(const Scores& scores);

/// Aligned lines for the main figures; empty without folds.
std::string SpreadTable(const std::vector<Spread>& spreads);

/// "<title>: <headline>", both tables, the false alarms on honest heads, and the costs.
std::string DescribeScores(const std::string& title,
                           const Scores& scores,
                           std::optional<double> fitS = {});

Json PairedTestsJson(const std::vector<PairedTest>& tests);
/// A blank line and a table, with what its p-values can show; empty without tests.
std::string DescribePairedTests(const std::vector<PairedTest>& tests);

} // namespace ns3::wsn::cli

#endif // WSN_CLI_SCORES_H
