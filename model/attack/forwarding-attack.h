// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_FORWARDING_ATTACK_H
#define WSN_FORWARDING_ATTACK_H

#include "ns3/wsn-attack.h"

#include <set>

namespace ns3::wsn
{

/// An attack that drops what it should pass on: as head, and as relay for all origins or chosen
/// ones.
class ForwardingAttack : public HeadAttack
{
  public:
    static TypeId GetTypeId();

    void Validate() const override;
    std::vector<std::string> ListRoutingKeys() const override;
    bool ShouldRelay(RelayPlan& plan) override;

  protected:
    /// The chance that it drops a packet of a chosen origin.
    virtual double GetRelayDropProbability() const = 0;

  private:
    bool ActsOnRouting() const override;
    bool PacesItself() const override;
    std::set<uint32_t> ParseOrigins() const;

    std::string m_origins;
    std::optional<std::set<uint32_t>> m_chosen;
};

} // namespace ns3::wsn

#endif // WSN_FORWARDING_ATTACK_H
