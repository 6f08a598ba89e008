// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-attack.h"

#include "ns3/double.h"

namespace ns3::wsn
{

/// Solicits without end, which keeps its neighbours' Trickle timers at their least interval.
class DisFloodAttack : public RoutingAttack
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid =
            TypeId("ns3::wsn::DisFloodAttack")
                .SetParent<Attack>()
                .SetGroupName("WsnIds")
                .AddConstructor<DisFloodAttack>()
                .AddAttribute("PacketsPerSecond",
                              "The rate of its DISs. At 0 it sends none.",
                              DoubleValue(1),
                              MakeDoubleAccessor(&DisFloodAttack::m_packetsPerSecond),
                              MakeDoubleChecker<double>(0, 1000));
        return tid;
    }

    std::string GetLabel() const override
    {
        return "dis-flood";
    }

    void OnRouting() override
    {
        if (m_packetsPerSecond > 0)
        {
            RepeatInRound(Seconds(1 / std::max(m_packetsPerSecond, 1e-6)), [this] {
                GetRouter().Solicit();
                MarkCarriedOut();
            });
        }
    }

  private:
    double m_packetsPerSecond{0};
};

NS_OBJECT_ENSURE_REGISTERED(DisFloodAttack);

} // namespace ns3::wsn
