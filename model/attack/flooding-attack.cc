// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/attack/flooding-attack.h"

#include "model/radio/decibels.h"

#include "ns3/wsn-error.h"

#include "ns3/double.h"
#include "ns3/uinteger.h"

#include <fmt/format.h>

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(FloodingAttack);

TypeId
FloodingAttack::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::FloodingAttack")
            .SetParent<Attack>()
            .SetGroupName("WsnIds")
            .AddConstructor<FloodingAttack>()
            .AddAttribute("Adverts",
                          "Adverts a round. 0: a number drawn anew each round, between the next "
                          "two. No more than the radio's queue length are sent.",
                          UintegerValue(0),
                          MakeUintegerAccessor(&FloodingAttack::m_adverts),
                          MakeUintegerChecker<uint32_t>(0, 10000))
            .AddAttribute("MinAdverts",
                          "The fewest adverts that it draws.",
                          UintegerValue(10),
                          MakeUintegerAccessor(&FloodingAttack::m_minAdverts),
                          MakeUintegerChecker<uint32_t>(1, 10000))
            .AddAttribute("MaxAdverts",
                          "The most adverts that it draws.",
                          UintegerValue(50),
                          MakeUintegerAccessor(&FloodingAttack::m_maxAdverts),
                          MakeUintegerChecker<uint32_t>(1, 10000))
            .AddAttribute("PowerGainDb",
                          "How much louder its adverts are than honest ones.",
                          DoubleValue(3),
                          MakeDoubleAccessor(&FloodingAttack::m_powerGainDb),
                          MakeDoubleChecker<double>(0, 60));
    return tid;
}

std::string
FloodingAttack::GetLabel() const
{
    return "flooding";
}

void
FloodingAttack::Validate() const
{
    Attack::Validate();
    if (m_adverts == 0 && m_maxAdverts < m_minAdverts)
    {
        throw Error(fmt::format("the most adverts, {}, are fewer than the fewest, {}. Set both.",
                                m_maxAdverts,
                                m_minAdverts));
    }
}

std::vector<IdleKeys>
FloodingAttack::FindIdleKeys() const
{
    std::vector<IdleKeys> idle = Attack::FindIdleKeys();
    if (m_adverts > 0)
    {
        idle.push_back({{"min_adverts", "max_adverts"},
                        {"adverts"},
                        "the number of adverts is fixed",
                        "Set adverts = 0"});
    }
    return idle;
}

void
FloodingAttack::PlanAdverts(AdvertPlan& plan)
{
    plan.count = m_adverts > 0 ? m_adverts : GetRandom().GetInteger(m_minAdverts, m_maxAdverts);
    plan.gain = DbToRatio(m_powerGainDb);
    if (plan.count > 1 || plan.gain > 1)
    {
        MarkCarriedOut();
    }
}

} // namespace ns3::wsn
