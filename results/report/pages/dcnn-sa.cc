// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages.h"
#include "results/report/pages/model.h"
#include "results/report/pages/preparation.h"
#include "results/report/pages/scores.h"
#include "results/report/pages/shapley.h"

#include <fmt/format.h>

namespace ns3::wsn::doc
{
namespace
{

constexpr const char* MCC_LABEL = "MCC (1 is perfect)";

/// One of the paper's tables.
struct Part
{
    const char* name;
    const char* title;
    const char* summary;
};

/// With folds, their mean and its interval; with a test file, its one score.
Figure
PartFigure(const StoredResults& results, const Part& part)
{
    const bool folds = results.Info("held_out") != "file";
    const std::string scores =
        folds ? "mean_mcc AS mcc, low, high" : "mcc, NULL AS low, NULL AS high";
    const auto select = [&](const char* keys) {
        return Exhibit{fmt::format("{} mcc", part.name),
                       "MCC",
                       folds ? FOLD_INTERVAL_CAPTION : "On the test file.",
                       results.Query(fmt::format("SELECT {}, {} FROM comparison WHERE part = ? AND "
                                                 "status = 'done' ORDER BY rowid",
                                                 keys,
                                                 scores),
                                     {part.name})};
    };
    if (part.name == std::string("sweep"))
    {
        return {select("model, select_share"),
                Figure::Kind::Lines,
                {"select_share", "SHAP importance kept (fraction)"},
                {"mcc", MCC_LABEL},
                "model",
                "low",
                "high"};
    }
    return {select("cell"), Figure::Kind::Dots, {"mcc", MCC_LABEL}, {"cell"}, "", "low", "high"};
}

Section
PartSection(const StoredResults& results, const Part& part, Detail detail)
{
    results.RequireRow("comparison", "part = ?", {part.name});
    Section section{part.title};
    if (detail == Detail::Whole)
    {
        section.Say(part.summary);
        section.Add(PartFigure(results, part));
    }
    section.Add(Tabulate(
        {part.name,
         fmt::format("{}, with the folds' mean MCC and its 95% interval", part.title),
         "The first MCC is pooled over all test rows. Inputs are a "
         "mean over the folds. Published scores are on the paper's own split.",
         results.Query("SELECT cell, nullif(status, 'done') AS status, published_mcc, own.mcc, "
                       "mean_mcc, low, high, auc, auprc, inputs, model_bytes, predict_us_per_row "
                       "FROM comparison AS own LEFT JOIN scores ON scores.model = cell AND subset "
                       "= ? WHERE part = ? ORDER BY own.rowid",
                       {ALL_ROWS, part.name})},
        {{"Model and inputs"},
         {"Status"},
         {"Published", Style::Score, "Paper"},
         {"MCC", Style::Score},
         {"Mean of folds", Style::Score, "Mean"},
         {"From", Style::Score},
         {"To", Style::Score},
         {"AUC", Style::Score},
         {"AUPRC", Style::Score},
         {"Inputs", Style::Measure},
         {"Model file (bytes)", Style::Count, "Bytes"},
         {"Microseconds a row", Style::Measure, "us/row"}},
        detail));
    return section;
}

/// The features that do most for the main case's mistakes.
Section
ErrorsSection(const StoredResults& results)
{
    constexpr std::size_t SHOWN_FEATURES = 5;
    Section section{"Its errors"};
    if (!results.Has("outcome_features"))
    {
        return section;
    }
    for (const std::string& outcome :
         results.Texts("SELECT DISTINCT outcome FROM outcome_features WHERE outcome IN ('false "
                       "alarm', 'miss') ORDER BY 1"))
    {
        const ResultRow first = results.First("outcome_features", "outcome = ?", {outcome});
        section.Add(Tabulate(
            {"features " + outcome,
             fmt::format("{}: {} rows explained", outcome, first.Show("rows")),
             "",
             results.Query(fmt::format("SELECT feature, mean_shap, mean_abs_shap FROM "
                                       "outcome_features WHERE outcome = ? ORDER BY rowid LIMIT {}",
                                       SHOWN_FEATURES),
                           {outcome})},
            {{"Feature"},
             {"Mean SHAP towards attack", Style::Score},
             {"Mean size", Style::Score}}));
    }
    return section;
}

Section
OutcomesSection(const StoredResults& results)
{
    constexpr const char* OUTPUT = "probability of attack";
    Section section{"Why it is right, and why it errs"};
    if (!results.Has("explained_rows"))
    {
        return section;
    }
    section.Say("Sampled SHAP values of dcnn-sa, for some test rows of each outcome and its main "
                "features. A dot is a row, coloured by its value of the feature; grey is text or "
                "missing. Each force plot is of its outcome's first row.");
    const std::vector<std::string> outcomes =
        results.Texts("SELECT outcome FROM explained_rows GROUP BY outcome ORDER BY min(rowid)");
    for (const std::string& outcome : outcomes)
    {
        section.Add(SummaryPlot(
            {"shap-summary " + outcome,
             "Summary: " + outcome,
             "",
             results.Query(
                 fmt::format(
                     "SELECT feature, row, shap, quantile AS shade FROM explained_rows JOIN "
                     "(SELECT feature, rowid AS place FROM outcome_features WHERE outcome "
                     "= ?1 ORDER BY rowid LIMIT {}) USING (feature) WHERE outcome = ?1 "
                     "ORDER BY place, row",
                     MOST_FEATURES),
                 {outcome})},
            OUTPUT));
    }
    for (const std::string& outcome : outcomes)
    {
        const ResultRow first = results.First("explained_rows", "outcome = ?", {outcome});
        section.Add(ForcePlot(
            {"shap-force " + outcome,
             fmt::format("Row {}: {}", first.Show("row"), outcome),
             fmt::format("Its {} is {}.", OUTPUT, first.Show("probability", Style::Score)),
             results.Query("SELECT feature, iif(quantile IS NULL, value, printf('%.5g', value)) AS "
                           "value, shap FROM explained_rows WHERE outcome = ? AND row = ?",
                           {outcome, first.Show("row")})},
            OUTPUT,
            first.Number("base")));
    }
    return section;
}

} // namespace

Document
ComposeDcnnSa(const StoredResults& results, Detail detail)
{
    Document document{"DCNN-SA, reproduced", results.Info("conclusion")};
    const Table models =
        results.Query("SELECT model, mcc FROM comparison WHERE part = 'models' AND "
                      "status = 'done' ORDER BY model != 'dcnn-sa', mcc DESC LIMIT 3");
    for (std::size_t row = 0; row < models.Rows(); ++row)
    {
        document.keyFigures.push_back({Show(models.Get("mcc"), row, Style::Score),
                                       "MCC of " + Show(models.Get("model"), row)});
    }
    document.keyFigures.push_back({results.InfoCount("rows"), "rows of data"});

    Section data{"The data"};
    data.Say(DescribeData(results));
    data.Add(Facts{"", {{"Held out", DescribeHoldout(results, results.Info("held_out"))}}});
    document.Add(std::move(data));
    for (const Part& part :
         {Part{"models", "Models", "Each learns from the inputs that SHAP selects."},
          {"ablation", "Ablation", "With and without self-attention, and SHAP's selection."},
          {"sweep", "The selection's threshold", "A lower threshold keeps fewer inputs."}})
    {
        document.Add(PartSection(results, part, detail));
    }
    document.Add(PairedTestsSection(results, detail));
    // The brief has only the paper's own network in full.
    for (const std::string& name :
         results.Texts(fmt::format("SELECT cell FROM comparison WHERE part = 'models' AND status = "
                                   "'done' {} ORDER BY rowid",
                                   detail == Detail::Brief ? "AND model = 'dcnn-sa'" : "")))
    {
        document.Add(ModelSection(results, name, ALL_ROWS, detail));
    }
    document.Add(ErrorsSection(results));
    if (detail == Detail::Whole)
    {
        document.Add(OutcomesSection(results));
        Section scores{"All scores"};
        scores.Add(ScoresTable(results, detail));
        document.Add(std::move(scores));
        AddPreparation(results, document);
    }
    return document;
}

} // namespace ns3::wsn::doc
