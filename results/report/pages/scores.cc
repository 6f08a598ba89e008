// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages/scores.h"

#include "results/result-store.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>

namespace ns3::wsn::report
{
namespace
{

/// In files from before `false_positive_rate`, a class without rows that the model names in error
/// counts in macro-F1 with an F1 of 0.
std::string
DescribeEmptyClasses(const StoredResults& results, const std::string& model)
{
    const Row classes(results.Query("SELECT count(*) AS scored, total(support = 0) AS empty FROM "
                                    "class_scores WHERE model = ? AND subset = ?",
                                    {model, ALL_ROWS}));
    return classes.Number("empty") == 0 ? ""
                                        : fmt::format(" (over {} classes, {} of them without rows)",
                                                      classes.Show("scored"),
                                                      classes.Show("empty"));
}

} // namespace

std::vector<std::string>
ScoredModels(const StoredResults& results)
{
    return results.Texts("SELECT model FROM scores WHERE subset = ? ORDER BY rowid", {ALL_ROWS});
}

HeadlineScore
StoredHeadline(const Row& scores)
{
    return HeadlineOf(scores.Figures(), scores.Number("two_classes") != 0);
}

Headline::Headline(const StoredResults& results, const std::string& model)
    : scores(results.First("scores", "model = ? AND subset = ?", {model, ALL_ROWS})),
      lead(StoredHeadline(scores)),
      m_view(results.InfoOrEmpty(VIEW_KEY))
{
    if (!lead.value)
    {
        results.Refuse(fmt::format("in table 'scores', {} has no '{}'", model, lead.name));
    }
    if (lead.name == "macro_f1" && !results.Has("scores", "false_positive_rate"))
    {
        m_caveat = DescribeEmptyClasses(results, model);
    }
}

std::string
Headline::Describe() const
{
    const std::string commonest = scores.Show("baseline_class");
    return fmt::format("{} {} of {}{}, {}",
                       lead.name == "mcc" || lead.name == "accuracy" ? "an" : "a",
                       lead.label,
                       scores.Show(lead.name, Style::Score),
                       m_caveat,
                       lead.baseline ? fmt::format("against {} for always answering '{}'",
                                                   Show(*lead.baseline, Style::Score),
                                                   commonest)
                                     : fmt::format("on rows that are all '{}'", commonest));
}

KeyFigure
Headline::AsKeyFigure() const
{
    return {scores.Show(lead.name, Style::Score),
            fmt::format("{} of {}{}",
                        lead.label,
                        scores.Show("model"),
                        m_view.empty() ? "" : ", on " + m_view + " counters")};
}

Grid
ScoresGrid(const StoredResults& results)
{
    return {{"scores",
             "Scores",
             "The baseline always answers the commonest class; its MCC is 0.",
             results.Query(fmt::format(
                 "SELECT model, subset, rows, macro_f1, baseline_macro_f1, mcc, "
                 "accuracy, baseline_accuracy, {}, auc, auprc, {}, honest_head_false_alarm_rate, "
                 "fit_s FROM scores WHERE subset NOT LIKE 'fold %' ORDER BY rowid",
                 results.ColumnOr("scores", "positive_class"),
                 results.ColumnOr("scores", "false_positive_rate")))},
            {{"Model"},
             {"Tested on"},
             {"Rows", Style::Count},
             {"Macro-F1", Style::Score},
             {"Baseline macro-F1", Style::Score},
             {"MCC", Style::Score},
             {"Accuracy", Style::Score},
             {"Baseline accuracy", Style::Score},
             {"Positive class"},
             {"AUC", Style::Score},
             {"AUPRC", Style::Score},
             {"False-positive rate", Style::Percent},
             {"Honest heads accused", Style::Percent},
             {"Fit (s)", Style::Measure}}};
}

Grid
PairedTestsGrid(const StoredResults& results)
{
    return {{"paired-tests",
             "Pair by pair",
             "The model's score less the other's on the same folds, with its 95% interval and "
             "Wilcoxon's signed-rank test. The least p is the smallest that the folds in which "
             "they differ could give. Holm's p allows for the number of pairs.",
             !results.Has("paired_tests")
                 ? Table()
                 : results.Query(
                       fmt::format("SELECT model, other, score, mean_difference, low, high, p, "
                                   "least_p, {} FROM paired_tests ORDER BY rowid",
                                   results.ColumnOr("paired_tests", "holm_p")))},
            {{"Model"},
             {"Other"},
             {"Score"},
             {"Mean difference", Style::Score},
             {"From", Style::Score},
             {"To", Style::Score},
             {"p", Style::Measure},
             {"Least p", Style::Measure},
             {"Holm's p", Style::Measure}}};
}

} // namespace ns3::wsn::report
