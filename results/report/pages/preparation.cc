// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages/preparation.h"

#include "results/report/pages/model.h"
#include "results/report/pages/shapley.h"

#include <fmt/format.h>

namespace ns3::wsn::doc
{
namespace
{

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
        MOST_PLOTTED_CLASSES);
    const bool thinned =
        results.Count("SELECT count(*) FROM class_counts WHERE fold = 1") > MOST_PLOTTED_CLASSES;
    Figure figure{
        {"resampling",
         "Training rows before and after resampling",
         fmt::format("In the first fold.{}", thinned ? " Thinned to the largest classes." : ""),
         results.Query(
             fmt::format("SELECT stage, class, rows FROM (SELECT place, 'before' AS stage, class, "
                         "training_rows AS rows FROM {0} UNION ALL SELECT place, 'after', class, "
                         "resampled_rows FROM {0}) ORDER BY stage DESC, place",
                         firstFold))},
        Figure::Kind::Bars,
        {"rows", "Rows"},
        {"class"}};
    figure.series = "stage";
    section.Add(std::move(figure));
    section.Add(
        Tabulate({"class-counts",
                  "Rows of each class",
                  "Test rows are never resampled.",
                  results.Query("SELECT fold, class, training_rows, resampled_rows, test_rows "
                                "FROM class_counts ORDER BY rowid")},
                 {{"Fold"},
                  {"Class"},
                  {"Training", Style::Count},
                  {"After resampling", Style::Count},
                  {"Test", Style::Count}}));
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
                       Figure::Kind::Bars,
                       {"share", "Share of mean |SHAP| (fraction)"},
                       {"input"}});
    section.Add(Tabulate({"inputs",
                          "Those that any fold kept",
                          "Each fold selects from its own training rows.",
                          results.Query("SELECT input, mean_abs_shap, share, folds_kept FROM "
                                        "input_importance WHERE folds_kept > 0 ORDER BY rowid")},
                         {{"Input"},
                          {"Mean |SHAP|", Style::Score},
                          {"Share", Style::Percent},
                          {"Folds that kept it"}}));
    return section;
}

Section
TuningSection(const StoredResults& results)
{
    Section section{"Tuning"};
    section.Add(Tabulate({"tuning",
                          "The chosen settings",
                          "Each fold chose its own, in folds of its training rows.",
                          results.Query("SELECT model, fold, params, mean_mcc FROM tuning WHERE "
                                        "chosen ORDER BY rowid")},
                         {{"Model"}, {"Fold"}, {"Settings"}, {"Inner MCC", Style::Score}}));
    return section;
}

} // namespace

void
AddPreparation(const StoredResults& results, Document& document)
{
    document.Add(ClassCountsSection(results));
    document.Add(SelectionSection(results));
    document.Add(TuningSection(results));
}

} // namespace ns3::wsn::doc
