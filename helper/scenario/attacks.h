// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SCENARIO_ATTACKS_H
#define WSN_SCENARIO_ATTACKS_H

#include "helper/scenario/key-reader.h"

#include <set>

namespace ns3::wsn
{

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

#endif // WSN_SCENARIO_ATTACKS_H
