// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages/model.h"
#include "results/report/pages/parts.h"

#include <fmt/format.h>

namespace ns3::wsn::doc
{
namespace
{

Section
ClassCountsSection(const StoredResults& results)
{
    const Table firstFold = results.Query(fmt::format(R"(
WITH shown AS (
  SELECT rowid AS place, * FROM class_counts WHERE fold = 1 ORDER BY training_rows DESC LIMIT {})
SELECT stage, class, rows FROM (
  SELECT place, 'before' AS stage, class, training_rows AS rows FROM shown UNION ALL
  SELECT place, 'after', class, resampled_rows FROM shown)
ORDER BY stage DESC, place)",
                                                      MOST_PLOTTED_CLASSES));
    const bool thinned =
        results.Count("SELECT count(*) FROM class_counts WHERE fold = 1") > MOST_PLOTTED_CLASSES;
    const std::string caption =
        fmt::format("In the first fold.{}", thinned ? " Thinned to the largest classes." : "");
    const Table counts = results.Query("SELECT fold, class, training_rows, resampled_rows, "
                                       "test_rows FROM class_counts ORDER BY rowid");
    return {
        "Classes",
        {Figure{{"resampling", "Training rows before and after resampling", caption, firstFold},
                Figure::Kind::Bars,
                {"rows", "Rows"},
                {"class"},
                "stage"},
         Tabulate({"class-counts", "Rows of each class", "Test rows are never resampled.", counts},
                  {{"Fold"},
                   {"Class"},
                   {"Training", Style::Count},
                   {"After resampling", Style::Count},
                   {"Test", Style::Count}})}};
}

Section
SelectionSection(const StoredResults& results)
{
    return {
        "Selected inputs",
        {Figure{{"inputs-ranked",
                 "The inputs that matter most",
                 "To the ranking model, as means over the folds.",
                 results.Query("SELECT input, share FROM input_importance ORDER BY rowid LIMIT ?",
                               {std::to_string(MOST_RANKED)})},
                Figure::Kind::Bars,
                {"share", "Share of mean |SHAP| (fraction)"},
                {"input"}},
         Tabulate({"inputs",
                   "Those that any fold kept",
                   "Each fold selects from its own training rows.",
                   results.Query("SELECT input, mean_abs_shap, share, folds_kept FROM "
                                 "input_importance WHERE folds_kept > 0 ORDER BY rowid")},
                  {{"Input"},
                   {"Mean |SHAP|", Style::Score},
                   {"Share", Style::Percent},
                   {"Folds that kept it"}})}};
}

} // namespace

void
AddPreparation(const StoredResults& results, Document& document)
{
    document.Add(results.Has("class_counts") ? ClassCountsSection(results) : Section());
    document.Add(results.Has("input_importance") ? SelectionSection(results) : Section());
    const Table chosen = results.Query(
        "SELECT model, fold, params, mean_mcc FROM tuning WHERE chosen ORDER BY rowid");
    const char* caption = "Each fold chose its own, in folds of its training rows.";
    document.Add({"Tuning",
                  {Tabulate({"tuning", "The chosen settings", caption, chosen},
                            {{"Model"}, {"Fold"}, {"Settings"}, {"Inner MCC", Style::Score}})}});
}

} // namespace ns3::wsn::doc
