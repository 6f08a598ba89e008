// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TABLE_READERS_H
#define WSN_TABLE_READERS_H

#include "helper/scenario/key-reader.h"

#include <set>

// The readers of a scenario's larger tables. Each has a source file of its own.

namespace ns3::wsn
{

/// Reads `[field]` into the scenario's `nodes` and `field`.
void ReadField(KeyReader section, Scenario& scenario, Notes& notes);

/// Reads `[ids]` into the scenario's `detection` and `defence`.
void ReadDetection(KeyReader ids, Scenario& scenario, Notes& notes);

/// The keys of `[radio]`, `[energy]` and `[protocol]` that the other settings leave without effect.
std::vector<IdleKeys> FindIdleNetworkKeys(const Scenario& scenario);

/// Reads `[[attack]]` blocks in turn, into the `attacks` of a scenario whose field and rounds are
/// read.
class AttackReader
{
  public:
    AttackReader(Scenario& scenario, Notes& notes);

    void Read(KeyReader block);

  private:
    void ChooseAttackers(KeyReader& block,
                         const std::string& label,
                         Scenario::Attackers& attackers);

    Scenario& m_scenario;
    Notes& m_notes;
    std::set<uint32_t> m_named;
    double m_shares{0};
    uint32_t m_drawn{0};
};

} // namespace ns3::wsn

#endif // WSN_TABLE_READERS_H
