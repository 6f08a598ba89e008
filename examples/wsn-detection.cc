// SPDX-License-Identifier: GPL-2.0-or-later

// The whole job without a scenario file: an attacked network, a dataset and a detector.
//
// Every setting is on the command line, and the output goes to the working folder, so a campaign
// tool such as SEM can drive it. Those not listed by --help are attributes, as in
//   --RngRun=2 --ns3::wsn::Battery::InitialJ=5 --ns3::wsn::GrayholeAttack::DropProbability=0.3

#include "ns3/wsn-attack-helper.h"
#include "ns3/wsn-dataset-recorder.h"
#include "ns3/wsn-detector-helper.h"
#include "ns3/wsn-leach-helper.h"
#include "ns3/wsn-output.h"
#include "ns3/wsn-scorekeeper.h"

#include "ns3/command-line.h"
#include "ns3/mobility-helper.h"
#include "ns3/mobility-model.h"
#include "ns3/random-variable-stream.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <iostream>

using namespace ns3;

namespace
{

struct Options
{
    uint32_t sensors{100};
    uint32_t attackers{20};
    std::string attack{"ns3::wsn::GrayholeAttack"};
    double sideM{100};
    double baseStationXM{50};
    double baseStationYM{175};
    std::string records{"records.h5"};
    bool force{false};
};

void
Simulate(const Options& options)
{
    wsn::PendingFile file(options.records, options.force);
    NodeContainer sensors;
    sensors.Create(options.sensors);
    const Ptr<Node> baseStation = CreateObject<Node>();

    const Ptr<UniformRandomVariable> placement = CreateObject<UniformRandomVariable>();
    placement->SetStream(0);
    MobilityHelper().InstallAll();
    for (uint32_t i = 0; i < options.sensors; ++i)
    {
        sensors.Get(i)->GetObject<MobilityModel>()->SetPosition(
            {placement->GetValue(0, options.sideM), placement->GetValue(0, options.sideM), 0});
    }
    baseStation->GetObject<MobilityModel>()->SetPosition(
        {options.baseStationXM, options.baseStationYM, 0});

    const Ptr<wsn::LeachNetwork> network = wsn::LeachHelper().Install(sensors, baseStation);
    const wsn::AttackHelper attack(options.attack);
    for (uint32_t i = 0; i < std::min(options.attackers, options.sensors); ++i)
    {
        attack.Install(sensors.Get(i));
    }
    const int64_t used = wsn::LeachHelper::AssignStreams(network, 1);
    wsn::AttackHelper::AssignStreams(sensors, 1 + used);

    wsn::DatasetRecorder recorder(network, file.Path());
    wsn::Scorekeeper keeper(wsn::DetectorHelper().Install(baseStation));
    Simulator::Run();
    recorder.Close();
    file.Commit();

    std::cout << "Delivery: " << network->GetLedger().DeliveryRatio() << '\n';
    if (const std::optional<wsn::Scores> scores = keeper.GetScores())
    {
        std::cout << "Macro-F1: " << scores->macroF1 << '\n';
    }
}

} // namespace

int
main(int argc, char** argv)
{
    Options options;
    CommandLine command(__FILE__);
    command.AddValue("sensors", "Sensors in the field", options.sensors);
    command.AddValue("attackers", "How many of them attack", options.attackers);
    command.AddValue("attack", "The attack's TypeId", options.attack);
    command.AddValue("side", "The side of the square field, in metres", options.sideM);
    command.AddValue("baseStationX", "The base station's place, in metres", options.baseStationXM);
    command.AddValue("baseStationY", "The base station's place, in metres", options.baseStationYM);
    command.AddValue("records", "The dataset to write", options.records);
    command.AddValue("force", "Replace an earlier dataset", options.force);
    command.Parse(argc, argv);

    int status = 0;
    try
    {
        Simulate(options);
    }
    catch (const wsn::Error& error)
    {
        std::cerr << error.what() << '\n';
        status = 2;
    }
    Simulator::Destroy();
    return status;
}
