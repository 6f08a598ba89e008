// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-run-summary.h"

#include "model/monitor/network-history.h"

#include "ns3/wsn-sensor-network.h"

namespace ns3::wsn
{
namespace
{

std::optional<double>
Ratio(double part, double whole)
{
    return whole > 0 ? std::optional(part / whole) : std::nullopt;
}

} // namespace

std::vector<std::pair<std::string, std::optional<double>>>
RunSummary::Figures() const
{
    return {{"nodes", nodes},
            {"attackers", attackers},
            {"rounds", rounds},
            {"records", records},
            {"frames_sent", framesSent},
            {"packets_offered", readings.packetsOffered},
            {"packets_to_sink", readings.packetsToSink},
            {"delivery_ratio", Ratio(readings.delivered.honest, readings.sensed.honest)},
            {"delay_s", Ratio(readings.delayS, readings.delivered.honest)},
            {"alive", alive},
            {"first_death_round", firstDeathRound},
            {"half_death_round", halfDeathRound},
            {"last_death_round", lastDeathRound},
            {"energy_spent_j", energySpentJ},
            {"energy_left_j", energyLeftJ},
            {"defence_energy_share", defenceEnergyShare},
            {"honest_nodes_isolated", defence.honestIsolated},
            {"attackers_isolated", defence.attackersIsolated},
            {"harmful_attackers", defence.harmful},
            {"harmful_attackers_isolated", defence.harmfulIsolated},
            {"harmful_rounds_to_detection", defence.harmfulRounds},
            {"rounds_to_detection", defence.roundsToDetection},
            {"harmful_rounds_undetected", defence.harmfulRoundsUndetected},
            {"rounds_undetected", defence.roundsUndetected}};
}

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
    return Ratio(delivered, sensed);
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
    summary.firstDeathRound = history->GetFirstDeathRound();
    summary.halfDeathRound = history->GetHalfDeathRound();
    summary.lastDeathRound = history->GetLastDeathRound();
    summary.defence = m_log.Summarise();
    summary.byRound = history->GetRounds();
    for (const auto& label : history->GetLabelCounts())
    {
        if (label.second > 0)
        {
            summary.labels.push_back(label);
            summary.records += label.second;
        }
    }
    double honestJ = 0;
    double defenceJ = 0;
    for (const Ptr<Sensor>& sensor : m_network->GetSensors())
    {
        const double spentJ = sensor->GetRadio().GetEnergySpentJ();
        summary.energySpentJ += spentJ;
        summary.energyLeftJ += sensor->GetRadio().GetEnergyLeftJ();
        summary.attackers += sensor->IsCompromised() ? 1 : 0;
        honestJ += sensor->IsCompromised() ? 0 : spentJ;
        defenceJ += sensor->IsCompromised() ? 0 : sensor->GetDefenceEnergyJ();
    }
    summary.defenceEnergyShare = Ratio(defenceJ, honestJ).value_or(0);
    return summary;
}

const Table&
RunObserver::GetBans() const
{
    return m_log.GetBans();
}

} // namespace ns3::wsn
