// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-attack.h"

namespace ns3::wsn
{

/// As head, keeps its members awake between their slots, so that they pay to overhear each other.
class DenialOfSleepAttack : public HeadAttack
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid = TypeId("ns3::wsn::DenialOfSleepAttack")
                                      .SetParent<Attack>()
                                      .SetGroupName("WsnIds")
                                      .AddConstructor<DenialOfSleepAttack>();
        return tid;
    }

    std::string GetLabel() const override
    {
        return "denial-of-sleep";
    }

    void PlanSchedule(SchedulePlan& plan) override
    {
        plan.stayAwake = true;
        MarkCarriedOut();
    }
};

NS_OBJECT_ENSURE_REGISTERED(DenialOfSleepAttack);

} // namespace ns3::wsn
