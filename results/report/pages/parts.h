// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PARTS_H
#define WSN_PARTS_H

#include "results/report/pages.h"
#include "results/report/pages/sweep-means.h"

#include <array>

// What the files of this folder give each other.

namespace ns3::wsn::doc
{

// What is particular to each kind of job.
Document ComposeRun(const StoredResults& results, Detail detail);
Document ComposeSweep(const StoredResults& results, Detail detail);
Document ComposeEvaluation(const StoredResults& results, Detail detail);
Document ComposeExplanation(const StoredResults& results, Detail detail);
Document ComposeBenchmark(const StoredResults& results, Detail detail);
Document ComposeMlstl(const StoredResults& results, Detail detail);
Document ComposeDcnnSa(const StoredResults& results, Detail detail);

// Detectors, beside each other and the baseline.

inline constexpr const char* FOLD_INTERVAL_CAPTION =
    "The mean over the folds in which the score is defined, with its 95% interval. It may differ "
    "from the score of all test rows together.";

/// A score that documents show by its name.
struct ScoreTitle
{
    const char* name;
    const char* title;
    const char* unit;
    Style style;
    bool lessIsBetter{false};
};

inline constexpr std::array<ScoreTitle, 5> SCORE_TITLES{
    {{"macro_f1", "Macro-F1", "1 is perfect", Style::Score},
     {"mcc", "MCC", "1 is perfect", Style::Score},
     {"false_positive_rate", "False-positive rate", "0 is perfect", Style::Score, true},
     {"accuracy", "Accuracy", "1 is perfect", Style::Score},
     {"honest_head_false_alarm_rate", "Honest heads accused", "fraction", Style::Percent, true}}};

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
    /// Adds the share of honest heads that it accused, if the rows had any.
    void AddHonestHeads(std::vector<KeyFigure>& figures) const;

    ResultRow scores;
    HeadlineScore lead;

  private:
    std::string m_caveat;
    std::string m_view;
};

/// Every model on every subset but the folds.
Tabular ScoresTable(const StoredResults& results, Detail detail);

/// The intervals of a single test, and its tracks; empty for folds.
Section TracksSection(const StoredResults& results);

/// Empty if the job compared no models in folds.
Section PairedTestsSection(const StoredResults& results, Detail detail);

/// What each fold did before it fitted a model: resampling, selection and tuning, as far as the job
/// did them.
void AddPreparation(const StoredResults& results, Document& document);

// Shapley values. `output` says what they are parts of, such as "probability".

/// The most features in a figure of their importance, and in the figures below.
inline constexpr std::size_t MOST_RANKED = 15;
inline constexpr std::size_t MOST_FEATURES = 10;

/// The data has `feature`, `shap` and `shade`, which ranks the feature's value from 0 to 1.
Figure SummaryPlot(Exhibit exhibit, const std::string& output);

/// The data has one row's every `feature`, as "name = value", with its `shap`.
Figure ForcePlot(Exhibit exhibit, const std::string& output, double base);

// A run. `detector` is empty if none judged the running network.

/// So that at most `most` of `count` are left.
std::size_t StrideFor(std::size_t count, std::size_t most);

/// The records of each label, of a run or a sweep. It is empty if the file does not have them.
Tabular LabelsTable(const StoredResults& results);

Section FieldSection(const StoredResults& results, const std::string& detector);
Figure DeathMap(const StoredResults& results);
Section SensorsSection(const StoredResults& results);
Section ComparisonSection(const StoredResults& results, Detail detail);
/// Attackers caught and honest sensors banned, over the threshold; empty without a comparison.
Section ThresholdSection(const StoredResults& results);
Section TimeSection(const StoredResults& results);
Section LossSection(const StoredResults& results);

// A sweep.

/// The rest of a sentence about an outcome that varies: its best and worst settings.
std::string DescribeBest(const Sweep& sweep, const Outcome& outcome);

/// The best value of one axis, for each setting of the others in which it has several.
Tabular BestOfEachCase(const Sweep& sweep, const Column& axis, const Outcome& lead);

/// The totals, and the main means of every setting with their intervals.
Section SweepSummarySection(const StoredResults& results, const Sweep& sweep);

/// The same as for a run; empty unless the threshold is an axis.
Section ThresholdSection(const StoredResults& results, const Sweep& sweep);

/// Living sensors against rounds; empty if no sensor died.
Section LifetimeSection(const StoredResults& results, const Sweep& sweep);

} // namespace ns3::wsn::doc

#endif // WSN_PARTS_H
