// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-simulation.h"

#include "helper/scenario/placement.h"

#include "ns3/wsn-attack-helper.h"
#include "ns3/wsn-battery.h"
#include "ns3/wsn-detector-helper.h"
#include "ns3/wsn-judges.h"
#include "ns3/wsn-leach-helper.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/simulator.h"
#include "ns3/string.h"

#include <fmt/format.h>

#include <algorithm>
#include <iomanip>
#include <numeric>
#include <sstream>
#include <utility>

namespace ns3::wsn
{
namespace
{

// Each cause has streams of its own, so a run and its clean twin share layout and elections.
constexpr int64_t PLACEMENT_STREAM = 0;
constexpr int64_t ATTACKER_CHOICE_STREAM = 1;
constexpr int64_t BATTERY_CHOICE_STREAM = 2;
constexpr int64_t NETWORK_STREAMS = 1000;
constexpr int64_t ATTACK_STREAMS = 1000000;
constexpr int64_t WALK_STREAMS = 2000000;

Ptr<UniformRandomVariable>
OpenStream(int64_t stream)
{
    Ptr<UniformRandomVariable> random = CreateObject<UniformRandomVariable>();
    random->SetStream(stream);
    return random;
}

/// The numbers from 0 to `count` - 1, in a random order.
std::vector<uint32_t>
Shuffled(uint32_t count, int64_t stream)
{
    std::vector<uint32_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    const Ptr<UniformRandomVariable> random = OpenStream(stream);
    for (uint32_t i = count - 1; i > 0; --i)
    {
        std::swap(numbers[i], numbers[random->GetInteger(0, i)]);
    }
    return numbers;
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

/// False also where the view is left to a file that is not yet read.
bool
AsksForReports(const Scenario::Detection& detection)
{
    const auto& tests = detection.tests;
    const bool fromFiles =
        detection.fitted || detection.settings.count("Load") > 0 || !detection.datasets.empty() ||
        std::any_of(tests.begin(), tests.end(), [](const auto& test) { return !test.empty(); });
    return detection.view.empty() ? !fromFiles : detection.view == REPORTED_VIEW;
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
        SensorNetwork& network = *simulation.GetNetwork();
        (view == TRUE_VIEW ? network.GetTrueRecords() : network.GetReportedRecords())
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
    if (std::exchange(s_taken, true))
    {
        throw Error(
            "ns-3 has one simulator, and another Simulation still uses it. End that first, as by "
            "closing its environment, or give each a process of its own, as AsyncVectorEnv does.");
    }
    RngSeedManager::SetSeed(1);
    RngSeedManager::SetRun(seed);
}

Simulation::Scope::~Scope()
{
    Simulator::Destroy();
    s_taken = false;
    RngSeedManager::SetSeed(m_outerSeed);
    RngSeedManager::SetRun(m_outerRun);
}

Simulation::Simulation(const Scenario& scenario, Notes& notes)
    : m_simulatedTraining(SimulateTraining(scenario, notes)),
      m_scope(scenario.seed),
      m_sensors(PlaceSensors(scenario, *OpenStream(PLACEMENT_STREAM))),
      m_baseStations(PlaceBaseStations(scenario.field))
{
    try
    {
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
Simulation::InstallLeach(const Scenario& scenario)
{
    LeachHelper leach(scenario.election.GetName(), scenario.radioModel);
    Apply(scenario.protocol, leach);
    leach.Set("Reroute", BooleanValue(scenario.Reroutes()));
    if (scenario.detection && AsksForReports(*scenario.detection))
    {
        // The detector would turn them on itself, but a round without room for them is refused
        // sooner this way.
        leach.Set("Reports", BooleanValue(true));
    }
    Apply(scenario.radio, leach.Radios());
    leach.Radios().SetFrameLossRate(scenario.frameLossRate);
    leach.Radios().SetLinks(scenario.links);
    if (scenario.routing)
    {
        Apply(*scenario.routing, leach.EnableRouting());
    }
    m_network = leach.Install(m_sensors, m_baseStations);
    LeachHelper::AssignStreams(m_network, NETWORK_STREAMS);
    if (scenario.field.speedMps > 0)
    {
        KeepWalking(m_network, scenario.field, WALK_STREAMS);
    }
    const std::vector<uint32_t> order = Shuffled(scenario.nodes, BATTERY_CHOICE_STREAM);
    for (uint32_t i = 0; i < scenario.advancedNodes; ++i)
    {
        const Ptr<Battery> battery = m_sensors.Get(order[i])->GetObject<Battery>();
        battery->SetAttribute(
            "InitialJ",
            DoubleValue(battery->GetInitialEnergy() * (1 + scenario.advancedExtra)));
    }
}

void
Simulation::InstallAttacks(const Scenario& scenario)
{
    std::vector<uint32_t> candidates = Shuffled(scenario.nodes, ATTACKER_CHOICE_STREAM);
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
    if (defence.isolates)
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
    if (defence.reserveRerouteTime)
    {
        m_network->ReserveRerouteTime();
    }
    if (scenario.detection)
    {
        InstallDetectors(*scenario.detection, notes);
    }
    if (quarantine)
    {
        LetDetectorJudge(m_detectors.at(0), quarantine);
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
    if (detection.fitted)
    {
        detectors.Use(*detection.fitted);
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
        std::ostringstream params;
        for (const std::string& setting : FormatParams(model.params))
        {
            params << std::quoted(setting) << ' ';
        }
        detectors.Set("Params", StringValue(params.str()));
        m_detectors.push_back(detectors.Install(m_baseStations.Get(0)));
    }
}

void
Simulation::Run()
{
    m_network->Resume();
    Simulator::Run();
}

bool
Simulation::Step()
{
    return m_network->Step();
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
