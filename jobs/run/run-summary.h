// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RUN_SUMMARY_H
#define WSN_RUN_SUMMARY_H

#include "results/run-figures.h"

#include "ns3/wsn-sensor-network.h"

namespace ns3::wsn
{

/// What became of one simulated network.
struct RunSummary : RunTotals
{
    std::vector<std::pair<std::string, std::size_t>> labels; ///< those that have records
    Ledger readings;
    Table byRound;
    Table bans; ///< a row for each
};

/// Watches a network from before its run, in order to sum it up afterwards. It must outlive the
/// run.
class RunObserver
{
  public:
    /// A network without a Quarantine isolates nobody. What happens in the first `idleRounds`,
    /// while the defence is warming up, is not held against it.
    RunObserver(Ptr<SensorNetwork> network, uint32_t idleRounds);
    RunObserver(const RunObserver&) = delete;
    RunObserver& operator=(const RunObserver&) = delete;

    RunSummary Summarise() const;

  private:
    struct Deeds
    {
        uint32_t firstAttack{0};
        std::vector<uint32_t> harmfulRounds;
        uint32_t firstListed{0};
    };

    void OnRoundEnd(uint32_t round);
    void OnListed(uint32_t node, uint32_t round, uint32_t lastRound);
    /// Holds the quarantine's listings against what the sensors really did.
    void SummariseDefence(RunTotals& summary) const;

    Ptr<SensorNetwork> m_network;
    uint32_t m_idleRounds;
    std::vector<Deeds> m_deeds; ///< by node
    Table m_bans;
};

} // namespace ns3::wsn

#endif // WSN_RUN_SUMMARY_H
