// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages/model.h"

#include "datasets/layouts/labels.h"
#include "results/report/pages/scores.h"

#include "ns3/wsn-metrics.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace ns3::wsn::doc
{
namespace
{

using Kind = Figure::Kind;

/// The parts of a section on one model and subset.
class ModelExhibits
{
  public:
    ModelExhibits(const StoredResults& results,
                  const std::string& model,
                  const std::string& subset,
                  Detail detail)
        : m_results(results),
          m_values{model, subset},
          m_suffix(subset == ALL_ROWS ? model : model + " " + subset),
          m_classes(results.Count(fmt::format("SELECT count(*) FROM class_scores WHERE {}", OWN),
                                  m_values)),
          m_shown(detail == Detail::Brief ? m_classes : MOST_PLOTTED_CLASSES)
    {
        results.RequireRow("class_scores", OWN, m_values);
        results.RequireRow("confusion", OWN, m_values);
    }

    Figure Confusion() const
    {
        Figure figure{
            {"confusion " + m_suffix,
             "Confusion matrix",
             "Counts of rows, shaded by their share of the true class." + Thinned(),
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

    Tabular Classes() const
    {
        return Tabulate(
            {"classes " + m_suffix,
             "Scores by class",
             "Each class against the rest.",
             Query(fmt::format("SELECT class, support, precision, recall, specificity, f1, "
                               "auc, auprc, iif(learned, NULL, 'not in training') AS note FROM "
                               "class_scores WHERE {} ORDER BY rowid",
                               OWN))},
            {{"Class"},
             {"Rows", Style::Count},
             {"Precision", Style::Score},
             {"Recall", Style::Score},
             {"Specificity", Style::Score},
             {"F1", Style::Score},
             {"AUC", Style::Score},
             {"AUPRC", Style::Score},
             {"Note"}});
    }

    Tabular Folds() const
    {
        std::vector<std::string> titles;
        titles.reserve(SCORE_TITLES.size());
        for (const ScoreTitle& score : SCORE_TITLES)
        {
            titles.push_back(fmt::format("WHEN '{}' THEN '{}'", score.name, score.title));
        }
        return Tabulate(
            {"folds " + m_suffix,
             "Scores over the folds",
             FOLD_INTERVAL_CAPTION,
             m_results.Query(
                 fmt::format("SELECT CASE score {} END AS title, mean, std, min, max, low, high "
                             "FROM spread WHERE model = ? AND title IS NOT NULL ORDER BY rowid",
                             fmt::join(titles, " ")),
                 {m_values.front()})},
            {{"Score"},
             {"Mean", Style::Score},
             {"SD", Style::Score},
             {"Min", Style::Score},
             {"Max", Style::Score},
             {"95% from", Style::Score},
             {"To", Style::Score}});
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

    /// A query for the classes that the figures show.
    std::string Shown() const
    {
        return fmt::format(
            "(SELECT class FROM class_scores WHERE {} ORDER BY support DESC, rowid LIMIT {})",
            OWN,
            m_shown);
    }

    std::string Thinned() const
    {
        return m_classes > m_shown ? fmt::format(" Thinned to the {} largest classes.", m_shown)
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
                fmt::format("Each class against the rest, as the threshold falls, with a point "
                            "wherever a rate has moved by {}.{}",
                            CURVE_STEP,
                            Thinned()),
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
    std::size_t m_shown; ///< the most classes in a figure
};

/// Those that were measured.
Facts
AlarmsAndCosts(const ResultRow& scores)
{
    Facts facts;
    const auto add =
        [&](const char* term, const char* column, double scale, const std::string& format) {
            if (const double value = scores.Number(column); !std::isnan(value))
            {
                facts.Add(term, fmt::format(fmt::runtime(format), scale * value));
            }
        };
    add("False alarms",
        "honest_head_false_alarm_rate",
        100,
        "{:.2f}% of " + scores.Show("honest_heads", Style::Count) + " rows of honest heads");
    add("Fitting", "fit_s", 1, "{:.2f} s");
    add("Judging", "predict_us_per_row", 1, "{:.2f} microseconds a row");
    add("Model file", "model_bytes", 1e-3, "{:.0f} kB");
    return facts;
}

} // namespace

Section
ModelSection(const StoredResults& results,
             const std::string& model,
             const std::string& subset,
             Detail detail,
             const std::string& tested)
{
    const ModelExhibits exhibits(results, model, subset, detail);
    const Headline headline(results, model, subset);
    Section section{subset == ALL_ROWS ? model : fmt::format("{}, {}", model, subset)};
    section.Say(fmt::format("{}: {}",
                            tested.empty() ? section.title : model + ", " + tested,
                            headline.WithAccuracy()));
    if (const std::string positive = headline.scores.Show("positive_class"); IsClassCode(positive))
    {
        section.Say(fmt::format("The positive class is {}, the rarer one.", positive));
    }
    section.Add(AlarmsAndCosts(headline.scores));
    section.Add(exhibits.Classes());
    section.Add(exhibits.Confusion());
    if (detail == Detail::Whole)
    {
        section.Add(exhibits.Roc());
        section.Add(exhibits.PrecisionRecall());
        section.Add(exhibits.Training("training"));
        section.Add(exhibits.Training("validation"));
    }
    section.Add(exhibits.Folds());
    return section;
}

} // namespace ns3::wsn::doc
