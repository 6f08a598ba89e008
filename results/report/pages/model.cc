// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages/model.h"

#include "datasets/layouts/labels.h"
#include "datasets/table/lists.h"
#include "results/report/pages/parts.h"

#include "ns3/wsn-metrics.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace ns3::wsn::doc
{
namespace
{

using Kind = Figure::Kind;

/// Selects the rows of one model and subset.
constexpr const char* OWN = "model = ?1 AND subset = ?2";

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
          m_shown(fmt::format("SELECT class FROM class_scores WHERE {}", OWN))
    {
        results.RequireRow("class_scores", OWN, m_values);
        results.RequireRow("confusion", OWN, m_values);
        if (detail == Detail::Whole &&
            results.Texts(m_shown, m_values).size() > MOST_PLOTTED_CLASSES)
        {
            m_shown += fmt::format(" ORDER BY support DESC, rowid LIMIT {}", MOST_PLOTTED_CLASSES);
            m_thinned = fmt::format(" Thinned to the {} largest classes.", MOST_PLOTTED_CLASSES);
        }
    }

    Figure Confusion() const
    {
        const std::string cells = fmt::format(
            "SELECT true_class, predicted_class, rows, shade FROM (SELECT rowid AS place, *, "
            "ifnull(1.0 * rows / sum(rows) OVER (PARTITION BY true_class), 0) AS shade FROM "
            "confusion WHERE {0}) WHERE true_class IN ({1}) AND predicted_class IN ({1}) "
            "ORDER BY place",
            OWN,
            m_shown);
        return {{"confusion " + m_suffix,
                 "Confusion matrix",
                 "Counts of rows, shaded by their share of the true class." + m_thinned,
                 m_results.Query(cells, m_values)},
                Kind::Heatmap,
                {"predicted_class", "Verdict"},
                {"true_class", "Truth"}};
    }

    /// A curve for each class. It starts at an x of 0, with no threshold: at the origin, or, if it
    /// is in steps, level with its first point.
    Figure Curves(const std::string& name,
                  const char* title,
                  Kind kind,
                  const Figure::Axis& x,
                  const Figure::Axis& y) const
    {
        constexpr const char* POINTS = R"(
WITH points AS (SELECT rowid AS place, * FROM curves WHERE {3} AND class IN ({4}))
SELECT class, threshold, {0}, {1} FROM (
  SELECT place, class, threshold, {0}, {1} FROM points UNION ALL
  SELECT min(place) - 0.5, class, NULL, 0, {2} FROM points GROUP BY class)
ORDER BY place)";
        const std::string start = kind == Kind::Steps ? y.column : "0";
        const Table points =
            m_results.Query(fmt::format(POINTS, x.column, y.column, start, OWN, m_shown), m_values);
        const std::string caption =
            fmt::format("Each class against the rest, as the threshold falls, with a point "
                        "wherever a rate has moved by {}.{}",
                        CURVE_STEP,
                        m_thinned);
        return {{name + " " + m_suffix, title, caption, points}, kind, x, y, "class"};
    }

    Tabular Classes() const
    {
        const Table scores = m_results.Query("SELECT class, support, precision, recall, "
                                             "specificity, f1, auc, auprc, iif(learned, NULL, "
                                             "'not in training') AS note FROM class_scores WHERE "
                                             "model = ? AND subset = ? ORDER BY rowid",
                                             m_values);
        return Tabulate(
            {"classes " + m_suffix, "Scores by class", "Each class against the rest.", scores},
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
        const auto titles = Transformed(SCORE_TITLES, [](const ScoreTitle& score) {
            return fmt::format("WHEN '{}' THEN '{}'", score.name, score.title);
        });
        const Table spread = m_results.Query(
            fmt::format("SELECT CASE score {} END AS title, mean, std, min, max, low, high "
                        "FROM spread WHERE model = ? AND title IS NOT NULL ORDER BY rowid",
                        fmt::join(titles, " ")),
            {m_values.front()});
        return Tabulate(
            {"folds " + m_suffix, "Scores over the folds", FOLD_INTERVAL_CAPTION, spread},
            {{"Score"},
             {"Mean", Style::Score},
             {"SD", Style::Score},
             {"Min", Style::Score},
             {"Max", Style::Score},
             {"95% from", Style::Score},
             {"To", Style::Score}});
    }

    /// `rows` is "training" or "validation".
    Figure Loss(const std::string& rows, const char* caption) const
    {
        const Table epochs =
            m_results.Query(fmt::format("SELECT 'fold ' || fold AS fold, epoch, {}_loss "
                                        "FROM training WHERE model = ? ORDER BY rowid",
                                        rows),
                            {m_values.front()});
        return {{rows + " loss " + m_suffix, "Loss on the " + rows + " rows", caption, epochs},
                Kind::Lines,
                {"epoch", "Epoch"},
                {rows + "_loss", "Loss (nats a row)", {0}},
                "fold"};
    }

  private:
    const StoredResults& m_results;
    StoredResults::Values m_values;
    std::string m_suffix;
    std::string m_shown;   ///< a query for the classes that the figures show
    std::string m_thinned; ///< for their captions, if those are not all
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
    add("AUC among heads", "head_auc", 1, "{:.4f}");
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
        const Figure::Axis alarms{"false_positive_rate", "False-positive rate (fraction)", {0, 1}};
        const Figure::Axis recall{"recall", "Recall (fraction)", {0, 1}};
        const Figure::Axis precision{"precision", "Precision (fraction)", {0, 1}};
        section.Add(exhibits.Curves("roc", "ROC curves", Kind::Lines, alarms, recall));
        // In steps, as the area is measured: straight lines between the points would flatter.
        const char* title = "Precision against recall";
        section.Add(exhibits.Curves("precision-recall", title, Kind::Steps, recall, precision));
        section.Add(exhibits.Loss("training", "After any resampling and class weights."));
        section.Add(
            exhibits.Loss("validation", "Its level is not comparable with the training loss."));
    }
    section.Add(exhibits.Folds());
    return section;
}

} // namespace ns3::wsn::doc
