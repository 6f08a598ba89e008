// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/campaign/rehearsal.h"

#include "datasets/table/seeds.h"
#include "helper/scenario/key-reader.h"
#include "ids/provenance/provenance.h"
#include "jobs/run/run-files.h"

#include "ns3/wsn-forecast.h"
#include "ns3/wsn-simulation.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace ns3::wsn
{
namespace
{

Scenario
ReadRun(const Campaign& campaign, const Campaign::Run& run)
{
    Notes ignored;
    ScenarioFile file =
        ReadScenarioFile(campaign.source, {}, {campaign.recipes[run.recipe].scenario});
    Scenario scenario = ScenarioOf(file, ignored);
    scenario.seed = run.seed;
    return scenario;
}

} // namespace

void
SurveySettings(const Campaign& campaign, Notes& notes)
{
    constexpr std::size_t MOST_FORECASTS = 5;
    RecordsBudget merged;
    std::set<std::string> said;
    for (std::size_t run = 0, alike = 0; run < campaign.runs.size(); run += alike)
    {
        alike = campaign.recipes[campaign.runs[run].recipe].runs;
        Notes ignored;
        Scenario scenario = ReadRun(campaign, campaign.runs[run]);
        // Without its detectors the network is quick to assemble, and it keeps its timing.
        const bool reports = scenario.detection && scenario.detection->view != TRUE_VIEW;
        scenario.detection.reset();
        scenario.defence.isolates = false;
        scenario.defence.reserveTime = reports;
        const Simulation simulation(scenario, ignored);
        RecordsBudget::RequireOfRun(*simulation.GetNetwork(),
                                    fmt::format("{}: {}", campaign.source, campaign.NameOf(run)));
        merged.Add(*simulation.GetNetwork(), alike);
        for (const std::string& note :
             said.size() < MOST_FORECASTS ? Forecast(*simulation.GetNetwork()) : Notes())
        {
            if (said.insert(note).second)
            {
                notes.push_back(fmt::format("in {}: {}", campaign.NameOf(run), note));
            }
        }
    }
    if (campaign.keepsRecords)
    {
        merged.Require(campaign.source,
                       "Give fewer rounds, sensors or runs. If you need only the results and the "
                       "report, add --set sweep.records=false.");
    }
}

void
Rehearse(const Campaign& campaign, const Campaign::Run& run)
{
    Notes ignored;
    Scenario scenario = ReadRun(campaign, run);
    if (scenario.detection && !scenario.detection->simulations.empty())
    {
        // Its training runs would be simulated in full. Their seeds are what may not fit this run.
        const std::vector<std::filesystem::path>& tests = scenario.detection->tests;
        for (const Scenario& training : scenario.detection->simulations)
        {
            if (std::count(tests.begin(), tests.end(), "") > 0)
            {
                Provenance learned;
                learned.seeds = {std::to_string(training.seed)};
                RequireScorable({{}, {{SEED_KEY, std::to_string(run.seed)}}, campaign.source},
                                learned,
                                training.source);
            }
        }
        scenario.detection.reset();
        scenario.defence.isolates = false;
    }
    const Simulation simulation(scenario, ignored);
}

} // namespace ns3::wsn
