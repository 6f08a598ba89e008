// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_BLACKHOLE_ATTACK_H
#define WSN_BLACKHOLE_ATTACK_H

#include "ns3/wsn-attack.h"

namespace ns3::wsn
{

/// As head, sends nothing to the base station.
class BlackholeAttack : public HeadAttack
{
  public:
    static TypeId GetTypeId();

    std::string GetLabel() const override;
    void PlanAdverts(AdvertPlan& plan) override;
    bool ShouldForward() override;
};

} // namespace ns3::wsn

#endif // WSN_BLACKHOLE_ATTACK_H
