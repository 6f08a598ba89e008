// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_SCORES_H
#define WSN_REPORT_SCORES_H

#include "results/report/pages.h"

#include <array>

// How several pages set detectors beside each other and the baseline.

namespace ns3::wsn::doc
{

inline constexpr const char* FOLD_INTERVAL_CAPTION =
    "The mean over the folds in which the score is defined, with its 95% interval.";

/// A score that documents show by its name.
struct ScoreTitle
{
    const char* name;
    const char* title;
    const char* unit;
    Style style;
};

inline constexpr std::array<ScoreTitle, 5> SCORE_TITLES{
    {{"macro_f1", "Macro-F1", "1 is perfect", Style::Score},
     {"mcc", "MCC", "1 is perfect", Style::Score},
     {"false_positive_rate", "False-positive rate", "0 is perfect", Style::Score},
     {"accuracy", "Accuracy", "1 is perfect", Style::Score},
     {"honest_head_false_alarm_rate", "Honest heads accused", "fraction", Style::Percent}}};

/// The name itself for a score that is not among those.
std::string TitleOfScore(const std::string& name);

/// Such as "data.csv: 6,244 rows".
std::string DescribeData(const StoredResults& results);

/// Such as "5 folds of 139 groups (runs)", or the test file.
std::string DescribeHoldout(const StoredResults& results,
                            const std::string& heldOut,
                            const char* foldsKey = "folds");

/// Those with scores over all rows, in the job's order.
std::vector<std::string> ScoredModels(const StoredResults& results);

/// Of a row of `scores` or `run_scores`.
HeadlineScore StoredHeadline(const ResultRow& scores);

/// A model's leading score.
struct Headline
{
    Headline(const StoredResults& results,
             const std::string& model,
             const std::string& subset = ALL_ROWS);

    /// Such as "a macro-F1 of 0.9903, against 0.1604 for always answering 'normal'".
    std::string Describe() const;
    /// Such as "MCC 0.9120, accuracy 0.9900 (always answering 'normal': 0.0000, 0.9000)".
    std::string WithAccuracy() const;
    KeyFigure AsKeyFigure() const;

    ResultRow scores;
    HeadlineScore lead;

  private:
    std::string m_caveat;
    std::string m_view;
};

/// Every model on every subset but the folds.
Tabular ScoresTable(const StoredResults& results, Detail detail);

/// Empty if the job compared no models in folds.
Section PairedTestsSection(const StoredResults& results, Detail detail);

} // namespace ns3::wsn::doc

#endif // WSN_REPORT_SCORES_H
