// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/attack/sinkhole-attack.h"

#include "model/radio/decibels.h"

#include "ns3/double.h"

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(SinkholeAttack);

TypeId
SinkholeAttack::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::SinkholeAttack")
            .SetParent<Attack>()
            .SetGroupName("WsnIds")
            .AddConstructor<SinkholeAttack>()
            .AddAttribute("PowerGainDb",
                          "How much louder its advert is than honest ones.",
                          DoubleValue(20),
                          MakeDoubleAccessor(&SinkholeAttack::m_powerGainDb),
                          MakeDoubleChecker<double>(0, 60))
            .AddAttribute("DropProbability",
                          "The chance that it drops a packet. At 0 it only gathers the traffic.",
                          DoubleValue(0),
                          MakeDoubleAccessor(&SinkholeAttack::m_dropProbability),
                          MakeDoubleChecker<double>(0, 1));
    return tid;
}

std::string
SinkholeAttack::GetLabel() const
{
    return "sinkhole";
}

std::vector<IdleKeys>
SinkholeAttack::FindIdleKeys() const
{
    std::vector<IdleKeys> idle = Attack::FindIdleKeys();
    if (!HasHeadProbability())
    {
        idle.push_back({{"takeover_round"},
                        {"type", "head_probability"},
                        "a sinkhole is head in every round anyway",
                        "Set head_probability"});
    }
    return idle;
}

bool
SinkholeAttack::ShouldLead(bool /*elected*/)
{
    return Attack::ShouldLead(true); // as if it were always elected
}

void
SinkholeAttack::PlanAdverts(AdvertPlan& plan)
{
    plan.gain = DbToRatio(m_powerGainDb);
    MarkCarriedOut();
}

bool
SinkholeAttack::ShouldForward()
{
    return GetRandom().GetValue() >= m_dropProbability;
}

} // namespace ns3::wsn
