// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages/scores.h"

#include "ns3/wsn-records.h"
#include "ns3/wsn-result-store.h"

#include <fmt/format.h>

namespace ns3::wsn::report
{
namespace
{

/// A class that the model names in error, and that has no rows, counts in macro-F1 with an F1 of 0.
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

Headline::Headline(const StoredResults& results, const std::string& model)
    : scores(results.First("scores", "model = ? AND subset = ?", {model, ALL_ROWS})),
      m_view(results.InfoOrEmpty(VIEW_KEY))
{
    const bool twoClasses = scores.Number("two_classes") != 0;
    column = twoClasses ? "mcc" : "macro_f1";
    label = twoClasses ? "MCC" : "macro-F1";
    m_caveat = twoClasses ? "" : DescribeEmptyClasses(results, model);
}

std::string
Headline::Describe() const
{
    return fmt::format("{} {} of {}{}, against {} for always answering '{}'",
                       column == "mcc" ? "an" : "a",
                       label,
                       scores.Show(column, Style::Score),
                       m_caveat,
                       Show(Baseline(), Style::Score),
                       scores.Show("baseline_class"));
}

KeyFigure
Headline::AsKeyFigure() const
{
    return {scores.Show(column, Style::Score),
            fmt::format("{} of {}{}",
                        label,
                        scores.Show("model"),
                        m_view.empty() ? "" : ", on " + m_view + " counters")};
}

double
Headline::Baseline() const
{
    return column == "mcc" ? 0 : scores.Number("baseline_macro_f1");
}

Grid
ScoresGrid(const StoredResults& results)
{
    return {{"scores",
             "Scores",
             "The baseline always answers the commonest class; its MCC is 0.",
             results.Query("SELECT model, subset, rows, macro_f1, baseline_macro_f1, mcc, "
                           "accuracy, baseline_accuracy, auc, auprc, honest_head_false_alarm_rate, "
                           "fit_s FROM scores WHERE subset NOT LIKE 'fold %' ORDER BY rowid")},
            {{"Model"},
             {"Tested on"},
             {"Rows", Style::Count},
             {"Macro-F1", Style::Score},
             {"Baseline macro-F1", Style::Score},
             {"MCC", Style::Score},
             {"Accuracy", Style::Score},
             {"Baseline accuracy", Style::Score},
             {"AUC", Style::Score},
             {"AUPRC", Style::Score},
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
             "they differ could give. No p is corrected for the number of pairs.",
             !results.Has("paired_tests")
                 ? Table()
                 : results.Query("SELECT model, other, score, mean_difference, low, high, p, "
                                 "least_p FROM paired_tests ORDER BY rowid")},
            {{"Model"},
             {"Other"},
             {"Score"},
             {"Mean difference", Style::Score},
             {"From", Style::Score},
             {"To", Style::Score},
             {"p", Style::Measure},
             {"Least p", Style::Measure}}};
}

} // namespace ns3::wsn::report
