// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/names.h"
#include "results/report/pages/model.h"
#include "results/report/pages/parts.h"
#include "results/run-figures.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace ns3::wsn::doc
{
namespace
{

/// Whether the job ran all the arms of a comparison.
bool
HasArms(const StoredResults& results)
{
    return results.Has("comparison") || results.Has("comparison_rounds");
}

/// A line for each topic, with the figures that the run has.
Facts
DescribeFigures(const StoredResults& results, const ResultRow& run)
{
    const NamedFigures values = run.Figures();
    std::map<RunFigure::Topic, std::vector<std::string>> phrases;
    for (const RunFigure& figure : RunFiguresByTopic(RunFigure::Prominence::Shown))
    {
        if (const std::optional<double> value = FindFigure(values, figure.name);
            value && *figure.phrase != '\0')
        {
            phrases[figure.topic].push_back(fmt::format(
                fmt::runtime(figure.phrase),
                Show(*value, figure.GetStyle()),
                fmt::arg("attackers", run.Show("attackers", Style::Count)),
                fmt::arg("honest",
                         Show(run.Number("nodes") - run.Number("attackers"), Style::Count))));
        }
    }
    if (results.InfoOrEmpty(DEFENCE_KEY).empty())
    {
        phrases.erase(RunFigure::Topic::Defence);
    }
    else if (results.Info(DEFENCE_KEY) == REPORTS_ONLY)
    {
        std::vector<std::string>& defence = phrases[RunFigure::Topic::Defence];
        defence.resize(1); // its energy
        defence.emplace_back("the blacklist was switched off");
    }
    Facts facts;
    for (const auto& [topic, own] : phrases)
    {
        facts.Add(NameOf(topic), fmt::to_string(fmt::join(own, "; ")));
    }
    return facts;
}

Section
RunSummarySection(const StoredResults& results, const ResultRow& run)
{
    Section section{"Summary"};
    section.Say(fmt::format("Simulated {} sensors, {} of them attackers, for {} rounds with seed "
                            "{}: {} frames, {} records.",
                            run.Show("nodes", Style::Count),
                            run.Show("attackers", Style::Count),
                            run.Show("rounds", Style::Count),
                            results.Info("seed"),
                            run.Show("frames_sent", Style::Count),
                            run.Show("records", Style::Count)));
    section.Add(DescribeFigures(results, run));
    section.Add(Tabulate(
        {"fates",
         fmt::format("What became of {} honest readings",
                     Show(results.Count("SELECT sum(readings) FROM fates"), Style::Count)),
         "'Dropped' is by a head or relay that chose not to forward; 'pending' is on the way at "
         "the end.",
         results.Query("SELECT replace(replace(fate, 'lost_', 'lost: '), '_', ' ') AS fate, "
                       "readings, share FROM fates WHERE readings > 0 ORDER BY readings DESC")},
        {{"Fate"}, {"Readings", Style::Count}, {"Share", Style::Percent}}));
    section.Add(LabelsTable(results));
    return section;
}

/// Such as "rounds 121 to 260, reported counters".
std::string
DescribeLiveRounds(const StoredResults& results, const std::string& model)
{
    const ResultRow first =
        results.First("verdicts", "model = ? AND subset = ?", {model, ALL_ROWS});
    return fmt::format("rounds {} to {}, {} counters",
                       first.Show("round"),
                       results.First("runs").Show("rounds"),
                       results.InfoOrEmpty(VIEW_KEY));
}

/// The brief shows one detector in full, and several only side by side.
void
AddDetection(const StoredResults& results,
             const std::string& detector,
             Detail detail,
             Document& document)
{
    const bool whole = detail == Detail::Whole;
    const std::size_t models = results.Count("SELECT count(DISTINCT model) FROM scores");
    if (models > 1 || (models == 1 && whole))
    {
        Section section{"Detection"};
        if (!detector.empty())
        {
            section.Say(fmt::format("'{}' is the running network: {}.",
                                    ALL_ROWS,
                                    DescribeLiveRounds(results, detector)));
        }
        if (results.Count("SELECT count(*) FROM scores WHERE subset = ?", {UNSEEN_ATTACKERS}) > 0)
        {
            section.Say("'Unseen attackers' leaves out the nodes that attacked during the warm-up, "
                        "which a detector might know by heart.");
        }
        section.Add(ScoresTable(results, detail));
        document.Add(std::move(section));
    }
    if (models > 1 && !whole)
    {
        return;
    }
    for (const ResultRow& test : results.Rows("SELECT model, subset FROM scores ORDER BY rowid"))
    {
        const std::string model = test.Show("model");
        const std::string subset = test.Show("subset");
        if (subset != UNSEEN_ATTACKERS)
        {
            const std::string tested = subset == ALL_ROWS ? DescribeLiveRounds(results, model) : "";
            document.Add(ModelSection(results, model, subset, detail, tested));
        }
        else
        {
            // It is stored after the same model's scores on the running network.
            document.sections.back().Say("Without the attackers that it saw in the warm-up: " +
                                         Headline(results, model, subset).WithAccuracy());
        }
    }
}

std::string
Counted(const ResultRow& row, const char* column, const char* noun)
{
    return fmt::format("{} {}{}",
                       row.Number(column) == 0 ? "no" : row.Show(column, Style::Count),
                       noun,
                       row.Number(column) == 1 ? "" : "s");
}

std::string
DescribeWronged(const ResultRow& run)
{
    return Counted(run, "honest_nodes_isolated", "honest sensor") +
           (run.Number("victims_isolated") > 0
                ? " (" + run.Show("victims_isolated", Style::Count) + " with a stolen identity)"
                : "");
}

/// A share of readings says nothing of those that dead sensors never took.
std::string
DescribeShorterLife(const StoredResults& results)
{
    const auto sum = [&](const char* column, const char* arm) {
        return results.Count(
            fmt::format("SELECT total({}) FROM comparison_rounds WHERE arm = ?", column),
            {arm});
    };
    return sum("sensed", "defended") >= 0.99 * sum("sensed", "attacked")
               ? ""
               : fmt::format(" Honest sensors died sooner with it: {} readings arrived in all, "
                             "against {} without it.",
                             Show(sum("delivered", "defended"), Style::Count),
                             Show(sum("delivered", "attacked"), Style::Count));
}

/// Of a run in which some sensor died.
std::string
DescribeDeaths(const ResultRow& run)
{
    const auto round = [&](const char* figure) { return run.Show(figure, Style::Count); };
    const std::string first = "The first sensor died in round " + round("first_death_round");
    const bool halved = !std::isnan(run.Number("half_death_round"));
    const std::string half =
        halved ? ", half were dead in round " + round("half_death_round") + "," : ",";
    return first + half +
           (std::isnan(run.Number("last_death_round"))
                ? fmt::format(" and {} of {} outlived the run's {}.",
                              round("alive"),
                              round("nodes"),
                              Counted(run, "rounds", "round"))
                : " and the last died in round " + round("last_death_round") + ".");
}

std::string
Answer(const StoredResults& results, const ResultRow& run, const std::string& detector)
{
    if (std::isnan(run.Number("delivery_ratio")))
    {
        return "No honest sensor took a reading.";
    }
    if (HasArms(results))
    {
        const auto delivery = [&](const char* arm) {
            return results.First("comparison", "arm = ?", {arm})
                .Show("delivery_ratio", Style::Percent);
        };
        return fmt::format("Delivery was {} without the attack, {} under it, and {} with the "
                           "defence, which blacklisted {} and {}.{}",
                           delivery("clean"),
                           delivery("attacked"),
                           delivery("defended"),
                           run.Number("attackers") == 0
                               ? "no attackers"
                               : run.Show("attackers_isolated", Style::Count) + " of " +
                                     Counted(run, "attackers", "attacker"),
                           DescribeWronged(run),
                           DescribeShorterLife(results));
    }
    const std::string delivery = fmt::format("With {} among {}, {} of honest readings arrived",
                                             Counted(run, "attackers", "attacker"),
                                             Counted(run, "nodes", "sensor"),
                                             run.Show("delivery_ratio", Style::Percent));
    if (!detector.empty())
    {
        return fmt::format("{}, and {} reached {}.",
                           delivery,
                           detector,
                           Headline(results, detector).Describe());
    }
    return std::isnan(run.Number("first_death_round"))
               ? fmt::format("{}, and no sensor died in {}.",
                             delivery,
                             Counted(run, "rounds", "round"))
               : fmt::format("{} {}.", DescribeDeaths(run), delivery);
}

std::vector<KeyFigure>
KeyFigures(const StoredResults& results, const ResultRow& run, const std::string& detector)
{
    std::vector<KeyFigure> figures{
        {run.Show("delivery_ratio", Style::Percent), "of honest readings delivered"},
        {run.Show("alive", Style::Count) + " of " + run.Show("nodes", Style::Count),
         "sensors alive after " + Counted(run, "rounds", "round")},
        {run.Show("energy_spent_j", Style::Measure) + " J", "spent by all sensors"}};
    for (const char* name : {"last_death_round", "half_death_round", "first_death_round"})
    {
        if (detector.empty() && !std::isnan(run.Number(name)))
        {
            figures.insert(
                figures.begin(),
                {run.Show(name, Style::Count), "round: " + Lower(FindRunFigure(name)->title)});
        }
    }
    if (!detector.empty())
    {
        const Headline headline(results, detector);
        figures.push_back(headline.AsKeyFigure());
        headline.AddHonestHeads(figures);
    }
    if (results.Count("SELECT count(*) FROM bans") > 0)
    {
        figures.push_back({run.Show("attackers_isolated", Style::Count) + " of " +
                               run.Show("attackers", Style::Count),
                           "attackers blacklisted, and " + DescribeWronged(run)});
        if (run.Number("harmful_attackers") < run.Number("attackers"))
        {
            figures.push_back({run.Show("harmful_attackers_isolated", Style::Count) + " of " +
                                   run.Show("harmful_attackers", Style::Count),
                               "attackers that did harm in the judged rounds were blacklisted"});
        }
    }
    return figures;
}

} // namespace

std::size_t
StrideFor(std::size_t count, std::size_t most)
{
    return std::max<std::size_t>(1, (count + most - 1) / most);
}

Tabular
LabelsTable(const StoredResults& results)
{
    const char* query = "SELECT label, records FROM labels ORDER BY rowid";
    return Tabulate(
        {"labels", "Records", "", results.Has("labels") ? results.Query(query) : Table()},
        {{"Label"}, {"Rows", Style::Count}});
}

Document
ComposeRun(const StoredResults& results, Detail detail)
{
    const ResultRow run = results.First("runs");
    if (detail == Detail::Whole)
    {
        results.RequireRow("stations");
        results.RequireNumbered("rounds", "round", 1, run.Number("rounds"));
        results.RequireNumbered("nodes", "node", 0, run.Number("nodes"));
        results.RequireKnown("bans", "node", "nodes");
    }

    // The first that judged the running network.
    const std::vector<std::string> detectors = ScoredModels(results);
    const std::string detector = detectors.empty() ? "" : detectors.front();
    Document document{
        fmt::format("A run of {}, with seed {}", results.Info("name"), results.Info("seed")),
        Answer(results, run, detector),
        KeyFigures(results, run, detector)};
    if (detail == Detail::Whole)
    {
        document.Add(FieldSection(results, detector));
    }
    document.Add(RunSummarySection(results, run));
    document.Add(HasArms(results) ? ComparisonSection(results, detail) : Section());
    if (detail == Detail::Whole)
    {
        document.Add(ThresholdSection(results));
        document.Add(TimeSection(results));
        document.Add(LossSection(results));
    }
    AddDetection(results, detector, detail, document);
    if (detail == Detail::Whole)
    {
        document.Add(SensorsSection(results));
    }
    return document;
}

} // namespace ns3::wsn::doc
