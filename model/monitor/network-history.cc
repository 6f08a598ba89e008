// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/monitor/network-history.h"

#include "datasets/table/row-writer.h"

#include "ns3/wsn-records.h"

#include "ns3/simulator.h"

#include <algorithm>
#include <numeric>

namespace ns3::wsn
{
namespace
{

RowWriter::About
Key(const char* description)
{
    return {Role::Key, "", description};
}

RowWriter::About
Fact(const char* unit, const char* description)
{
    return {Role::Truth, unit, description};
}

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
NetworkHistory::Of(Ptr<SensorNetwork> network)
{
    Ptr<NetworkHistory> history = network->GetObject<NetworkHistory>();
    if (!history)
    {
        history = CreateObject<NetworkHistory>();
        network->AggregateObject(history);
        network->TraceConnectWithoutContext(
            "Death",
            MakeCallback(&NetworkHistory::OnDeath, PeekPointer(history)));
        network->GetTrueRecords()->TraceConnectWithoutContext(
            "Records",
            MakeCallback(&NetworkHistory::OnRecords, PeekPointer(history)));
    }
    return history;
}

void
NetworkHistory::OnRecords(uint32_t round, const Table& records)
{
    const Ptr<SensorNetwork> network = GetObject<SensorNetwork>();
    const Ledger now = network->GetLedger();
    double spentJ = 0;
    for (const Ptr<Sensor>& sensor : network->GetSensors())
    {
        spentJ += sensor->BeganRound() ? sensor->GetRoundEnergyJ() : 0;
    }
    RowWriter row(std::move(m_rounds));
    row.Integer("run", 0, Key("The simulation run, from 0"));
    row.Integer("round", round, Key("The round, from 1"));
    row.Real("time_s", Simulator::Now().GetSeconds(), Fact("s", "When the round ended"));
    row.Integer("alive", network->GetAlive(), Fact("", "Sensors alive at its end"));
    row.Integer("heads",
                records.Find("is_head") != nullptr ? Sum(records, "is_head") : 0,
                Fact("", "Cluster heads"));
    row.Integer("frames_sent",
                now.framesSent - m_ledger.framesSent,
                Fact("frames", "Frames of all kinds put on the air"));
    row.Real("energy_spent_j", spentJ, Fact("J", "Energy that all sensors spent"));
    row.Real("energy_left_j",
             Sum(records, "energy_left_j"),
             Fact("J", "Energy that they have left"));
    row.Integer("sensed",
                now.sensed.honest - m_ledger.sensed.honest,
                Fact("readings", "Honest readings sensed in the round"));
    row.Integer("delivered",
                now.delivered.honest - m_ledger.delivered.honest,
                Fact("readings", "Honest readings that reached the base station in it"));
    row.Integer("pending",
                now.pending.honest,
                Fact("readings", "Honest readings still on their way at its end"));
    for (std::size_t cause = 0; cause < now.lost.size(); ++cause)
    {
        row.Integer(std::string("lost_") + LOSS_CAUSE_NAMES[cause],
                    now.lost[cause].honest - m_ledger.lost[cause].honest,
                    Fact("readings", "Honest readings lost in the round, for this cause"));
    }
    row.Integer("packets_offered",
                now.packetsOffered - m_ledger.packetsOffered,
                Fact("packets", "Data packets that sensors originated"));
    row.Integer("packets_to_sink",
                now.packetsToSink - m_ledger.packetsToSink,
                Fact("packets", "Data packets that reached a base station, fused or not"));
    m_rounds = std::move(row).Rows();
    m_ledger = now;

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
    const Ptr<SensorNetwork> network = GetObject<SensorNetwork>();
    if (m_deathRounds.size() >= network->GetAlive())
    {
        m_halfDeathRound = m_halfDeathRound.value_or(round);
    }
    if (network->GetAlive() == 0)
    {
        m_lastDeathRound = round;
    }
}

Table
NetworkHistory::GetNodes() const
{
    RowWriter row;
    for (const Ptr<Sensor>& sensor : GetObject<SensorNetwork>()->GetSensors())
    {
        const Vector position = sensor->GetPositionM();
        const auto death = m_deathRounds.find(sensor->GetId());
        row.Integer("run", 0, Key("The simulation run, from 0"));
        row.Integer("node", sensor->GetId(), Key("The sensor, from 0"));
        row.Real("x_m", position.x, Fact("m", "Where it is at the end"));
        row.Real("y_m", position.y, Fact("m", "Where it is at the end"));
        row.Text("attack",
                 sensor->IsCompromised() ? sensor->GetAttack() : "none",
                 Fact("", "Its attack, or none"));
        row.Real("energy_spent_j",
                 sensor->GetRadio().GetEnergySpentJ(),
                 Fact("J", "Energy spent in the run"));
        row.Real("energy_left_j",
                 sensor->GetRadio().GetEnergyLeftJ(),
                 Fact("J", "Energy left at the end"));
        row.Integer("death_round",
                    death == m_deathRounds.end() ? 0 : death->second,
                    Fact("", "The round in which it died; 0 if it lives"));
    }
    return row.Rows();
}

Table
NetworkHistory::GetStations() const
{
    RowWriter row;
    for (const Ptr<BaseStation>& station : GetObject<SensorNetwork>()->GetStations())
    {
        const std::size_t number = row.Rows().Rows();
        row.Integer("run", 0, Key("The simulation run, from 0"));
        row.Integer("station", number, Key("The base station, from 0"));
        row.Real("x_m", station->GetPositionM().x, Fact("m", "Where it is"));
        row.Real("y_m", station->GetPositionM().y, Fact("m", "Where it is"));
    }
    return row.Rows();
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
NetworkHistory::GetHalfDeathRound() const
{
    return m_halfDeathRound;
}

std::optional<uint32_t>
NetworkHistory::GetLastDeathRound() const
{
    return m_lastDeathRound;
}

} // namespace ns3::wsn
