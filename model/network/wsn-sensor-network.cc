// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-sensor-network.h"

#include "datasets/table/seeds.h"
#include "ids/preprocess/context.h"
#include "ids/preprocess/signs.h"
#include "model/network/counter-monitor.h"
#include "support/interruption.h"
#include "support/registrations.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-records.h"

#include "ns3/net-device.h"
#include "ns3/node.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/simulator.h"

#include <utility>

namespace ns3::wsn
{

namespace
{

std::list<Counter>&
CounterRegistry()
{
    static std::list<Counter> counters;
    return counters;
}

} // namespace

void
RegisterCounter(Counter counter)
{
    const auto entry = CounterRegistry().insert(CounterRegistry().end(), std::move(counter));
    Registrations::AddUndo([entry] { CounterRegistry().erase(entry); });
}

const std::list<Counter>&
GetRegisteredCounters()
{
    return CounterRegistry();
}

NS_OBJECT_ENSURE_REGISTERED(SensorNetwork);

TypeId
SensorNetwork::GetTypeId()
{
    using Self = SensorNetwork;
    constexpr const char* ROUND_CALLBACK = "ns3::wsn::SensorNetwork::RoundTracedCallback";
    static const TypeId tid =
        TypeId("ns3::wsn::SensorNetwork")
            .SetParent<Object>()
            .SetGroupName("WsnIds")
            .AddTraceSource("RoundStart",
                            "A round begins; the sensors hear of it next.",
                            MakeTraceSourceAccessor(&Self::m_roundStartTrace),
                            ROUND_CALLBACK)
            .AddTraceSource("RoundEnd",
                            "A round is over and judged; the sensors' counters still hold it.",
                            MakeTraceSourceAccessor(&Self::m_roundEndTrace),
                            ROUND_CALLBACK)
            .AddTraceSource("Response",
                            "The defence acts on the verdicts of the round that has ended.",
                            MakeTraceSourceAccessor(&Self::m_responseTrace),
                            ROUND_CALLBACK)
            .AddTraceSource("Finished",
                            "The last round is over.",
                            MakeTraceSourceAccessor(&Self::m_finishedTrace),
                            ROUND_CALLBACK)
            .AddTraceSource("Death",
                            "A sensor's battery is empty, or its application was stopped.",
                            MakeTraceSourceAccessor(&Self::m_deathTrace),
                            "ns3::wsn::SensorNetwork::DeathTracedCallback");
    return tid;
}

SensorNetwork::SensorNetwork(uint16_t protocol)
    : m_protocol(protocol)
{
}

SensorNetwork::~SensorNetwork() = default;

void
SensorNetwork::DoDispose()
{
    m_sensors.clear();
    m_stations.clear();
    m_counters.clear();
    m_records = nullptr;
    Object::DoDispose();
}

void
SensorNetwork::AddSensor(Ptr<Sensor> sensor, Radio* radio)
{
    const auto number = static_cast<uint32_t>(m_sensors.size());
    Identify(*radio).sensor = number;
    m_sensors.push_back(sensor);
    radio->GetDevice()->GetNode()->AddApplication(sensor);
    sensor->Enrol(this, number, radio);
}

void
SensorNetwork::AddBaseStation(Ptr<BaseStation> station, Radio* radio)
{
    const auto number = static_cast<uint32_t>(m_stations.size());
    Identify(*radio).station = number;
    m_stations.push_back(station);
    radio->GetDevice()->GetNode()->AddApplication(station);
    station->Enrol(this, number, radio);
}

SensorNetwork::Identity&
SensorNetwork::Identify(const Radio& radio)
{
    const std::size_t address = radio.GetRadioAddress();
    m_identities.resize(std::max(m_identities.size(), address + 1));
    return m_identities[address];
}

std::optional<uint32_t>
SensorNetwork::FindSensor(RadioAddress address) const
{
    return address < m_identities.size() ? m_identities[address].sensor : std::nullopt;
}

std::optional<uint32_t>
SensorNetwork::FindStation(RadioAddress address) const
{
    return address < m_identities.size() ? m_identities[address].station : std::nullopt;
}

std::vector<Radio*>
SensorNetwork::GetRadios() const
{
    std::vector<Radio*> radios;
    radios.reserve(m_sensors.size() + m_stations.size());
    for (const Ptr<Sensor>& sensor : m_sensors)
    {
        radios.push_back(&sensor->GetRadio());
    }
    for (const Ptr<BaseStation>& station : m_stations)
    {
        radios.push_back(&station->GetRadio());
    }
    return radios;
}

void
SensorNetwork::Start()
{
    for (const Counter& counter : m_counters)
    {
        for (std::size_t i = 0; counter.connect && i < m_sensors.size(); ++i)
        {
            counter.connect(*m_sensors[i]);
        }
    }
    // An event of its own, so that sensors that start at this same instant take part.
    Simulator::ScheduleNow(&SensorNetwork::StartRound, this);
}

void
SensorNetwork::Stop()
{
    m_stopping = true;
}

void
SensorNetwork::StartRound()
{
    for (const Ptr<Sensor>& sensor : m_sensors)
    {
        sensor->ClearCounts(); // first, since those who hear of the round may count already
    }
    m_roundStartTrace(++m_round);
    for (const Ptr<Sensor>& sensor : m_sensors)
    {
        if (sensor->IsAlive())
        {
            sensor->StartRound();
        }
    }
}

void
SensorNetwork::EndRound()
{
    Interruption::Check();
    if (m_records)
    {
        m_records->Record();
    }
    m_roundEndTrace(m_round);
    if (m_stepping)
    {
        m_paused = true;
        Simulator::Stop();
    }
    else
    {
        Respond();
    }
}

bool
SensorNetwork::IsLastRound() const
{
    return m_stopping || m_round >= m_rounds || HasDied();
}

bool
SensorNetwork::HasDied() const
{
    return GetAlive() < m_minAlive;
}

void
SensorNetwork::Respond()
{
    m_responseTrace(m_round);
    if (IsLastRound())
    {
        // Other events may keep the clock running, and must cost neither readings nor energy.
        m_finalLedger = GetLedger();
        for (const Ptr<Sensor>& sensor : m_sensors)
        {
            sensor->GetRadio().Sleep();
        }
        m_finishedTrace(m_round);
    }
    else
    {
        StartRound();
    }
}

void
SensorNetwork::Resume()
{
    if (!std::exchange(m_paused, false))
    {
        return;
    }
    if (IsLastRound())
    {
        Simulator::ScheduleNow(&SensorNetwork::Respond,
                               this); // where Finished can stop the simulator
    }
    else
    {
        Respond(); // before all other events, as in a run without pauses
    }
}

bool
SensorNetwork::Step()
{
    Resume();
    m_stepping = true;
    Simulator::Run();
    m_stepping = false;
    return m_paused;
}

void
SensorNetwork::NotifyDeath(uint32_t sensor)
{
    ++m_dead;
    m_deathTrace(sensor, m_round);
}

Ledger
SensorNetwork::GetLedger() const
{
    if (m_finalLedger)
    {
        return *m_finalLedger;
    }
    Ledger ledger = m_ledger;
    ledger.pending = GetRouted();
    for (const Ptr<Sensor>& sensor : m_sensors)
    {
        ledger.sensed += sensor->GetSensed();
        ledger.pending += sensor->GetPending();
    }
    return ledger;
}

Readings
SensorNetwork::GetRouted() const
{
    return {};
}

void
SensorNetwork::AddCounter(Counter counter)
{
    const std::string& name = counter.column.name;
    if (m_records || m_round > 0)
    {
        throw Error("the counter '" + name +
                    "' comes too late. Add it before the run, and before "
                    "any recorder or detector.");
    }
    // A sweep adds the seed to its records.
    if (name.empty() || name == SEED_KEY || IsContextFeature(name) || IsFromSignStage(name) ||
        SensorNetwork::GetRecordSchema().Find(name) != nullptr ||
        Table{ReportedColumns()}.Find(name) != nullptr ||
        Table{RoutingEvidenceColumns()}.Find(name) != nullptr)
    {
        throw Error("the records cannot have a further column '" + name +
                    "'. Give the counter another name.");
    }
    if (counter.reported && counter.column.role == Role::Truth)
    {
        throw Error("the counter '" + name + "' is part of the truth, which no sensor can report.");
    }
    m_counters.push_back(std::move(counter));
}

Table
SensorNetwork::GetRecordSchema() const
{
    Table schema = CounterMonitor::ColumnsAround(m_counters);
    schema.source = "the simulation";
    schema.metadata[VIEW_KEY] = TRUE_VIEW;
    schema.metadata[SEED_KEY] = NameOfSeed(RngSeedManager::GetRun(), RngSeedManager::GetSeed());
    return schema;
}

Ptr<RecordSource>
SensorNetwork::GetTrueRecords()
{
    if (!m_records)
    {
        m_records = CreateObject<CounterMonitor>(*this);
    }
    return m_records;
}

Ptr<RecordSource>
SensorNetwork::GetReportedRecords()
{
    return nullptr;
}

std::vector<std::string>
SensorNetwork::GetPacketTypes() const
{
    return {"data"};
}

std::size_t
SensorNetwork::GetPacketType(const Packet& /*packet*/) const
{
    return 0;
}

void
SensorNetwork::SetBlacklist(std::vector<uint32_t> sensors)
{
    m_blacklist = std::move(sensors);
}

const std::optional<std::vector<uint32_t>>&
SensorNetwork::GetBlacklist() const
{
    return m_blacklist;
}

const std::vector<Ptr<Sensor>>&
SensorNetwork::GetSensors() const
{
    return m_sensors;
}

const std::vector<Ptr<BaseStation>>&
SensorNetwork::GetStations() const
{
    return m_stations;
}

const std::vector<Counter>&
SensorNetwork::GetDeclaredCounters() const
{
    return m_counters;
}

Ledger&
SensorNetwork::Bookkeeping()
{
    return m_ledger;
}

uint16_t
SensorNetwork::GetProtocol() const
{
    return m_protocol;
}

uint32_t
SensorNetwork::GetAlive() const
{
    return static_cast<uint32_t>(m_sensors.size()) - m_dead;
}

uint32_t
SensorNetwork::GetRound() const
{
    return m_round;
}

uint32_t
SensorNetwork::GetPlannedRounds() const
{
    return m_rounds;
}

Time
SensorNetwork::GetRoundDuration() const
{
    return m_roundDuration;
}

Time
SensorNetwork::GetSensingInterval() const
{
    return m_sensingInterval;
}

} // namespace ns3::wsn
