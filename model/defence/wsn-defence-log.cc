// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-defence-log.h"

#include "model/monitor/counter-monitor.h"

#include "ns3/wsn-labels.h"
#include "ns3/wsn-leach-sensor.h"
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

DefenceLog::DefenceLog(Ptr<LeachNetwork> network, uint32_t idleRounds)
    : m_network(network),
      m_idleRounds(idleRounds),
      m_deeds(network->GetSensors().size())
{
    for (const char* name : {"node", "first_round", "last_round", "compromised"})
    {
        m_bans.columns.push_back({name, Column::Type::Integer, Role::Truth});
    }
    CounterMonitor::Of(network)->TraceConnectWithoutContext(
        "Records",
        MakeCallback(&DefenceLog::OnRecords, this));
    if (const Ptr<Quarantine> quarantine = network->GetObject<Quarantine>())
    {
        quarantine->TraceConnectWithoutContext("Listed", MakeCallback(&DefenceLog::OnListed, this));
    }
}

void
DefenceLog::OnRecords(uint32_t round, const Table& records)
{
    const Column& labels = records.Get(LABEL_COLUMN);
    for (std::size_t row = 0; row < records.Rows(); ++row)
    {
        if (round > m_idleRounds && IsAttackRow(labels, row))
        {
            Deeds& deeds = m_deeds[static_cast<std::size_t>(records.Get("node").values[row])];
            deeds.firstAttack = deeds.firstAttack > 0 ? deeds.firstAttack : round;
            if (records.Get("is_head").values[row] == 0 ||
                records.Get("join_received").values[row] > 0)
            {
                deeds.harmfulRounds.push_back(round);
            }
        }
    }
}

void
DefenceLog::OnListed(uint32_t node, uint32_t round, uint32_t lastRound)
{
    m_deeds[node].firstListed = m_deeds[node].firstListed > 0 ? m_deeds[node].firstListed : round;
    m_bans.Get("node").values.push_back(node);
    m_bans.Get("first_round").values.push_back(round + 1);
    m_bans.Get("last_round").values.push_back(lastRound);
    m_bans.Get("compromised")
        .values.push_back(m_network->GetSensors()[node]->IsCompromised() ? 1 : 0);
}

DefenceLog::Summary
DefenceLog::Summarise() const
{
    Summary summary;
    Delays harmfulRounds;
    Delays rounds;
    for (std::size_t node = 0; node < m_deeds.size(); ++node)
    {
        const Deeds& deeds = m_deeds[node];
        const bool isolated = deeds.firstListed > 0;
        (m_network->GetSensors()[node]->IsCompromised() ? summary.attackersIsolated
                                                        : summary.honestIsolated) +=
            isolated ? 1 : 0;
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
    harmfulRounds.Summarise(summary.harmfulRounds, summary.harmfulRoundsUndetected);
    rounds.Summarise(summary.roundsToDetection, summary.roundsUndetected);
    return summary;
}

const Table&
DefenceLog::GetBans() const
{
    return m_bans;
}

} // namespace ns3::wsn
