// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/run/run-summary.h"

#include "model/monitor/network-history.h"

#include "ns3/wsn-quarantine.h"
#include "ns3/wsn-statistics.h"

#include <algorithm>

namespace ns3::wsn
{
namespace
{

/// Of each harmful attacker, until it was listed or else until the run's end.
struct Delays
{
    std::vector<double> listed;
    std::vector<double> unlisted;

    void Add(bool isListed, double rounds)
    {
        (isListed ? listed : unlisted).push_back(rounds);
    }

    void Summarise(std::optional<double>& median, std::optional<double>& undetected) const
    {
        median = MedianTime(listed, unlisted);
        if (!median && !unlisted.empty())
        {
            undetected = *std::max_element(unlisted.begin(), unlisted.end());
        }
    }
};

} // namespace

RunObserver::RunObserver(Ptr<SensorNetwork> network, uint32_t idleRounds)
    : m_network(network),
      m_idleRounds(idleRounds),
      m_deeds(network->GetSensors().size())
{
    for (const char* name : {"node", "first_round", "last_round", "compromised"})
    {
        m_bans.columns.push_back({name, Column::Type::Integer, Role::Truth});
    }
    network->TraceConnectWithoutContext("RoundEnd", MakeCallback(&RunObserver::OnRoundEnd, this));
    if (const Ptr<Quarantine> quarantine = network->GetObject<Quarantine>())
    {
        quarantine->TraceConnectWithoutContext("Listed",
                                               MakeCallback(&RunObserver::OnListed, this));
    }
    NetworkHistory::Of(network); // it begins to record when it is first asked for
}

void
RunObserver::OnRoundEnd(uint32_t round)
{
    for (const Ptr<Sensor>& sensor : m_network->GetSensors())
    {
        if (round > m_idleRounds && sensor->IsAttacking() && sensor->BeganRound())
        {
            Deeds& deeds = m_deeds[sensor->GetId()];
            deeds.firstAttack = deeds.firstAttack > 0 ? deeds.firstAttack : round;
            if (sensor->CanHarm())
            {
                deeds.harmfulRounds.push_back(round);
            }
        }
    }
}

void
RunObserver::OnListed(uint32_t node, uint32_t round, uint32_t lastRound)
{
    m_deeds[node].firstListed = m_deeds[node].firstListed > 0 ? m_deeds[node].firstListed : round;
    m_bans.Get("node").values.push_back(node);
    m_bans.Get("first_round").values.push_back(round + 1);
    m_bans.Get("last_round").values.push_back(lastRound);
    m_bans.Get("compromised")
        .values.push_back(m_network->GetSensors()[node]->IsCompromised() ? 1 : 0);
}

void
RunObserver::SummariseDefence(RunTotals& summary) const
{
    Delays harmfulRounds;
    Delays rounds;
    for (std::size_t node = 0; node < m_deeds.size(); ++node)
    {
        const Deeds& deeds = m_deeds[node];
        const bool isolated = deeds.firstListed > 0;
        (m_network->GetSensors()[node]->IsCompromised() ? summary.attackersIsolated
                                                        : summary.honestIsolated) +=
            isolated ? 1 : 0;
        const Sensor& sensor = *m_network->GetSensors()[node];
        summary.victimsIsolated +=
            isolated && sensor.IsImpersonated() && !sensor.IsCompromised() ? 1 : 0;
        if (deeds.harmfulRounds.empty())
        {
            continue;
        }
        ++summary.harmful;
        summary.harmfulIsolated += isolated ? 1 : 0;
        const uint32_t until = isolated ? deeds.firstListed : m_network->GetRound();
        harmfulRounds.Add(isolated,
                          std::count_if(deeds.harmfulRounds.begin(),
                                        deeds.harmfulRounds.end(),
                                        [&](uint32_t round) { return round <= until; }));
        rounds.Add(isolated, std::max(0.0, 1.0 + until - deeds.firstAttack));
    }
    harmfulRounds.Summarise(summary.harmfulRoundsToDetection, summary.harmfulRoundsUndetected);
    rounds.Summarise(summary.roundsToDetection, summary.roundsUndetected);
}

RunSummary
RunObserver::Summarise() const
{
    const Ptr<NetworkHistory> history = NetworkHistory::Of(m_network);
    RunSummary summary;
    summary.nodes = static_cast<uint32_t>(m_network->GetSensors().size());
    summary.alive = m_network->GetAlive();
    summary.rounds = m_network->GetRound();
    summary.framesSent = m_network->GetLedger().framesSent;
    summary.readings = history->GetLedger();
    summary.packetsOffered = summary.readings.packetsOffered;
    summary.packetsToSink = summary.readings.packetsToSink;
    summary.hopsToSink = summary.readings.hopsToSink;
    summary.readingsSensed = summary.readings.sensed.honest;
    summary.readingsDelivered = summary.readings.delivered.honest;
    summary.delayS = summary.readings.delayS;
    summary.firstDeathRound = history->GetFirstDeathRound();
    summary.halfDeathRound = history->GetHalfDeathRound();
    summary.lastDeathRound = history->GetLastDeathRound();
    SummariseDefence(summary);
    if (const Ptr<Quarantine> quarantine = m_network->GetObject<Quarantine>())
    {
        summary.suspendedRounds = quarantine->GetSuspendedRounds();
    }
    summary.bans = m_bans;
    summary.byRound = history->GetRounds();
    for (const auto& label : history->GetLabelCounts())
    {
        if (label.second > 0)
        {
            summary.labels.push_back(label);
            summary.records += label.second;
        }
    }

    for (const Ptr<Sensor>& sensor : m_network->GetSensors())
    {
        const double spentJ = sensor->GetRadio().GetEnergySpentJ();
        summary.energySpentJ += spentJ;
        summary.energyLeftJ += sensor->GetRadio().GetEnergyLeftJ();
        summary.attackers += sensor->IsCompromised() ? 1 : 0;
        summary.honestEnergyJ += sensor->IsCompromised() ? 0 : spentJ;
        summary.defenceEnergyJ += sensor->IsCompromised() ? 0 : sensor->GetDefenceEnergyJ();
    }

    return summary;
}

} // namespace ns3::wsn
