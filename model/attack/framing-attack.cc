// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/attack/framing-attack.h"

#include "model/attack/lies.h"

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(FramingAttack);

TypeId
FramingAttack::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::wsn::FramingAttack")
                                  .SetParent<Attack>()
                                  .SetGroupName("WsnIds")
                                  .AddConstructor<FramingAttack>();
    return tid;
}

std::string
FramingAttack::GetLabel() const
{
    return "framing";
}

std::vector<IdleKeys>
FramingAttack::FindIdleKeys() const
{
    std::vector<IdleKeys> idle = Attack::FindIdleKeys();
    idle.push_back({{"lies"},
                    {"type"},
                    "this attack always frames others, and has nothing to hide",
                    "",
                    IdleKeys::OVERRIDDEN});
    return idle;
}

bool
FramingAttack::NeedsReports() const
{
    return true;
}

bool
FramingAttack::ShouldReport(Report& report)
{
    if (FrameHonestHeads(report, GetSensor(), GetRandom()))
    {
        MarkCarriedOut();
    }
    return true;
}

} // namespace ns3::wsn
