// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ATTACK_HELPER_H
#define WSN_ATTACK_HELPER_H

#include "ns3/node-container.h"
#include "ns3/object-factory.h"

namespace ns3::wsn
{

/// Installs one kind of attack on sensors of a LEACH network.
class AttackHelper
{
  public:
    /// A TypeId's name, such as "ns3::wsn::GrayholeAttack".
    explicit AttackHelper(const std::string& type);

    void Set(const std::string& name, const AttributeValue& value);
    void Install(const NodeContainer& attackers) const;

    /// Fixes the streams of the attacks on these nodes, and returns how many it set aside. Each
    /// node has its own, attacker or not, so one attack never moves another's.
    static int64_t AssignStreams(const NodeContainer& nodes, int64_t stream);

  private:
    ObjectFactory m_attack;
};

} // namespace ns3::wsn

#endif // WSN_ATTACK_HELPER_H
