// SPDX-License-Identifier: GPL-2.0-or-later

// Moving sensors, ten of them grayholes, watched through trace sources.

#include "ns3/wsn-attack-helper.h"
#include "ns3/wsn-leach-helper.h"

#include "ns3/command-line.h"
#include "ns3/config.h"
#include "ns3/double.h"
#include "ns3/mobility-helper.h"
#include "ns3/mobility-model.h"
#include "ns3/rectangle.h"
#include "ns3/simulator.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <iostream>

using namespace ns3;

namespace
{

void
PrintAttack(std::string path, uint32_t round) // NOLINT(performance-unnecessary-value-param)
{
    std::cout << "Round " << round << ": " << path << '\n';
}

void
StopAfter(uint32_t /*lastRound*/)
{
    Simulator::Stop(); // a mobility model never runs out of events
}

} // namespace

int
main(int argc, char** argv)
{
    double dropProbability = 0.5;
    CommandLine command(__FILE__);
    command.AddValue("dropProbability",
                     "The chance that a grayhole drops a packet",
                     dropProbability);
    command.Parse(argc, argv);

    NodeContainer sensors;
    sensors.Create(100);
    const Ptr<Node> baseStation = CreateObject<Node>();

    MobilityHelper mobility;
    mobility.Install(baseStation);
    baseStation->GetObject<MobilityModel>()->SetPosition({50, 175, 0});
    const StringValue across("ns3::UniformRandomVariable[Min=0|Max=100]");
    mobility.SetPositionAllocator("ns3::RandomRectanglePositionAllocator",
                                  "X",
                                  across,
                                  "Y",
                                  across);
    mobility.SetMobilityModel("ns3::RandomDirection2dMobilityModel",
                              "Bounds",
                              RectangleValue({0, 100, 0, 100}));
    mobility.Install(sensors);

    wsn::LeachHelper leach;
    leach.Set("Rounds", UintegerValue(10));
    leach.Set("ControlRangeM", DoubleValue(142));
    const Ptr<wsn::LeachNetwork> network = leach.Install(sensors, baseStation);

    wsn::AttackHelper grayhole("ns3::wsn::GrayholeAttack");
    grayhole.Set("DropProbability", DoubleValue(dropProbability));
    grayhole.Set("HeadProbability", DoubleValue(0.2));
    for (uint32_t i = 0; i < 10; ++i)
    {
        grayhole.Install(sensors.Get(i));
    }

    Config::Connect("/NodeList/*/$ns3::wsn::Attack/CarriedOut", MakeCallback(&PrintAttack));
    Config::ConnectWithoutContext(
        "/NodeList/*/ApplicationList/*/$ns3::wsn::LeachBaseStation/Network/Finished",
        MakeCallback(&StopAfter));
    Simulator::Run();

    const wsn::Ledger ledger = network->GetLedger();
    std::cout << "Delivery: " << ledger.DeliveryRatio() << '\n';
    for (std::size_t cause = 0; cause < ledger.lost.size(); ++cause)
    {
        std::cout << "Readings lost, " << wsn::LOSS_CAUSE_NAMES[cause] << ": "
                  << ledger.lost[cause].honest << '\n';
    }
    Simulator::Destroy();
}
