// SPDX-License-Identifier: GPL-2.0-or-later

// A scenario from a string, run one round at a time by a program that overrules its detector.

#include "ns3/wsn-quarantine.h"
#include "ns3/wsn-simulation.h"

#include <iostream>

using namespace ns3;

int
main()
{
    const std::string text = R"(
        attack = [{type = "blackhole", share = 0.1, head_probability = 0.5}]
        ids = {model = "watchdog", response = "isolate", warmup_rounds = 0}
    )";
    wsn::Notes notes;
    wsn::Simulation simulation(wsn::ParseScenario(text, "mine", {"rounds=10"}, notes), notes);
    const Ptr<wsn::LeachNetwork> network = simulation.GetNetwork();
    const Ptr<wsn::Quarantine> quarantine = network->GetObject<wsn::Quarantine>();
    while (simulation.Step())
    {
        // The round is recorded and judged, and nobody has been blacklisted for it yet.
        if (network->GetRound() <= 5)
        {
            quarantine->Accusations().clear();
        }
    }
    std::cout << "Delivery: " << network->GetLedger().DeliveryRatio() << '\n';
}
