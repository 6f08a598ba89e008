// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/attack/scheduling-attack.h"

#include "ns3/uinteger.h"

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(SchedulingAttack);

TypeId
SchedulingAttack::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::SchedulingAttack")
            .SetParent<Attack>()
            .SetGroupName("WsnIds")
            .AddConstructor<SchedulingAttack>()
            .AddAttribute("MembersPerSlot",
                          "How many members it gives each slot to. By default, all share one.",
                          UintegerValue(65535),
                          MakeUintegerAccessor(&SchedulingAttack::m_membersPerSlot),
                          MakeUintegerChecker<uint32_t>(2, 65535));
    return tid;
}

std::string
SchedulingAttack::GetLabel() const
{
    return "scheduling";
}

void
SchedulingAttack::PlanSchedule(SchedulePlan& plan)
{
    if (plan.slots.size() < 2)
    {
        return; // a lone member has nobody to collide with
    }
    plan.unicast = true;
    for (LeachHeader::Slot& slot : plan.slots)
    {
        slot.index = static_cast<uint16_t>(slot.index / m_membersPerSlot);
    }
    MarkCarriedOut();
}

} // namespace ns3::wsn
