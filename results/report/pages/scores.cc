// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages/parts.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>

#include <cmath>

namespace ns3::wsn::doc
{
namespace
{

/// For files with EMPTY_CLASSES_KEY, in which such a class counts with an F1 of 0.
std::string
DescribeEmptyClasses(const StoredResults& results, const StoredResults::Values& tested)
{
    const ResultRow classes(
        results.Query("SELECT count(*) AS scored, total(support = 0) AS empty FROM "
                      "class_scores WHERE model = ? AND subset = ?",
                      tested));
    return classes.Number("empty") == 0 ? ""
                                        : fmt::format(" (over {} classes, {} of them without rows)",
                                                      classes.Show("scored"),
                                                      classes.Show("empty"));
}

/// The name itself for a score without a title.
std::string
TitleOfScore(const std::string& name)
{
    for (const ScoreTitle& score : SCORE_TITLES)
    {
        if (score.name == name)
        {
            return score.title;
        }
    }
    return name;
}

} // namespace

std::string
DescribeData(const StoredResults& results)
{
    const std::string files = results.InfoOrEmpty("data");
    return (files.empty() ? "The data" : files) + ": " + results.InfoCount("rows") + " rows";
}

std::string
DescribeHoldout(const StoredResults& results, const std::string& heldOut, const char* foldsKey)
{
    if (const std::string test = results.InfoOrEmpty("test"); !test.empty())
    {
        const std::size_t rows = results.Count("SELECT max(rows) FROM scores");
        return rows == 0 ? test : fmt::format("{} rows of {}", Show(rows, Style::Count), test);
    }
    const std::string folds = results.InfoOrEmpty(foldsKey);
    return folds.empty() || results.InfoOrEmpty("groups").empty()
               ? heldOut
               : fmt::format("{} folds of {} groups ({})",
                             folds,
                             results.InfoCount("groups"),
                             heldOut);
}

std::vector<std::string>
ScoredModels(const StoredResults& results)
{
    return results.Texts("SELECT model FROM scores WHERE subset = ? ORDER BY rowid", {ALL_ROWS});
}

HeadlineScore
StoredHeadline(const ResultRow& scores)
{
    return HeadlineOf(scores.Figures(), scores.Number("two_classes") != 0);
}

Headline::Headline(const StoredResults& results,
                   const std::string& model,
                   const std::string& subset)
    : scores(results.First("scores", "model = ? AND subset = ?", {model, subset})),
      lead(StoredHeadline(scores)),
      m_view(results.InfoOrEmpty(VIEW_KEY))
{
    if (!lead.value)
    {
        results.Refuse(fmt::format("in table 'scores', {} has no '{}'", model, lead.name));
    }
    if (lead.name == "macro_f1" && !results.InfoOrEmpty(EMPTY_CLASSES_KEY).empty())
    {
        m_caveat = DescribeEmptyClasses(results, {model, subset});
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

std::string
Headline::WithAccuracy() const
{
    const std::string text = lead.label + " " + scores.Show(lead.name, Style::Score);
    if (!lead.baseline)
    {
        return fmt::format("{} (all {} rows are '{}')",
                           text,
                           scores.Show("rows", Style::Count),
                           scores.Show("baseline_class"));
    }
    return fmt::format("{}, accuracy {} (always answering '{}': {}, {})",
                       text,
                       scores.Show("accuracy", Style::Score),
                       scores.Show("baseline_class"),
                       Show(*lead.baseline, Style::Score),
                       scores.Show("baseline_accuracy", Style::Score));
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

void
Headline::AddHonestHeads(std::vector<KeyFigure>& figures) const
{
    if (const char* rate = "honest_head_false_alarm_rate"; !std::isnan(scores.Number(rate)))
    {
        figures.push_back({scores.Show(rate, Style::Percent), "of honest heads' turns accused"});
    }
}

Tabular
ScoresTable(const StoredResults& results, Detail detail)
{
    Tabular table = Tabulate(
        {"scores",
         "Scores",
         std::string("The baseline always answers the commonest class; its MCC is 0.") +
             (detail == Detail::Whole
                  ? " Macro-F1 gives every class the same weight, and is high only if each is both "
                    "found and seldom named wrongly. MCC is the correlation of verdicts and "
                    "labels. AUC is the chance that a positive row is ranked above a negative one. "
                    "For all three, 1 is perfect."
                  : ""),
         results.Query("SELECT model, subset, rows, macro_f1, baseline_macro_f1, mcc, "
                       "accuracy, baseline_accuracy, baseline_class, positive_class, auc, "
                       "auprc, false_positive_rate, honest_head_false_alarm_rate, head_auc, fit_s "
                       "FROM scores WHERE subset NOT LIKE 'fold %' ORDER BY rowid")},
        {{"Model"},
         {"Tested on"},
         {"Rows", Style::Count, NOT_IN_BRIEF},
         {"Macro-F1", Style::Score},
         {"Baseline macro-F1", Style::Score, "Baseline"},
         {"MCC", Style::Score},
         {"Accuracy", Style::Score},
         {"Baseline accuracy", Style::Score, "Baseline"},
         {"Baseline's answer", Style::Plain, "Always"},
         {"Positive class", Style::Plain, NOT_IN_BRIEF},
         {"AUC", Style::Score, NOT_IN_BRIEF},
         {"AUPRC", Style::Score, NOT_IN_BRIEF},
         {"False-positive rate", Style::Percent, "FPR"},
         {"Honest heads accused", Style::Percent, NOT_IN_BRIEF},
         {"AUC among heads", Style::Score, NOT_IN_BRIEF},
         {"Fit (s)", Style::Measure}},
        detail);
    table.groupedBy = 1;
    return table;
}

Section
PairedTestsSection(const StoredResults& results, Detail detail)
{
    Section section{"Pair by pair"};
    if (!results.Has("paired_tests"))
    {
        return section;
    }
    section.Add(Tabulate(
        {"paired-tests",
         fmt::format("Differences in {} over the folds, with exact Wilcoxon signed-rank tests",
                     TitleOfScore(results.First("paired_tests").Show("score"))),
         "The model's score less the other's on the same folds, with its 95% interval. The least p "
         "is the smallest that the folds in which they differ could give. Holm's p allows for the "
         "number of pairs. A lead is called real by the interval, and not by p.",
         results.Query(
             "SELECT model, other, score, mean_difference, low, high, p, least_p, holm_p, "
             "iif(too_few_folds, 'too few folds', NULL) AS note FROM paired_tests ORDER BY rowid")},
        {{"Model"},
         {"Less"},
         {"Score", Style::Plain, NOT_IN_BRIEF},
         {"Mean difference", Style::Score, "Mean"},
         {"From", Style::Score, "95% from"},
         {"To", Style::Score},
         {"p", Style::PValue},
         {"Least p", Style::PValue, NOT_IN_BRIEF},
         {"Holm's p", Style::PValue},
         {"Note"}},
        detail));
    if (results.Count("SELECT total(too_few_folds) FROM paired_tests") > 0)
    {
        section.Say("A test needs 6 folds that differ to reach p < 0.05, whatever the models do. "
                    "Give more --folds.");
    }
    return section;
}

} // namespace ns3::wsn::doc
