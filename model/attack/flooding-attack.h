// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_FLOODING_ATTACK_H
#define WSN_FLOODING_ATTACK_H

#include "ns3/wsn-attack.h"

namespace ns3::wsn
{

/// As head, sends many loud adverts, which drain the listeners and draw in distant members.
class FloodingAttack : public HeadAttack
{
  public:
    static TypeId GetTypeId();

    std::string GetLabel() const override;
    void Validate() const override;
    std::vector<IdleKeys> FindIdleKeys() const override;
    void PlanAdverts(AdvertPlan& plan) override;

  private:
    uint32_t m_adverts{0};
    uint32_t m_minAdverts{0};
    uint32_t m_maxAdverts{0};
    double m_powerGainDb{0};
};

} // namespace ns3::wsn

#endif // WSN_FLOODING_ATTACK_H
