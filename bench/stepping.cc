// SPDX-License-Identifier: GPL-2.0-or-later

// Prints the rounds a second of the network of Defend-v0, when C++ runs it through without a pause.
// The arguments are overrides of the scenario "defence".

#include "support/stopwatch.h"

#include "ns3/wsn-simulation.h"

#include <iostream>

int
main(int argc, char** argv)
{
    using namespace ns3::wsn;
    try
    {
        Notes notes;
        Scenario scenario =
            ParseScenario("extends = 'defence'", "bench", {argv + 1, argv + argc}, notes);
        scenario.detection.reset();
        scenario.defence = {};
        Simulation simulation(scenario, notes);
        simulation.GetNetwork()->SetBlacklist({});
        simulation.GetNetwork()->GetReportedRecords();
        const Stopwatch stopwatch;
        simulation.Run();
        std::cout << simulation.GetNetwork()->GetRound() / stopwatch.Seconds() << '\n';
        return 0;
    }
    catch (const std::exception& error)
    {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
