// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-attack.h"

#include "ns3/uinteger.h"

namespace ns3::wsn
{

/// As head, tells its members one by one to use the same slots, so that their packets collide.
class SchedulingAttack : public HeadAttack
{
  public:
    static TypeId GetTypeId()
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

    std::string GetLabel() const override
    {
        return "scheduling";
    }

    void PlanSchedule(SchedulePlan& plan) override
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

  private:
    uint32_t m_membersPerSlot{0};
};

NS_OBJECT_ENSURE_REGISTERED(SchedulingAttack);

} // namespace ns3::wsn
