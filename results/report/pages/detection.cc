// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages/detection.h"

#include "results/report/pages/shapley.h"

#include "ns3/wsn-result-store.h"

#include <fmt/format.h>

namespace ns3::wsn::report
{
namespace
{

using Kind = Figure::Kind;

/// More would not be legible in one figure.
constexpr std::size_t MOST_CLASSES = 12;

/// The parts of a section on one model and subset.
class ModelExhibits
{
  public:
    ModelExhibits(const StoredResults& results, const std::string& model, const std::string& subset)
        : m_results(results),
          m_values{model, subset},
          m_suffix(subset == ALL_ROWS ? model : model + " " + subset),
          m_classes(results.Count(fmt::format("SELECT count(*) FROM class_scores WHERE {}", OWN),
                                  m_values))
    {
    }

    Figure Confusion() const
    {
        Figure figure{
            {"confusion " + m_suffix,
             "Confusion matrix",
             "Rows, shaded by their share of the true class." + Thinned(),
             Query(fmt::format(
                 "SELECT true_class, predicted_class, rows, shade FROM (SELECT rowid AS place, *, "
                 "ifnull(1.0 * rows / sum(rows) OVER (PARTITION BY true_class), 0) AS shade "
                 "FROM confusion WHERE {0}) WHERE true_class IN {1} AND predicted_class IN {1} "
                 "ORDER BY place",
                 OWN,
                 Shown()))},
            Kind::Heatmap,
            {"predicted_class", "Verdict"},
            {"true_class", "Truth"}};
        figure.count = "rows";
        figure.shade = "shade";
        return figure;
    }

    Figure Roc() const
    {
        return {Curves("roc", "ROC curves", "false_positive_rate", "recall", "0"),
                Kind::Lines,
                {"false_positive_rate", "False-positive rate (fraction)", {0, 1}},
                {"recall", "Recall (fraction)", {0, 1}},
                "class"};
    }

    /// In steps, as the area is measured: straight lines between the points would flatter.
    Figure PrecisionRecall() const
    {
        return {Curves("precision-recall",
                       "Precision against recall",
                       "recall",
                       "precision",
                       "precision"),
                Kind::Steps,
                {"recall", "Recall (fraction)", {0, 1}},
                {"precision", "Precision (fraction)", {0, 1}},
                "class"};
    }

    Grid Classes() const
    {
        return {{"classes " + m_suffix,
                 "Scores by class",
                 "Each class against the rest.",
                 Query(fmt::format("SELECT class, support, precision, recall, specificity, f1, "
                                   "auc, auprc FROM class_scores WHERE {} ORDER BY rowid",
                                   OWN))},
                {{"Class"},
                 {"Rows", Style::Count},
                 {"Precision", Style::Score},
                 {"Recall", Style::Score},
                 {"Specificity", Style::Score},
                 {"F1", Style::Score},
                 {"AUC", Style::Score},
                 {"AUPRC", Style::Score}}};
    }

    Figure Training(const std::string& loss) const
    {
        Figure figure{{fmt::format("{} loss {}", loss, m_suffix),
                       fmt::format("Loss on the {} rows", loss),
                       loss == "training" ? "After any resampling and class weights."
                                          : "Its level is not comparable with the training loss.",
                       m_results.Query(fmt::format("SELECT 'fold ' || fold AS fold, epoch, {}_loss "
                                                   "FROM training WHERE model = ? ORDER BY rowid",
                                                   loss),
                                       {m_values.front()})},
                      Kind::Lines,
                      {"epoch", "Epoch"},
                      {loss + "_loss", "Loss (nats a row)", {0}}};
        figure.series = "fold";
        return figure;
    }

  private:
    static constexpr const char* OWN = "model = ?1 AND subset = ?2";

    Table Query(const std::string& sql) const
    {
        return m_results.Query(sql, m_values);
    }

    static std::string Shown()
    {
        return fmt::format(
            "(SELECT class FROM class_scores WHERE {} ORDER BY support DESC, rowid LIMIT {})",
            OWN,
            MOST_CLASSES);
    }

    std::string Thinned() const
    {
        return m_classes > MOST_CLASSES
                   ? fmt::format(" Thinned to the {} largest classes.", MOST_CLASSES)
                   : "";
    }

    /// Each curve starts at an x of 0, with no threshold. `start` gives y there from its first
    /// point.
    Exhibit Curves(const std::string& name,
                   const char* title,
                   const char* x,
                   const char* y,
                   const char* start) const
    {
        return {name + " " + m_suffix,
                title,
                "Each class against the rest, as the threshold falls." + Thinned(),
                Query(fmt::format(R"(
WITH points AS (SELECT rowid AS place, * FROM curves WHERE {3} AND class IN {4})
SELECT class, threshold, {0}, {1} FROM (
  SELECT place, class, threshold, {0}, {1} FROM points UNION ALL
  SELECT min(place) - 0.5, class, NULL, 0, {2} FROM points GROUP BY class)
ORDER BY place)",
                                  x,
                                  y,
                                  start,
                                  OWN,
                                  Shown()))};
    }

    const StoredResults& m_results;
    StoredResults::Values m_values;
    std::string m_suffix;
    std::size_t m_classes;
};

} // namespace

Headline::Headline(const StoredResults& results,
                   const std::string& model,
                   const std::string& subset)
{
    const bool twoClasses =
        results.Count("SELECT count(*) FROM class_scores WHERE model = ? AND subset = ?",
                      {model, subset}) == 2;
    column = twoClasses ? "mcc" : "macro_f1";
    label = twoClasses ? "MCC" : "macro-F1";
}

std::string
Headline::Describe(const Row& scores) const
{
    return fmt::format("{} {} of {}, against {} for always answering '{}'",
                       column == "mcc" ? "an" : "a",
                       label,
                       scores.Show(column, Style::Score),
                       Show(Baseline(scores), Style::Score),
                       scores.Show("baseline_class"));
}

double
Headline::Baseline(const Row& scores) const
{
    return column == "mcc" ? 0 : scores.Number("baseline_macro_f1");
}

Row
ScoresOf(const StoredResults& results, const std::string& model, const std::string& subset)
{
    return results.First("SELECT * FROM scores WHERE model = ? AND subset = ?", {model, subset});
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

Section
ModelSection(const StoredResults& results,
             const std::string& model,
             const std::string& subset,
             const std::string& title)
{
    const ModelExhibits exhibits(results, model, subset);
    Section section{title};
    section.Add(exhibits.Confusion());
    if (results.Has("curves"))
    {
        section.Add(exhibits.Roc());
        section.Add(exhibits.PrecisionRecall());
    }
    if (results.Has("training"))
    {
        section.Add(exhibits.Training("training"));
        section.Add(exhibits.Training("validation"));
    }
    section.Add(exhibits.Classes());
    return section;
}

Grid
PairedTestsGrid(const StoredResults& results)
{
    return {{"paired-tests",
             "Pair by pair",
             "The model's score less the other's on the same folds, with its 95% interval and "
             "Wilcoxon's signed-rank test. So many folds cannot give less than the least p, and no "
             "p is corrected for the number of pairs.",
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
             {"p", Style::Score},
             {"Least p", Style::Score}}};
}

Section
TuningSection(const StoredResults& results)
{
    Section section{"Tuning"};
    if (results.Has("tuning"))
    {
        section.Add(Grid{{"tuning",
                          "The chosen settings",
                          "Each fold chose its own, in folds of its training rows.",
                          results.Query("SELECT model, fold, params, mean_mcc FROM tuning WHERE "
                                        "chosen ORDER BY rowid")},
                         {{"Model"}, {"Fold"}, {"Settings"}, {"Inner MCC", Style::Score}}});
    }
    return section;
}

Section
SelectionSection(const StoredResults& results)
{
    Section section{"Selected inputs"};
    if (!results.Has("input_importance"))
    {
        return section;
    }
    section.Add(Figure{{"inputs-ranked",
                        "The inputs that matter most",
                        "To the ranking model, as means over the folds.",
                        results.Query(fmt::format("SELECT input, share FROM input_importance ORDER "
                                                  "BY rowid LIMIT {}",
                                                  MOST_RANKED))},
                       Kind::Bars,
                       {"share", "Share of mean |SHAP| (fraction)"},
                       {"input"}});
    section.Add(Grid{{"inputs",
                      "Those that any fold kept",
                      "Each fold selects from its own training rows.",
                      results.Query("SELECT input, mean_abs_shap, share, folds_kept FROM "
                                    "input_importance WHERE folds_kept > 0 ORDER BY rowid")},
                     {{"Input"},
                      {"Mean |SHAP|", Style::Score},
                      {"Share", Style::Percent},
                      {"Folds that kept it"}}});
    return section;
}

Section
ClassCountsSection(const StoredResults& results)
{
    Section section{"Classes"};
    if (!results.Has("class_counts"))
    {
        return section;
    }
    const std::string firstFold = fmt::format(
        "(SELECT rowid AS place, * FROM class_counts WHERE fold = 1 ORDER BY training_rows DESC "
        "LIMIT {})",
        MOST_CLASSES);
    const bool thinned =
        results.Count("SELECT count(*) FROM class_counts WHERE fold = 1") > MOST_CLASSES;
    Figure figure{
        {"resampling",
         "Training rows before and after resampling",
         fmt::format("In the first fold.{}", thinned ? " Thinned to the largest classes." : ""),
         results.Query(
             fmt::format("SELECT stage, class, rows FROM (SELECT place, 'before' AS stage, class, "
                         "training_rows AS rows FROM {0} UNION ALL SELECT place, 'after', class, "
                         "resampled_rows FROM {0}) ORDER BY stage DESC, place",
                         firstFold))},
        Kind::Bars,
        {"rows", "Rows"},
        {"class"}};
    figure.series = "stage";
    section.Add(std::move(figure));
    section.Add(Grid{{"class-counts",
                      "Rows of each class",
                      "Test rows are never resampled.",
                      results.Query("SELECT fold, class, training_rows, resampled_rows, test_rows "
                                    "FROM class_counts ORDER BY rowid")},
                     {{"Fold"},
                      {"Class"},
                      {"Training", Style::Count},
                      {"After resampling", Style::Count},
                      {"Test", Style::Count}}});
    return section;
}

} // namespace ns3::wsn::report
