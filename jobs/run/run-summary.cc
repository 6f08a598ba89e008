// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/run/run-summary.h"

#include "model/monitor/network-history.h"

#include "ns3/wsn-sensor-network.h"

namespace ns3::wsn
{

std::optional<double>
RunSummary::DeliveryIn(uint32_t firstRound, uint32_t lastRound) const
{
    double sensed = 0;
    double delivered = 0;
    for (std::size_t row = firstRound - 1; row < lastRound && row < byRound.Rows(); ++row)
    {
        sensed += byRound.Get("sensed").values[row];
        delivered += byRound.Get("delivered").values[row];
    }
    return sensed > 0 ? std::optional(delivered / sensed) : std::nullopt;
}

RunObserver::RunObserver(Ptr<SensorNetwork> network, uint32_t idleRounds)
    : m_network(network),
      m_log(network, idleRounds)
{
    NetworkHistory::Of(network);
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
    summary.readingsSensed = summary.readings.sensed.honest;
    summary.readingsDelivered = summary.readings.delivered.honest;
    summary.delayS = summary.readings.delayS;
    summary.firstDeathRound = history->GetFirstDeathRound();
    summary.halfDeathRound = history->GetHalfDeathRound();
    summary.lastDeathRound = history->GetLastDeathRound();
    m_log.Summarise(summary);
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

const Table&
RunObserver::GetBans() const
{
    return m_log.GetBans();
}

} // namespace ns3::wsn
