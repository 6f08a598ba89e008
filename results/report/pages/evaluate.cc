// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages.h"
#include "results/report/pages/model.h"
#include "results/report/pages/preparation.h"
#include "results/report/pages/scores.h"

#include "ns3/wsn-result-store.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ns3::wsn::report
{
namespace
{

Figure
BaselineFigure(const StoredResults& results, const Headline& headline)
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
    figure.mark = {headline.Baseline(), "always " + headline.scores.Show("baseline_class")};
    return figure;
}

void
AddFolds(const StoredResults& results, const Headline& headline, Section& section)
{
    const Table folds = results.Query(
        "SELECT model, folds, mean, std, low, high FROM spread WHERE score = ? ORDER BY rowid",
        {headline.column});
    Figure figure{{"models-by-fold", "From fold to fold", FOLD_INTERVAL_CAPTION, folds},
                  Figure::Kind::Dots,
                  {"mean", headline.label + " (1 is perfect)"},
                  {"model"}};
    figure.low = "low";
    figure.high = "high";
    section.Add(std::move(figure));
    section.Add(Grid{{"folds", "The folds' " + headline.label, FOLD_INTERVAL_CAPTION, folds},
                     {{"Model"},
                      {"Folds"},
                      {"Mean", Style::Score},
                      {"SD", Style::Score},
                      {"From", Style::Score},
                      {"To", Style::Score}}});
}

/// Those that share the highest score, in the job's order.
std::vector<std::string>
Leaders(const StoredResults& results)
{
    const Headline any(results, results.First("scores", "subset = ?", {ALL_ROWS}).Show("model"));
    return results.Texts(fmt::format("SELECT model FROM scores WHERE subset = ?1 AND {0} = (SELECT "
                                     "max({0}) FROM scores WHERE subset = ?1) ORDER BY rowid",
                                     any.column),
                         {ALL_ROWS});
}

std::vector<KeyFigure>
KeyFigures(const Headline& headline)
{
    const Row& scores = headline.scores;
    return {headline.AsKeyFigure(),
            headline.column == "mcc" ? KeyFigure{scores.Show("macro_f1", Style::Score), "macro-F1"}
                                     : KeyFigure{scores.Show("mcc", Style::Score), "MCC"},
            {scores.Show("accuracy", Style::Score),
             "accuracy; the baseline's is " + scores.Show("baseline_accuracy", Style::Score)},
            {scores.Show("rows", Style::Count), "test rows"}};
}

} // namespace

Document
EvaluatePage(const StoredResults& results)
{
    const std::vector<std::string> models = ScoredModels(results);
    const std::vector<std::string> leaders = Leaders(results);
    const Headline headline(results, leaders.front());
    const std::string heldOut = results.Info("held_out");
    Document document{
        "An evaluation on " + results.Info("name"),
        fmt::format("{}, {} {} {}.",
                    heldOut == "file" ? "On the test file" : "With " + heldOut + " held out",
                    fmt::join(leaders, " and "),
                    leaders.size() > 1  ? "tied for the highest score, with"
                    : models.size() > 1 ? "scored highest, with"
                                        : "reached",
                    headline.Describe()),
        KeyFigures(headline)};

    Section section{"Models"};
    section.Add(BaselineFigure(results, headline));
    AddFolds(results, headline, section);
    section.Add(ScoresGrid(results));
    section.Add(PairedTestsGrid(results));
    document.Add(std::move(section));
    for (const std::string& model : models)
    {
        document.Add(ModelSection(results, model, ALL_ROWS));
    }
    AddPreparation(results, document);
    return document;
}

} // namespace ns3::wsn::report
