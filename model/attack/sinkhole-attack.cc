// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/radio/decibels.h"

#include "ns3/wsn-attack.h"

#include "ns3/double.h"

namespace ns3::wsn
{

/// Is head in every round, with an advert so loud that it draws in most of the field.
class SinkholeAttack : public HeadAttack
{
  public:
    static TypeId GetTypeId()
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
                .AddAttribute(
                    "DropProbability",
                    "The chance that it drops a packet. At 0 it only gathers the traffic.",
                    DoubleValue(0),
                    MakeDoubleAccessor(&SinkholeAttack::m_dropProbability),
                    MakeDoubleChecker<double>(0, 1));
        return tid;
    }

    std::string GetLabel() const override
    {
        return "sinkhole";
    }

    std::vector<IdleKeys> FindIdleKeys() const override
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

    bool ShouldLead(bool /*elected*/) override
    {
        return Attack::ShouldLead(true); // as if it were always elected
    }

    void PlanAdverts(AdvertPlan& plan) override
    {
        plan.gain = DbToRatio(m_powerGainDb);
        MarkCarriedOut();
    }

    bool ShouldForward() override
    {
        return GetRandom().GetValue() >= m_dropProbability;
    }

  private:
    double m_powerGainDb{0};
    double m_dropProbability{0};
};

NS_OBJECT_ENSURE_REGISTERED(SinkholeAttack);

} // namespace ns3::wsn
