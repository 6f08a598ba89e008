// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_SCORES_H
#define WSN_REPORT_SCORES_H

#include "results/report/stored-results.h"

// How several pages set detectors beside each other and the baseline.

namespace ns3::wsn::report
{

inline constexpr const char* FOLD_INTERVAL_CAPTION =
    "The mean over the folds in which the score is defined, with its 95% interval.";

/// Those with scores over all rows, in the job's order.
std::vector<std::string> ScoredModels(const StoredResults& results);

/// Of a row of `scores` or `run_scores`.
HeadlineScore StoredHeadline(const Row& scores);

/// A model's leading score over all rows.
struct Headline
{
    Headline(const StoredResults& results, const std::string& model);

    /// Such as "a macro-F1 of 0.9903, against 0.1604 for always answering 'normal'".
    std::string Describe() const;
    KeyFigure AsKeyFigure() const;

    Row scores;
    HeadlineScore lead;

  private:
    std::string m_caveat;
    std::string m_view;
};

/// Every model on every subset but the folds.
Grid ScoresGrid(const StoredResults& results);

/// Empty if the job compared no models in folds.
Grid PairedTestsGrid(const StoredResults& results);

} // namespace ns3::wsn::report

#endif // WSN_REPORT_SCORES_H
