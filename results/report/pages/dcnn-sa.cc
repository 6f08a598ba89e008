// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages.h"
#include "results/report/pages/model.h"
#include "results/report/pages/preparation.h"
#include "results/report/pages/scores.h"
#include "results/report/pages/shapley.h"
#include "results/result-store.h"

#include <fmt/format.h>

namespace ns3::wsn::report
{
namespace
{

constexpr const char* MCC_LABEL = "MCC (1 is perfect)";

/// One of the paper's comparisons.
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
PartSection(const StoredResults& results, const Part& part)
{
    results.RequireRow("comparison", "part = ?", {part.name});
    Section section{part.title};
    section.Say(part.summary);
    section.Add(PartFigure(results, part));
    section.Add(Grid{{part.name,
                      "Beside the paper",
                      "The first MCC is pooled over all test rows. Inputs are a mean over the "
                      "folds. Published scores are on the paper's own split.",
                      results.Query("SELECT cell, nullif(status, 'done') AS status, inputs, mcc, "
                                    "mean_mcc, low, high, published_mcc FROM comparison WHERE "
                                    "part = ? ORDER BY rowid",
                                    {part.name})},
                     {{"Model and inputs"},
                      {"Status"},
                      {"Inputs", Style::Measure},
                      {"MCC", Style::Score},
                      {"Mean of folds", Style::Score},
                      {"From", Style::Score},
                      {"To", Style::Score},
                      {"Published", Style::Score}}});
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
        const Row first = results.First("explained_rows", "outcome = ?", {outcome});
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
DcnnSaPage(const StoredResults& results)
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

    for (const Part& part :
         {Part{"models", "Models", "Each learns from the inputs that SHAP selects."},
          {"ablation", "Ablation", "With and without self-attention, and SHAP's selection."},
          {"sweep", "The selection's threshold", "A lower threshold keeps fewer inputs."}})
    {
        document.Add(PartSection(results, part));
    }
    Section scores{"All scores"};
    scores.Add(ScoresGrid(results));
    scores.Add(PairedTestsGrid(results));
    document.Add(std::move(scores));
    for (const std::string& cell : results.Texts("SELECT cell FROM comparison WHERE part = "
                                                 "'models' AND status = 'done' ORDER BY rowid"))
    {
        document.Add(ModelSection(results, cell, ALL_ROWS));
    }
    document.Add(OutcomesSection(results));
    AddPreparation(results, document);
    return document;
}

} // namespace ns3::wsn::report
