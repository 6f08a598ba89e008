// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-network-history.h"

#include "ns3/wsn-attack.h"
#include "ns3/wsn-counter-monitor.h"

#include "ns3/simulator.h"

#include <algorithm>
#include <numeric>

namespace ns3::wsn
{
namespace
{

using Type = Column::Type;

/// Adds one row to a table, cell by cell. The first row makes the columns.
class RowWriter
{
  public:
    explicit RowWriter(Table& table)
        : m_table(table)
    {
    }

    Column& Next(const std::string& name,
                 Type type,
                 Role role,
                 const char* unit,
                 const char* description)
    {
        if (m_next == m_table.columns.size())
        {
            m_table.columns.push_back({name, type, role, unit, description});
        }
        return m_table.columns[m_next++];
    }

    void Key(const char* name, const char* description, uint32_t value)
    {
        Next(name, Type::Integer, Role::Key, "", description).values.push_back(value);
    }

    void Count(const std::string& name, const char* unit, const char* description, double value)
    {
        Next(name, Type::Integer, Role::Truth, unit, description).values.push_back(value);
    }

    void Measure(const char* name, const char* unit, const char* description, double value)
    {
        Next(name, Type::Real, Role::Truth, unit, description).values.push_back(value);
    }

  private:
    Table& m_table;
    std::size_t m_next{0};
};

double
Sum(const Table& table, const char* name)
{
    const std::vector<double>& values = table.Get(name).values;
    return std::accumulate(values.begin(), values.end(), 0.0);
}

} // namespace

NS_OBJECT_ENSURE_REGISTERED(NetworkHistory);

TypeId
NetworkHistory::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::NetworkHistory").SetParent<Object>().SetGroupName("WsnIds");
    return tid;
}

Ptr<NetworkHistory>
NetworkHistory::Of(Ptr<LeachNetwork> network)
{
    Ptr<NetworkHistory> history = network->GetObject<NetworkHistory>();
    if (!history)
    {
        history = CreateObject<NetworkHistory>();
        network->AggregateObject(history);
        network->TraceConnectWithoutContext(
            "Death",
            MakeCallback(&NetworkHistory::OnDeath, PeekPointer(history)));
        CounterMonitor::Of(network)->TraceConnectWithoutContext(
            "Records",
            MakeCallback(&NetworkHistory::OnRecords, PeekPointer(history)));
    }
    return history;
}

void
NetworkHistory::OnRecords(uint32_t round, const Table& records)
{
    const Ptr<LeachNetwork> network = GetObject<LeachNetwork>();
    const Ledger now = network->GetLedger();
    RowWriter row(m_rounds);
    row.Key("run", "The simulation run, from 0", 0);
    row.Key("round", "The round, from 1", round);
    row.Measure("time_s", "s", "When the round ended", Simulator::Now().GetSeconds());
    row.Count("alive", "", "Sensors alive at its end", network->GetAlive());
    row.Count("heads", "", "Cluster heads", Sum(records, "is_head"));
    row.Count("frames_sent",
              "frames",
              "Frames of all kinds put on the air",
              network->GetFramesSent() - m_framesSent);
    row.Measure("energy_spent_j",
                "J",
                "Energy that all sensors spent",
                Sum(records, "energy_spent_j"));
    row.Measure("energy_left_j", "J", "Energy that they have left", Sum(records, "energy_left_j"));
    row.Count("sensed",
              "readings",
              "Honest readings sensed in the round",
              now.sensed.honest - m_ledger.sensed.honest);
    row.Count("delivered",
              "readings",
              "Honest readings that reached the base station in it",
              now.delivered.honest - m_ledger.delivered.honest);
    row.Count("pending",
              "readings",
              "Honest readings still on their way at its end",
              now.pending.honest);
    for (std::size_t cause = 0; cause < now.lost.size(); ++cause)
    {
        row.Count(std::string("lost_") + LOSS_CAUSE_NAMES[cause],
                  "readings",
                  "Honest readings lost in the round, for this cause",
                  now.lost[cause].honest - m_ledger.lost[cause].honest);
    }
    m_ledger = now;
    m_framesSent = network->GetFramesSent();

    for (const auto& [label, rows] : records.Get(LABEL_COLUMN).CountCategories())
    {
        auto known =
            std::find_if(m_labelCounts.begin(),
                         m_labelCounts.end(),
                         [&name = label](const auto& count) { return count.first == name; });
        (known == m_labelCounts.end() ? m_labelCounts.emplace_back(label, 0) : *known).second +=
            rows;
    }
}

void
NetworkHistory::OnDeath(uint32_t node, uint32_t round)
{
    m_deathRounds[node] = round;
    m_firstDeathRound = m_firstDeathRound.value_or(round);
    if (GetObject<LeachNetwork>()->GetAlive() == 0)
    {
        m_lastDeathRound = round;
    }
}

Table
NetworkHistory::GetNodes() const
{
    Table nodes;
    for (const Ptr<LeachSensor>& sensor : GetObject<LeachNetwork>()->GetSensors())
    {
        const Vector position = sensor->GetPositionM();
        const Ptr<Attack> attack = Attack::Of(*sensor);
        const auto death = m_deathRounds.find(sensor->GetId());
        RowWriter row(nodes);
        row.Key("run", "The simulation run, from 0", 0);
        row.Key("node", "The sensor, from 0", sensor->GetId());
        row.Measure("x_m", "m", "Where it is at the end", position.x);
        row.Measure("y_m", "m", "Where it is at the end", position.y);
        Column& attacks =
            row.Next("attack", Type::Category, Role::Truth, "", "Its attack, or none");
        attacks.values.push_back(attacks.Intern(attack ? attack->GetLabel() : "none"));
        row.Measure("energy_spent_j",
                    "J",
                    "Energy spent in the run",
                    sensor->GetRadio().GetEnergySpentJ());
        row.Measure("energy_left_j",
                    "J",
                    "Energy left at the end",
                    sensor->GetRadio().GetEnergyLeftJ());
        row.Count("death_round",
                  "",
                  "The round in which it died; 0 if it lives",
                  death == m_deathRounds.end() ? 0 : death->second);
    }
    return nodes;
}

Table
NetworkHistory::GetStations() const
{
    Table stations;
    for (const Station& station : GetObject<LeachNetwork>()->GetStations())
    {
        const auto number = static_cast<uint32_t>(stations.Rows());
        RowWriter row(stations);
        row.Key("run", "The simulation run, from 0", 0);
        row.Key("station", "The base station, from 0", number);
        row.Measure("x_m", "m", "Where it is", station.positionM.x);
        row.Measure("y_m", "m", "Where it is", station.positionM.y);
    }
    return stations;
}

const Table&
NetworkHistory::GetRounds() const
{
    return m_rounds;
}

const Ledger&
NetworkHistory::GetLedger() const
{
    return m_ledger;
}

const std::vector<std::pair<std::string, std::size_t>>&
NetworkHistory::GetLabelCounts() const
{
    return m_labelCounts;
}

std::optional<uint32_t>
NetworkHistory::GetFirstDeathRound() const
{
    return m_firstDeathRound;
}

std::optional<uint32_t>
NetworkHistory::GetLastDeathRound() const
{
    return m_lastDeathRound;
}

} // namespace ns3::wsn
