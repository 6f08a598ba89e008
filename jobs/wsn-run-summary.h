// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RUN_SUMMARY_H
#define WSN_RUN_SUMMARY_H

#include "ns3/wsn-defence-log.h"

namespace ns3::wsn
{

/// What became of one simulated network.
struct RunSummary
{
    uint32_t nodes{0};
    uint32_t attackers{0};
    uint32_t alive{0};
    uint32_t rounds{0};
    uint64_t framesSent{0};
    std::size_t records{0};
    std::vector<std::pair<std::string, std::size_t>> labels;
    Ledger readings;
    std::optional<uint32_t> firstDeathRound;
    std::optional<uint32_t> halfDeathRound; ///< nothing while more than half live
    std::optional<uint32_t> lastDeathRound; ///< nothing while any sensor lives
    double energySpentJ{0};
    double energyLeftJ{0};
    /// What honest sensors spent on reports and blacklists, as a share of all that they spent.
    double defenceEnergyShare{0};
    DefenceLog::Summary defence;
    Table byRound;

    /// Under the names that they have in JSON and SQLite. Empty where undefined.
    std::vector<std::pair<std::string, std::optional<double>>> Figures() const;
    /// Delivery over those rounds; nothing if no honest sensor lived in them.
    std::optional<double> DeliveryIn(uint32_t firstRound, uint32_t lastRound) const;
};

/// Watches a network from before its run, in order to sum it up afterwards.
class RunObserver
{
  public:
    /// `idleRounds` are as for DefenceLog.
    RunObserver(Ptr<SensorNetwork> network, uint32_t idleRounds);

    RunSummary Summarise() const;
    const Table& GetBans() const;

  private:
    Ptr<SensorNetwork> m_network;
    DefenceLog m_log;
};

} // namespace ns3::wsn

#endif // WSN_RUN_SUMMARY_H
