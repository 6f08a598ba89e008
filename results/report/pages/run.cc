// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages/run.h"

#include "results/report/pages.h"
#include "results/report/pages/model.h"
#include "results/report/pages/scores.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ns3::wsn::report
{
namespace
{

void
AddDetection(const StoredResults& results, Document& document)
{
    const Table tests = results.Query(
        "SELECT model, subset FROM scores WHERE subset != 'unseen attackers' ORDER BY rowid");
    if (tests.Rows() == 0)
    {
        return;
    }
    Section section{"Detection"};
    if (results.Count("SELECT count(*) FROM scores") > tests.Rows())
    {
        section.Say("'Unseen attackers' leaves out the nodes that attacked during the warm-up, "
                    "which a detector might know by heart.");
    }
    section.Add(ScoresGrid(results));
    document.Add(std::move(section));
    for (std::size_t row = 0; row < tests.Rows(); ++row)
    {
        document.Add(
            ModelSection(results, Show(tests.Get("model"), row), Show(tests.Get("subset"), row)));
    }
}

std::string
Counted(const Row& row, const char* column, const char* noun)
{
    return fmt::format("{} {}{}",
                       row.Number(column) == 0 ? "no" : row.Show(column, Style::Count),
                       noun,
                       row.Number(column) == 1 ? "" : "s");
}

std::string
Answer(const StoredResults& results, const Row& run, const std::string& detector)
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
                           "defence, which isolated {} and {}.",
                           delivery("clean"),
                           delivery("attacked"),
                           delivery("defended"),
                           run.Number("attackers") == 0
                               ? "no attackers"
                               : run.Show("attackers_isolated", Style::Count) + " of " +
                                     Counted(run, "attackers", "attacker"),
                           Counted(run, "honest_nodes_isolated", "honest sensor"));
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
    return fmt::format("{}, and {}.",
                       delivery,
                       std::isnan(run.Number("first_death_round"))
                           ? "no sensor died in " + Counted(run, "rounds", "round")
                           : "the first sensor died in round " +
                                 run.Show("first_death_round", Style::Count));
}

std::vector<KeyFigure>
KeyFigures(const StoredResults& results, const Row& run, const std::string& detector)
{
    std::vector<KeyFigure> figures{
        {run.Show("delivery_ratio", Style::Percent), "of honest readings delivered"},
        {run.Show("alive", Style::Count) + " of " + run.Show("nodes", Style::Count),
         "sensors alive after " + Counted(run, "rounds", "round")},
        {run.Show("energy_spent_j", Style::Measure) + " J", "spent by all sensors"}};
    if (!detector.empty())
    {
        const Headline headline(results, detector);
        figures.push_back(headline.AsKeyFigure());
        figures.push_back({headline.scores.Show("honest_head_false_alarm_rate", Style::Percent),
                           "of honest heads' turns accused"});
    }
    if (results.Count("SELECT count(*) FROM bans") > 0)
    {
        figures.push_back(
            {run.Show("attackers_isolated", Style::Count) + " of " +
                 run.Show("attackers", Style::Count),
             "attackers isolated, and " + Counted(run, "honest_nodes_isolated", "honest sensor")});
    }
    return figures;
}

} // namespace

std::size_t
StrideFor(std::size_t count, std::size_t most)
{
    return std::max<std::size_t>(1, (count + most - 1) / most);
}

bool
HasArms(const StoredResults& results)
{
    return results.Has("comparison") || results.Has("comparison_rounds");
}

Document
RunPage(const StoredResults& results)
{
    const Row run = results.First("runs");
    results.RequireRow("stations");
    results.RequireNumbered("rounds", "round", 1, run.Number("rounds"));
    results.RequireNumbered("nodes", "node", 0, run.Number("nodes"));
    results.RequireKnown("bans", "node", "nodes");

    // The first that judged the running network.
    const std::vector<std::string> detectors = ScoredModels(results);
    const std::string detector = detectors.empty() ? "" : detectors.front();
    Document document{
        fmt::format("A run of {}, with seed {}", results.Info("name"), results.Info("seed")),
        Answer(results, run, detector),
        KeyFigures(results, run, detector)};
    document.Add(FieldSection(results, detector));
    document.Add(ComparisonSection(results));
    document.Add(TimeSection(results));
    document.Add(LossSection(results));
    AddDetection(results, document);
    document.Add(SensorsSection(results));
    return document;
}

} // namespace ns3::wsn::report
