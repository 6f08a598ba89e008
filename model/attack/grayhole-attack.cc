// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/attack/forwarding-attack.h"

#include "ns3/boolean.h"
#include "ns3/double.h"

namespace ns3::wsn
{

/// As head and as relay, drops each packet for the base station at random.
class GrayholeAttack : public ForwardingAttack
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid =
            TypeId("ns3::wsn::GrayholeAttack")
                .SetParent<ForwardingAttack>()
                .SetGroupName("WsnIds")
                .AddConstructor<GrayholeAttack>()
                .AddAttribute("DropProbability",
                              "The chance that it drops a packet.",
                              DoubleValue(0.5),
                              MakeDoubleAccessor(&GrayholeAttack::m_dropProbability),
                              MakeDoubleChecker<double>(0, 1))
                .AddAttribute(
                    "StallsAlone",
                    "Whether, as a head without members, it sends nothing more in the round "
                    "once it has dropped a packet, as in WSN-DS.",
                    BooleanValue(false),
                    MakeBooleanAccessor(&GrayholeAttack::m_stallsAlone),
                    MakeBooleanChecker());
        return tid;
    }

    std::string GetLabel() const override
    {
        return "grayhole";
    }

    void PlanAdverts(AdvertPlan& /*plan*/) override
    {
        m_stalled = false;
        if (m_dropProbability > 0)
        {
            MarkCarriedOut(); // a head that is set to drop counts, even if nothing comes to drop
        }
    }

    bool ShouldForward() override
    {
        const bool forwards =
            !m_stalled && (GetRandom().GetValue() >= m_dropProbability || !Dares());
        m_stalled = !forwards && m_stallsAlone && GetSensor().GetCounters().joinsReceived == 0;
        return forwards;
    }

  private:
    double GetRelayDropProbability() const override
    {
        return m_dropProbability;
    }

    double m_dropProbability{0};
    bool m_stallsAlone{false};
    bool m_stalled{false}; ///< for the rest of this round
};

NS_OBJECT_ENSURE_REGISTERED(GrayholeAttack);

} // namespace ns3::wsn
