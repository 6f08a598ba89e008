// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/attack/forwarding-attack.h"
#include "model/attack/lure.h"
#include "model/radio/decibels.h"

#include "ns3/wsn-error.h"

#include "ns3/double.h"
#include "ns3/uinteger.h"

namespace ns3::wsn
{

/// Is head in every round, with an advert so loud that it draws in most of the field. With
/// routing, it advertises a better rank than it has.
class SinkholeAttack : public ForwardingAttack
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid =
            TypeId("ns3::wsn::SinkholeAttack")
                .SetParent<ForwardingAttack>()
                .SetGroupName("WsnIds")
                .AddConstructor<SinkholeAttack>()
                .AddAttribute("PowerGainDb",
                              "How much louder its advert is than honest ones.",
                              DoubleValue(20),
                              MakeDoubleAccessor(&SinkholeAttack::m_powerGainDb),
                              MakeDoubleChecker<double>(0, 60))
                .AddAttribute(
                    "DropProbability",
                    "The chance that it drops a packet. At 0 it only gathers the traffic. -1: "
                    "it drops none as head, and all as relay.",
                    DoubleValue(-1),
                    MakeDoubleAccessor(&SinkholeAttack::m_dropProbability),
                    MakeDoubleChecker<double>(-1, 1))
                .AddAttribute("RankGain",
                              LURE_HELP,
                              UintegerValue(LURE_HOPS),
                              MakeUintegerAccessor(&SinkholeAttack::m_rankGain),
                              MakeUintegerChecker<uint32_t>(0, 256));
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

    bool SeizesLead() const override
    {
        return true;
    }

    void PlanAdverts(AdvertPlan& plan) override
    {
        plan.gain = DbToRatio(m_powerGainDb);
        MarkCarriedOut();
    }

    bool ShouldForward() override
    {
        return GetRandom().GetValue() >= m_dropProbability || !Dares();
    }

    void Validate() const override
    {
        ForwardingAttack::Validate();
        if (m_dropProbability < 0 && m_dropProbability != -1)
        {
            throw Error("the drop probability is negative. Give one from 0 to 1, or leave it out.");
        }
    }

    std::vector<std::string> ListRoutingKeys() const override
    {
        return {"origins", "rank_gain"};
    }

    void PlanAdvertisement(Advertisement& advertisement) const override
    {
        advertisement = Lure(advertisement, m_rankGain);
    }

    void OnRouting() override
    {
        const auto markLie = [this] {
            if (m_rankGain > 0 && GetSensor().GetRouter()->GetParent())
            {
                MarkCarriedOut();
            }
        };
        markLie();
        RepeatInRound(Seconds(LURE_PERIOD_S),
                      markLie); // it may join the tree only later in the round
    }

  private:
    double GetRelayDropProbability() const override
    {
        return m_dropProbability < 0 ? 1 : m_dropProbability;
    }

    uint32_t m_rankGain{0};
    double m_powerGainDb{0};
    double m_dropProbability{0};
};

NS_OBJECT_ENSURE_REGISTERED(SinkholeAttack);

} // namespace ns3::wsn
