// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages/model.h"
#include "results/report/pages/parts.h"

#include <fmt/format.h>

namespace ns3::wsn::doc
{
namespace
{

/// One of the paper's tables.
struct Part
{
    std::string name;
    const char* title;
    const char* summary;
};

/// With folds, their mean and its interval; with a test file, its one score.
Figure
PartFigure(const StoredResults& results, const Part& part)
{
    const bool folds = results.Info("held_out") != "file";
    const bool byShare = part.name == "sweep";
    const Table scores = results.Query(
        fmt::format(
            "SELECT {}, {} FROM comparison WHERE part = ? AND status = 'done' ORDER BY rowid",
            byShare ? "model, select_share" : "cell",
            folds ? "mean_mcc AS mcc, low, high" : "mcc, NULL AS low, NULL AS high"),
        {part.name});
    const char* caption = folds ? FOLD_INTERVAL_CAPTION : "On the test file.";
    const Exhibit exhibit{part.name + " mcc", "MCC", caption, scores};
    const Figure::Axis mcc{"mcc", "MCC (1 is perfect)"};
    const Figure::Axis share{"select_share", "SHAP importance kept (fraction)"};
    return byShare ? Figure{exhibit, Figure::Kind::Lines, share, mcc, "model"}
                   : Figure{exhibit, Figure::Kind::Dots, mcc, {"cell"}};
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
         fmt::format("{}, {}",
                     part.title,
                     results.Info("held_out") == "file"
                         ? "on the test file"
                         : "with the folds' mean MCC and its 95% interval"),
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

/// The five features that do most for each kind of mistake in the main case.
Section
ErrorsSection(const StoredResults& results)
{
    Section section{"Its errors"};
    for (const ResultRow& first :
         results.Rows("SELECT outcome, rows, min(rowid) FROM outcome_features WHERE outcome IN "
                      "('false alarm', 'miss') GROUP BY outcome ORDER BY outcome"))
    {
        const std::string outcome = first.Show("outcome");
        const std::string title = fmt::format("{}: {} rows explained", outcome, first.Show("rows"));
        const Table features =
            results.Query("SELECT feature, mean_shap, mean_abs_shap FROM "
                          "outcome_features WHERE outcome = ? ORDER BY rowid LIMIT 5",
                          {outcome});
        section.Add(Tabulate({"features " + outcome, title, "", features},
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
    section.Say("Sampled SHAP values of dcnn-sa, for some test rows of each outcome and its main "
                "features. A dot is a row, coloured by its value of the feature; grey is text or "
                "missing. Each force plot is of its outcome's first row.");
    const std::vector<std::string> outcomes =
        results.Texts("SELECT outcome FROM explained_rows GROUP BY outcome ORDER BY min(rowid)");
    for (const std::string& outcome : outcomes)
    {
        const Table points = results.Query(
            "SELECT feature, row, shap, quantile AS shade FROM explained_rows JOIN (SELECT "
            "feature, rowid AS place FROM outcome_features WHERE outcome = ?1 ORDER BY rowid "
            "LIMIT ?2) USING (feature) WHERE outcome = ?1 ORDER BY place, row",
            {outcome, std::to_string(MOST_FEATURES)});
        section.Add(
            SummaryPlot({"shap-summary " + outcome, "Summary: " + outcome, "", points}, OUTPUT));
    }
    for (const std::string& outcome : outcomes)
    {
        const ResultRow first = results.First("explained_rows", "outcome = ?", {outcome});
        section.Add(ForcePlot(
            {"shap-force " + outcome,
             fmt::format("Row {}: {}", first.Show("row"), outcome),
             fmt::format("Its {} is {}.", OUTPUT, first.Show("probability", Style::Score)),
             results.Query("SELECT feature || ifnull(' = ' || iif(quantile IS NULL, value, "
                           "printf('%.5g', value)), '') AS feature, shap FROM explained_rows "
                           "WHERE outcome = ? AND row = ?",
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
    for (const ResultRow& best :
         results.Rows("SELECT model, mcc FROM comparison WHERE part = 'models' AND status = 'done' "
                      "ORDER BY model != 'dcnn-sa', mcc DESC LIMIT 3"))
    {
        document.keyFigures.push_back(
            {best.Show("mcc", Style::Score), "MCC of " + best.Show("model")});
    }
    document.keyFigures.push_back({results.InfoCount("rows"), "rows of data"});

    const Facts heldOut{"", {{"Held out", DescribeHoldout(results, results.Info("held_out"))}}};
    document.Add({"The data", {Sentence{DescribeData(results)}, heldOut}});
    for (const Part& part :
         {Part{"models", "Models", "Each learns from the inputs that SHAP selects."},
          {"ablation", "Ablation", "With and without self-attention, and SHAP's selection."},
          {"sweep", "The selection's threshold", "A lower threshold keeps fewer inputs."}})
    {
        document.Add(PartSection(results, part, detail));
    }
    // Results of version 0.1.0 lack this part.
    if (!results.Texts("SELECT cell FROM comparison WHERE part = 'form'").empty())
    {
        document.Add(PartSection(
            results,
            {"form", "The paper's own form", "Its layers and training, without our changes."},
            detail));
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
    document.Add(results.Has("outcome_features") ? ErrorsSection(results) : Section());
    if (detail == Detail::Whole)
    {
        document.Add(results.Has("explained_rows") ? OutcomesSection(results) : Section());
        document.Add({"All scores", {ScoresTable(results, detail)}});
        AddPreparation(results, document);
    }
    return document;
}

} // namespace ns3::wsn::doc
