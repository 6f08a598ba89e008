// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages/model.h"
#include "results/report/pages/parts.h"

#include "ns3/wsn-pipeline-options.h"
#include "ns3/wsn-records.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace ns3::wsn::doc
{
namespace
{

/// Only for false positives is less better.
bool
IsErrorRate(const HeadlineScore& score)
{
    return score.name == "false_positive_rate";
}

/// The models against the baseline, from fold to fold, and with all their scores.
Section
ModelsSection(const StoredResults& results, const Headline& headline)
{
    const HeadlineScore& lead = headline.lead;
    const std::string label =
        fmt::format("{} ({} is perfect)", lead.label, IsErrorRate(lead) ? 0 : 1);
    const Table pooled = results.Query(
        fmt::format("SELECT model, {} FROM scores WHERE subset = ? ORDER BY rowid", lead.name),
        {ALL_ROWS});
    Figure bars{{"models", "Against the baseline", "Over all test rows.", pooled},
                Figure::Kind::Bars,
                {lead.name, label, {1}},
                {"model"}};
    if (lead.baseline)
    {
        bars.mark = {*lead.baseline, "always " + headline.scores.Show("baseline_class")};
    }
    const Table folds = results.Query(
        "SELECT model, folds, mean, std, low, high FROM spread WHERE score = ? ORDER BY rowid",
        {lead.name});
    return {"Models",
            {bars,
             Figure{{"honest-heads",
                     "False alarms on honest heads",
                     "Most attackers are heads, and the many members hide these mistakes in the "
                     "other scores.",
                     results.Query(
                         "SELECT model, honest_head_false_alarm_rate FROM scores WHERE subset = ? "
                         "AND honest_head_false_alarm_rate IS NOT NULL ORDER BY rowid",
                         {ALL_ROWS})},
                    Figure::Kind::Bars,
                    {"honest_head_false_alarm_rate", "Share of their turns accused (0 is perfect)"},
                    {"model"}},
             Figure{{"models-by-fold", "From fold to fold", FOLD_INTERVAL_CAPTION, folds},
                    Figure::Kind::Dots,
                    {"mean", label},
                    {"model"}},
             Tabulate({"folds", "The folds' " + lead.label, FOLD_INTERVAL_CAPTION, folds},
                      {{"Model"},
                       {"Folds"},
                       {"Mean", Style::Score},
                       {"SD", Style::Score},
                       {"From", Style::Score},
                       {"To", Style::Score}}),
             ScoresTable(results, Detail::Whole)}};
}

Section
UnseenSection(const StoredResults& results)
{
    return {"Attacks that were not in training",
            {Tabulate({"unseen",
                       "Each attack, with a model that was trained without it",
                       "A row is flagged if it is given any class but normal.",
                       results.Query("SELECT model, class, rows, recall, false_positive_rate, "
                                     "honest_head_false_alarm_rate FROM unseen ORDER BY rowid")},
                      {{"Model"},
                       {"Attack"},
                       {"Rows", Style::Count},
                       {"Flagged", Style::Percent},
                       {"False-positive rate", Style::Percent},
                       {"Honest heads accused", Style::Percent}})}};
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

/// Whether the one leader's lead over the next best model could be chance; empty if that is
/// unknown.
std::string
DescribeLead(const StoredResults& results, const std::string& leader, const HeadlineScore& score)
{
    const std::vector<std::string> next =
        results.Texts(fmt::format("SELECT model FROM scores WHERE subset = ? AND model != ? ORDER "
                                  "BY {0} IS NULL, {0} {1} LIMIT 1",
                                  score.name,
                                  IsErrorRate(score) ? "" : "DESC"),
                      {ALL_ROWS, leader});
    if (next.empty())
    {
        return "";
    }
    // Each query gives the ends of an interval of the leader's score less the other's.
    const bool paired = results.Has("paired_tests");
    const std::vector<ResultRow> found =
        paired ? results.Rows("SELECT iif(model = ?1, low, -high) AS low, iif(model = ?1, high, "
                              "-low) AS high FROM paired_tests WHERE model IN (?1, ?2) AND other "
                              "IN (?1, ?2) AND low IS NOT NULL",
                              {leader, next[0]})
        : results.Has("intervals")
            ? results.Rows("SELECT a.low - b.high AS low, a.high - b.low AS high FROM intervals a "
                           "JOIN intervals b USING (subset, score) WHERE a.model = ? AND b.model = "
                           "? AND subset = ? AND score = ? AND a.low + b.low IS NOT NULL",
                           {leader, next[0], ALL_ROWS, score.name})
            : std::vector<ResultRow>();
    if (found.empty())
    {
        return "";
    }
    const bool real = IsErrorRate(score) ? found[0].Number("high") < 0 : found[0].Number("low") > 0;
    if (!paired)
    {
        return fmt::format(" Its lead over {} {}.",
                           next[0],
                           real ? "is real, since their 95% intervals do not overlap"
                                : "may be chance, since their 95% intervals overlap");
    }
    const bool fewFolds = results.Count("SELECT total(too_few_folds) FROM paired_tests") > 0;
    return fmt::format(
        " Its lead over {} {} the 95% interval of their difference over the folds {} zero{}.",
        next[0],
        real ? "is real, in that" : "may be chance, since",
        real ? "excludes" : "includes",
        real && fewFolds ? "; the rank test would need more folds to confirm it" : "");
}

/// Those that the job did not leave at their defaults.
std::string
DescribeOptions(const StoredResults& results)
{
    std::vector<std::string> changed;
    for (const PipelineOption& option : ListPipelineOptions())
    {
        if (const std::string value = results.InfoOrEmpty(option.key);
            !value.empty() && value != option.Format({}))
        {
            changed.push_back(option.key + "=" + value);
        }
    }
    return fmt::to_string(fmt::join(changed, " "));
}

Section
DataSection(const StoredResults& results)
{
    Facts facts;
    if (const std::string verdicts = results.InfoOrEmpty("verdicts"); !verdicts.empty())
    {
        facts.Add("Verdicts", verdicts);
        facts.Add("View", results.InfoOrEmpty(VIEW_KEY));
        return {"The data", {Sentence{DescribeData(results)}, facts}};
    }
    facts.Add("Held out", DescribeHoldout(results, results.Info("held_out")));
    facts.Add("Resampling of the training rows", results.InfoOrEmpty("resample"));
    facts.Add("Options", DescribeOptions(results));
    facts.Add("View", results.InfoOrEmpty(VIEW_KEY));
    const std::size_t features = results.Count("SELECT count(*) FROM features");
    return {"The data",
            {Sentence{fmt::format("{}, {} features", DescribeData(results), features)}, facts}};
}

std::vector<KeyFigure>
KeyFigures(const Headline& headline)
{
    const ResultRow& scores = headline.scores;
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
ComposeEvaluation(const StoredResults& results, Detail detail)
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

    document.answer +=
        leaders.size() == 1 ? DescribeLead(results, leaders.front(), headline.lead) : "";
    headline.AddHonestHeads(document.keyFigures);

    document.Add(DataSection(results));
    if (detail == Detail::Whole)
    {
        document.Add(ModelsSection(results, headline));
    }
    for (const std::string& model : models)
    {
        document.Add(ModelSection(results, model, ALL_ROWS, detail));
    }
    document.Add(TracksSection(results));
    document.Add(results.Has("unseen") ? UnseenSection(results) : Section());
    document.Add(PairedTestsSection(results, detail));
    if (detail == Detail::Whole)
    {
        AddPreparation(results, document);
    }
    return document;
}

} // namespace ns3::wsn::doc
