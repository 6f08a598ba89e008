// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-simulation.h"

#include "ns3/wsn-attack-helper.h"
#include "ns3/wsn-detector-helper.h"
#include "ns3/wsn-judges.h"
#include "ns3/wsn-leach-helper.h"
#include "ns3/wsn-report-monitor.h"

#include "ns3/constant-position-mobility-model.h"
#include "ns3/random-variable-stream.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/simulator.h"
#include "ns3/string.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace ns3::wsn
{
namespace
{

// Each cause has streams of its own, so a run and its clean twin share layout and elections.
constexpr int64_t PLACEMENT_STREAM = 0;
constexpr int64_t ATTACKER_CHOICE_STREAM = 1;
constexpr int64_t NETWORK_STREAMS = 1000;
constexpr int64_t ATTACK_STREAMS = 1000000;

Ptr<UniformRandomVariable>
OpenStream(int64_t stream)
{
    Ptr<UniformRandomVariable> random = CreateObject<UniformRandomVariable>();
    random->SetStream(stream);
    return random;
}

void
PutAt(Ptr<Node> node, const Vector2D& positionM)
{
    const Ptr<MobilityModel> mobility = CreateObject<ConstantPositionMobilityModel>();
    mobility->SetPosition({positionM.x, positionM.y, 0});
    node->AggregateObject(mobility);
}

template <typename Helper>
void
Apply(const Settings& settings, Helper& helper)
{
    for (const auto& [name, value] : settings)
    {
        helper.Set(name, *value);
    }
}

void
AppendLiving(Table* table, uint32_t /*round*/, const Table& records)
{
    table->Append(LivingRows(records));
}

std::vector<Table>
SimulateTraining(const Scenario& scenario, Notes& notes)
{
    std::vector<Table> tables;
    if (!scenario.detection)
    {
        return tables;
    }
    const std::string& view = scenario.detection->view;
    for (const Scenario& training : scenario.detection->simulations)
    {
        Table& table = tables.emplace_back();
        Simulation simulation(training, notes);
        MonitorOf(simulation.GetNetwork(), view.empty() ? REPORTED_VIEW : view)
            ->TraceConnectWithoutContext("Records", MakeBoundCallback(&AppendLiving, &table));
        simulation.Run();
        table.source = training.source;
    }
    return tables;
}

} // namespace

Simulation::Scope::Scope(uint64_t seed)
    : m_outerSeed(RngSeedManager::GetSeed()),
      m_outerRun(RngSeedManager::GetRun())
{
    RngSeedManager::SetSeed(1);
    RngSeedManager::SetRun(seed);
    Simulator::SetScheduler(
        ObjectFactory("ns3::PriorityQueueScheduler")); // the fastest, for this load
}

Simulation::Scope::~Scope()
{
    Simulator::Destroy();
    RngSeedManager::SetSeed(m_outerSeed);
    RngSeedManager::SetRun(m_outerRun);
}

Simulation::Simulation(const Scenario& scenario, Notes& notes)
    : m_simulatedTraining(SimulateTraining(scenario, notes)),
      m_scope(scenario.seed)
{
    try
    {
        Place(scenario);
        InstallLeach(scenario);
        InstallAttacks(scenario);
        InstallDefence(scenario, notes);
    }
    catch (const Error& error)
    {
        throw Error(fmt::format("{}: {}", scenario.source, error.what()), error.GetKind());
    }
}

void
Simulation::Place(const Scenario& scenario)
{
    m_sensors.Create(scenario.nodes);
    const Ptr<UniformRandomVariable> random = OpenStream(PLACEMENT_STREAM);
    for (uint32_t i = 0; i < scenario.nodes; ++i)
    {
        const double x = random->GetValue(0, scenario.sizeM.x);
        const double y = random->GetValue(0, scenario.sizeM.y);
        PutAt(m_sensors.Get(i),
              scenario.positionsM.empty() ? Vector2D(x, y) : scenario.positionsM[i]);
    }
    m_baseStation = CreateObject<Node>();
    PutAt(m_baseStation, scenario.baseStationM);
}

void
Simulation::InstallLeach(const Scenario& scenario)
{
    LeachHelper leach;
    Apply(scenario.protocol, leach);
    Apply(scenario.radio, leach.Radios());
    leach.Radios().SetFrameLossRate(scenario.frameLossRate);
    m_network = leach.Install(m_sensors, m_baseStation);
    LeachHelper::AssignStreams(m_network, NETWORK_STREAMS);
}

void
Simulation::InstallAttacks(const Scenario& scenario)
{
    std::vector<uint32_t> candidates(scenario.nodes);
    std::iota(candidates.begin(), candidates.end(), 0);
    const Ptr<UniformRandomVariable> random = OpenStream(ATTACKER_CHOICE_STREAM);
    for (uint32_t i = scenario.nodes - 1; i > 0; --i)
    {
        std::swap(candidates[i], candidates[random->GetInteger(0, i)]);
    }
    for (const Scenario::Attackers& attackers : scenario.attacks)
    {
        for (const uint32_t node : attackers.nodes)
        {
            candidates.erase(std::find(candidates.begin(), candidates.end(), node));
        }
    }

    auto next = candidates.begin();
    for (const Scenario::Attackers& attackers : scenario.attacks)
    {
        std::vector<uint32_t> nodes = attackers.nodes;
        nodes.insert(nodes.end(), next, next + attackers.drawn);
        next += attackers.drawn;
        AttackHelper attack(attackers.type.GetName());
        Apply(attackers.settings, attack);
        for (const uint32_t node : nodes)
        {
            attack.Install(m_sensors.Get(node));
        }
    }
    AttackHelper::AssignStreams(m_sensors, ATTACK_STREAMS);
}

void
Simulation::InstallDefence(const Scenario& scenario, Notes& notes)
{
    const Scenario::Defence& defence = scenario.defence;
    Ptr<Quarantine> quarantine;
    if (defence.judge != Scenario::Judge::Nobody)
    {
        ObjectFactory factory("ns3::wsn::Quarantine");
        Apply(defence.settings, factory);
        quarantine = factory.Create<Quarantine>();
        quarantine->Guard(m_network);
    }
    if (defence.reserveTime)
    {
        m_network->ReserveReportTime();
    }
    if (scenario.detection)
    {
        InstallDetectors(*scenario.detection, notes);
    }
    switch (defence.judge)
    {
    case Scenario::Judge::Detector:
        LetDetectorJudge(m_detectors.at(0), quarantine);
        break;
    case Scenario::Judge::Watchdog:
        LetWatchdogJudge(m_network, quarantine, defence.idleRounds);
        break;
    case Scenario::Judge::Oracle:
        LetOracleJudge(m_network, quarantine, defence.idleRounds);
        break;
    case Scenario::Judge::Nobody:
        break;
    }
}

void
Simulation::InstallDetectors(const Scenario::Detection& detection, Notes& notes)
{
    DetectorHelper detectors;
    Apply(detection.settings, detectors);
    if (!detection.view.empty())
    {
        detectors.SetView(detection.view);
    }
    for (Table& table : std::exchange(m_simulatedTraining, {}))
    {
        detectors.TrainOn(std::move(table));
    }
    for (const std::filesystem::path& dataset : detection.datasets)
    {
        detectors.TrainOn(dataset, notes);
    }
    for (const std::filesystem::path& test : detection.tests)
    {
        test.empty() ? detectors.TestOnLive() : detectors.TestOn(test, notes);
    }
    for (const ModelChoice& model : detection.models)
    {
        detectors.Set("Model", StringValue(model.name));
        detectors.Set("Params",
                      StringValue(fmt::to_string(fmt::join(FormatParams(model.params), " "))));
        m_detectors.push_back(detectors.Install(m_baseStation));
    }
}

void
Simulation::Run()
{
    Simulator::Run();
}

Ptr<LeachNetwork>
Simulation::GetNetwork() const
{
    return m_network;
}

const std::vector<Ptr<Detector>>&
Simulation::GetDetectors() const
{
    return m_detectors;
}

} // namespace ns3::wsn
