// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages.h"
#include "results/report/pages/detection.h"

#include "ns3/wsn-result-store.h"

#include <fmt/format.h>

namespace ns3::wsn::report
{
namespace
{

Figure
BaselineFigure(const StoredResults& results, const Headline& headline, const Row& best)
{
    Figure figure{{"models",
                   "Against the baseline",
                   "Over all test rows.",
                   results.Query(fmt::format("SELECT model, {} FROM scores WHERE subset = ? "
                                             "ORDER BY rowid",
                                             headline.column),
                                 {ALL_ROWS})},
                  Figure::Kind::Bars,
                  {headline.column, headline.label + " (1 is perfect)", {1}},
                  {"model"}};
    figure.mark = {headline.Baseline(best), "always " + best.Show("baseline_class")};
    return figure;
}

void
AddFolds(const StoredResults& results, const Headline& headline, Section& section)
{
    const bool intervals = results.Has("spread", "low");
    const Table folds = results.Query(
        fmt::format("SELECT model, folds, mean, std, {} FROM spread WHERE score = ? ORDER BY rowid",
                    intervals ? "low, high" : "min AS low, max AS high"),
        {headline.column});
    const std::string caption =
        intervals ? "The mean over the folds, with Student's 95% interval. Folds share training "
                    "rows, so it tends to be too narrow."
                  : "The mean over the folds, with the least and the greatest.";
    Figure figure{{"models-by-fold", "From fold to fold", caption, folds},
                  Figure::Kind::Dots,
                  {"mean", headline.label + " (1 is perfect)"},
                  {"model"}};
    figure.low = "low";
    figure.high = "high";
    section.Add(std::move(figure));
    section.Add(Grid{{"folds", "The folds' " + headline.label, caption, folds},
                     {{"Model"},
                      {"Folds"},
                      {"Mean", Style::Score},
                      {"SD", Style::Score},
                      {"From", Style::Score},
                      {"To", Style::Score}}});
}

} // namespace

Document
EvaluatePage(const StoredResults& results)
{
    const std::vector<std::string> models =
        results.Texts("SELECT model FROM scores WHERE subset = ? ORDER BY rowid", {ALL_ROWS});
    const Headline headline(results, models.at(0), ALL_ROWS);
    const Row best =
        results.First(fmt::format("SELECT * FROM scores WHERE subset = ? ORDER BY {} DESC, rowid",
                                  headline.column),
                      {ALL_ROWS});
    const std::string heldOut = results.Info("held_out");
    const std::string name = results.Info("name");
    Document document{
        "An evaluation" + (name.empty() ? "" : " on " + name),
        fmt::format("{}, {} {} {}.",
                    heldOut == "file" ? "On the test file" : "With " + heldOut + " held out",
                    best.Show("model"),
                    models.size() > 1 ? "scored highest, with" : "reached",
                    headline.Describe(best)),
        {{best.Show("macro_f1", Style::Score), "macro-F1 of " + best.Show("model")},
         {best.Show("mcc", Style::Score), "MCC"},
         {best.Show("accuracy", Style::Score),
          "accuracy; the baseline's is " + best.Show("baseline_accuracy", Style::Score)},
         {best.Show("rows", Style::Count), "test rows"}}};

    Section section{"Models"};
    section.Add(BaselineFigure(results, headline, best));
    AddFolds(results, headline, section);
    section.Add(ScoresGrid(results));
    section.Add(PairedTestsGrid(results));
    document.Add(std::move(section));
    for (const std::string& model : models)
    {
        document.Add(ModelSection(results, model, ALL_ROWS, model));
    }
    document.Add(ClassCountsSection(results));
    document.Add(SelectionSection(results));
    document.Add(TuningSection(results));
    return document;
}

} // namespace ns3::wsn::report
