// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/attack/identity-attack.h"

#include "model/attack/lure.h"

#include "ns3/double.h"
#include "ns3/uinteger.h"

#include <utility>

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(IdentityAttack);

TypeId
IdentityAttack::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::IdentityAttack")
            .SetParent<Attack>()
            .SetGroupName("WsnIds")
            .AddAttribute("RankGain",
                          LURE_HELP,
                          UintegerValue(LURE_HOPS),
                          MakeUintegerAccessor(&IdentityAttack::m_rankGain),
                          MakeUintegerChecker<uint32_t>(0, 256))
            .AddAttribute("DropProbability",
                          "With routing: the chance that it drops a packet that is sent to a "
                          "stolen identity.",
                          DoubleValue(1),
                          MakeDoubleAccessor(&IdentityAttack::m_dropProbability),
                          MakeDoubleChecker<double>(0, 1));
    return tid;
}

std::vector<std::string>
IdentityAttack::ListRoutingKeys() const
{
    return {"rank_gain", "drop_probability"};
}

void
IdentityAttack::OnActiveRound()
{
    if (std::exchange(m_chosen, true))
    {
        return;
    }
    std::vector<RadioAddress> honest;
    for (const Ptr<LeachSensor>& sensor : GetSensor().GetNetwork()->GetSensors())
    {
        if (!sensor->IsCompromised())
        {
            honest.push_back(sensor->GetRadio().GetRadioAddress());
            std::swap(honest.back(), honest[GetRandom().GetInteger(0, honest.size() - 1)]);
        }
    }
    m_victims = ChooseVictims(std::move(honest));
    if (GetSensor().GetRouter() != nullptr)
    {
        GetSensor().GetRadio().EnableOverhearing();
    }
}

void
IdentityAttack::OnRouting()
{
    for (const RadioAddress victim : m_victims)
    {
        RepeatInRound(Min(Seconds(LURE_PERIOD_S), GetTimeLeftInRound()), [this, victim] {
            Router& router = *GetSensor().GetRouter();
            if (router.GetParent())
            {
                Advertisement forged = Lure(router.GetPlace(), m_rankGain);
                forged.sender = victim;
                router.Advertise(forged);
                MarkImpersonated(victim);
                MarkCarriedOut();
            }
        });
    }
}

bool
IdentityAttack::AnswersTo(RadioAddress identity) const
{
    return std::count(m_victims.begin(), m_victims.end(), identity) > 0;
}

bool
IdentityAttack::ShouldRelay(RelayPlan& plan)
{
    return !AnswersTo(plan.addressee) || GetRandom().GetValue() >= m_dropProbability;
}

const std::vector<RadioAddress>&
IdentityAttack::GetVictims() const
{
    return m_victims;
}

} // namespace ns3::wsn
