// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SCHEDULING_ATTACK_H
#define WSN_SCHEDULING_ATTACK_H

#include "ns3/wsn-attack.h"

namespace ns3::wsn
{

/// As head, tells its members one by one to use the same slots, so that their packets collide.
class SchedulingAttack : public HeadAttack
{
  public:
    static TypeId GetTypeId();

    std::string GetLabel() const override;
    void PlanSchedule(SchedulePlan& plan) override;

  private:
    uint32_t m_membersPerSlot{0};
};

} // namespace ns3::wsn

#endif // WSN_SCHEDULING_ATTACK_H
