// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DENIAL_OF_SLEEP_ATTACK_H
#define WSN_DENIAL_OF_SLEEP_ATTACK_H

#include "ns3/wsn-attack.h"

namespace ns3::wsn
{

/// As head, keeps its members awake between their slots, so that they pay to overhear each other.
class DenialOfSleepAttack : public HeadAttack
{
  public:
    static TypeId GetTypeId();

    std::string GetLabel() const override;
    void PlanSchedule(SchedulePlan& plan) override;
};

} // namespace ns3::wsn

#endif // WSN_DENIAL_OF_SLEEP_ATTACK_H
