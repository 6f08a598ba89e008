// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_STORE_SCORES_H
#define WSN_STORE_SCORES_H

#include "ids/evaluate/paired-test.h"
#include "results/result-store.h"

#include <map>
#include <optional>

namespace ns3::wsn
{

/// Once for each model and subset, such as ALL_ROWS or "fold 3".
void StoreScores(const std::string& model,
                 const std::string& subset,
                 std::optional<double> fitS,
                 const Scores& scores,
                 ResultStore& store);

/// The points of every class's curve.
void StoreCurves(const std::string& model,
                 const std::string& subset,
                 const Scores& scores,
                 ResultStore& store);

/// Under that name: the pooled scores and curves, each fold's scores, epochs and candidates, the
/// spread, and a single test's tracks and intervals.
void StoreModelResult(const std::string& name, const ModelResult& result, ResultStore& store);

void StorePairedTests(const std::vector<PairedTest>& tests, ResultStore& store);

/// The tables `selection` and `input_importance`. `rankings` has each fold's for every share that
/// was kept, and the importances are those of the share `main`.
void StoreSelections(const std::map<double, std::vector<Ranking>>& rankings,
                     double main,
                     ResultStore& store);

} // namespace ns3::wsn

#endif // WSN_STORE_SCORES_H
