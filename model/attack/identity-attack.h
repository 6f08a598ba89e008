// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_IDENTITY_ATTACK_H
#define WSN_IDENTITY_ATTACK_H

#include "ns3/wsn-attack.h"

namespace ns3::wsn
{

/// An attack under the identities of honest sensors. With routing, those advertise a better rank
/// than it has, and drop what they are sent, while its own identity behaves.
class IdentityAttack : public Attack
{
  public:
    static TypeId GetTypeId();

    std::vector<std::string> ListRoutingKeys() const override;
    void OnRouting() override;
    bool AnswersTo(RadioAddress identity) const override;
    bool ShouldRelay(RelayPlan& plan) override;

  protected:
    /// The honest sensors whose identities it takes, out of those, which are in a random order.
    virtual std::vector<RadioAddress> ChooseVictims(std::vector<RadioAddress> honest) const = 0;
    const std::vector<RadioAddress>& GetVictims() const;

  private:
    void OnActiveRound() override;

    uint32_t m_rankGain{0};
    double m_dropProbability{0};
    bool m_chosen{false};
    std::vector<RadioAddress> m_victims;
};

} // namespace ns3::wsn

#endif // WSN_IDENTITY_ATTACK_H
