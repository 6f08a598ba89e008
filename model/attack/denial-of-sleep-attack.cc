// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/attack/denial-of-sleep-attack.h"

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(DenialOfSleepAttack);

TypeId
DenialOfSleepAttack::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::wsn::DenialOfSleepAttack")
                                  .SetParent<Attack>()
                                  .SetGroupName("WsnIds")
                                  .AddConstructor<DenialOfSleepAttack>();
    return tid;
}

std::string
DenialOfSleepAttack::GetLabel() const
{
    return "denial-of-sleep";
}

void
DenialOfSleepAttack::PlanSchedule(SchedulePlan& plan)
{
    plan.stayAwake = true;
    MarkCarriedOut();
}

} // namespace ns3::wsn
