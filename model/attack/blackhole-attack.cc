// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/attack/blackhole-attack.h"

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(BlackholeAttack);

TypeId
BlackholeAttack::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::wsn::BlackholeAttack")
                                  .SetParent<Attack>()
                                  .SetGroupName("WsnIds")
                                  .AddConstructor<BlackholeAttack>();
    return tid;
}

std::string
BlackholeAttack::GetLabel() const
{
    return "blackhole";
}

void
BlackholeAttack::PlanAdverts(AdvertPlan& /*plan*/)
{
    MarkCarriedOut(); // a head that is set to drop counts, even if nothing comes to drop
}

bool
BlackholeAttack::ShouldForward()
{
    return false;
}

} // namespace ns3::wsn
