// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SUBSET_SCORES_H
#define WSN_SUBSET_SCORES_H

#include "datasets/table/groups.h"
#include "ids/evaluate/scorer.h"

namespace ns3::wsn
{

/// A score with its 95% interval, unless it rests on one group of rows, or all groups agree.
struct EstimatedScore
{
    std::string name;
    double value{0};
    std::optional<double> low{};
    std::optional<double> high{};
};

/// How a model did on all the rows of one test, or on one of its tracks.
struct SubsetResult
{
    std::string track; ///< empty for all rows
    Scores scores{};
    std::size_t groups{0};
    std::string groupedBy{}; ///< such as "runs"
    std::vector<EstimatedScore> intervals{};
};

/// The table's TRACK_COLUMN; null unless it is a key that has a text in every row.
const Column* TrackColumnOf(const Table& table);

/**
 * Scores answers on one test: on all rows, and then on each track if there are several. Rows of
 * one run resemble each other, so the intervals come from leaving out one group after another (the
 * jackknife). `blank` has no rows yet, and every row of `test` must have a label.
 */
std::vector<SubsetResult> ScoreSubsets(const Table& test,
                                       const Answers& answers,
                                       const Scorer& blank);

} // namespace ns3::wsn

#endif // WSN_SUBSET_SCORES_H
