// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DEFENCE_LOG_H
#define WSN_DEFENCE_LOG_H

#include "results/run-figures.h"

#include "ns3/wsn-quarantine.h"

namespace ns3::wsn
{

/// Holds a quarantine's listings against what the sensors really did. It must outlive the run.
class DefenceLog
{
  public:
    /// A network without a Quarantine isolates nobody. What happens in the first `idleRounds`,
    /// while the defence is warming up, is not held against it.
    DefenceLog(Ptr<SensorNetwork> network, uint32_t idleRounds);
    DefenceLog(const DefenceLog&) = delete;
    DefenceLog& operator=(const DefenceLog&) = delete;

    /// Fills in the defence's totals.
    void Summarise(RunTotals& summary) const;
    /// A row for each ban.
    const Table& GetBans() const;

  private:
    struct Deeds
    {
        uint32_t firstAttack{0};
        std::vector<uint32_t> harmfulRounds;
        uint32_t firstListed{0};
    };

    void OnRoundEnd(uint32_t round);
    void OnListed(uint32_t node, uint32_t round, uint32_t lastRound);

    Ptr<SensorNetwork> m_network;
    uint32_t m_idleRounds;
    std::vector<Deeds> m_deeds; ///< by node
    Table m_bans;
};

} // namespace ns3::wsn

#endif // WSN_DEFENCE_LOG_H
