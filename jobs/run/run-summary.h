// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RUN_SUMMARY_H
#define WSN_RUN_SUMMARY_H

#include "jobs/run/defence-log.h"

#include <optional>

namespace ns3::wsn
{

/// What became of one simulated network.
struct RunSummary : RunTotals
{
    std::vector<std::pair<std::string, std::size_t>> labels; ///< those that have records
    Ledger readings;
    Table byRound;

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
