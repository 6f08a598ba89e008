// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages.h"
#include "results/report/pages/model.h"
#include "results/report/pages/preparation.h"
#include "results/report/pages/scores.h"
#include "results/result-store.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ns3::wsn::report
{
namespace
{

/// Only for false positives is less better.
bool
IsErrorRate(const HeadlineScore& score)
{
    return score.name == "false_positive_rate";
}

std::string
AxisLabel(const HeadlineScore& score)
{
    return fmt::format("{} ({} is perfect)", score.label, IsErrorRate(score) ? 0 : 1);
}

Figure
BaselineFigure(const StoredResults& results, const Headline& headline)
{
    Figure figure{{"models",
                   "Against the baseline",
                   "Over all test rows.",
                   results.Query(fmt::format("SELECT model, {} FROM scores WHERE subset = ? "
                                             "ORDER BY rowid",
                                             headline.lead.name),
                                 {ALL_ROWS})},
                  Figure::Kind::Bars,
                  {headline.lead.name, AxisLabel(headline.lead), {1}},
                  {"model"}};
    if (const std::optional<double> baseline = headline.lead.baseline)
    {
        figure.mark = {*baseline, "always " + headline.scores.Show("baseline_class")};
    }
    return figure;
}

void
AddFolds(const StoredResults& results, const Headline& headline, Section& section)
{
    const Table folds = results.Query(
        "SELECT model, folds, mean, std, low, high FROM spread WHERE score = ? ORDER BY rowid",
        {headline.lead.name});
    Figure figure{{"models-by-fold", "From fold to fold", FOLD_INTERVAL_CAPTION, folds},
                  Figure::Kind::Dots,
                  {"mean", AxisLabel(headline.lead)},
                  {"model"}};
    figure.low = "low";
    figure.high = "high";
    section.Add(std::move(figure));
    section.Add(Grid{{"folds", "The folds' " + headline.lead.label, FOLD_INTERVAL_CAPTION, folds},
                     {{"Model"},
                      {"Folds"},
                      {"Mean", Style::Score},
                      {"SD", Style::Score},
                      {"From", Style::Score},
                      {"To", Style::Score}}});
}

/// Those that share the best score, in the job's order.
std::vector<std::string>
Leaders(const StoredResults& results)
{
    const Headline any(results, results.First("scores", "subset = ?", {ALL_ROWS}).Show("model"));
    return results.Texts(fmt::format("SELECT model FROM scores WHERE subset = ?1 AND {0} = (SELECT "
                                     "{1}({0}) FROM scores WHERE subset = ?1) ORDER BY rowid",
                                     any.lead.name,
                                     IsErrorRate(any.lead) ? "min" : "max"),
                         {ALL_ROWS});
}

std::vector<KeyFigure>
KeyFigures(const Headline& headline)
{
    const Row& scores = headline.scores;
    const KeyFigure rows{scores.Show("rows", Style::Count), "test rows"};
    if (!headline.lead.baseline)
    {
        return {headline.AsKeyFigure(), rows};
    }
    return {headline.AsKeyFigure(),
            headline.lead.name == "mcc"
                ? KeyFigure{scores.Show("macro_f1", Style::Score), "macro-F1"}
                : KeyFigure{scores.Show("mcc", Style::Score), "MCC"},
            {scores.Show("accuracy", Style::Score),
             "accuracy; the baseline's is " + scores.Show("baseline_accuracy", Style::Score)},
            rows};
}

} // namespace

Document
EvaluatePage(const StoredResults& results)
{
    const std::vector<std::string> models = ScoredModels(results);
    const std::vector<std::string> leaders = Leaders(results);
    const Headline headline(results, leaders.front());
    const std::string heldOut = results.Info("held_out");
    const std::string best = IsErrorRate(headline.lead) ? "best" : "highest";
    Document document{
        "An evaluation on " + results.Info("name"),
        fmt::format("{}, {} {} {}.",
                    heldOut == "file" ? "On the test file" : "With " + heldOut + " held out",
                    fmt::join(leaders, " and "),
                    leaders.size() > 1  ? "tied for the " + best + " score, with"
                    : models.size() > 1 ? "scored " + best + ", with"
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
