// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PAIRED_TEST_H
#define WSN_PAIRED_TEST_H

#include "ids/evaluate/evaluation.h"

#include "ns3/wsn-statistics.h"

namespace ns3::wsn
{

/// Whether two models differ, by their headline scores on the same folds.
struct PairedTest
{
    /// Both must have the same folds, at least two.
    static PairedTest Of(const ModelResult& model, const ModelResult& other);

    std::string model;
    std::string other;
    std::string score;       ///< the name of the model's headline
    MeanEstimate difference; ///< the model's score less the other's, in the folds that define it
    SignedRankTest test;
    double holmP{1}; ///< the test's p, adjusted for the number of pairs

    NamedFigures Figures() const;
};

/// Sets each `holmP` by Holm's method, as one family of tests.
void AdjustForPairs(std::vector<PairedTest>& tests);

/// Each model against every later one. None without folds.
std::vector<PairedTest> TestAllPairs(const std::vector<ModelResult>& results);

} // namespace ns3::wsn

#endif // WSN_PAIRED_TEST_H
