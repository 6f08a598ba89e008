// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-attack.h"

#include "ns3/double.h"

namespace ns3::wsn
{

/// Advertises a version of the tree that the roots never began, so that all nodes rebuild it.
class VersionAttack : public RoutingAttack
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid =
            TypeId("ns3::wsn::VersionAttack")
                .SetParent<Attack>()
                .SetGroupName("WsnIds")
                .AddConstructor<VersionAttack>()
                .AddAttribute("RaisesPerRound",
                              "How often in a round it raises the version. At 0 it never does.",
                              DoubleValue(1),
                              MakeDoubleAccessor(&VersionAttack::m_raisesPerRound),
                              MakeDoubleChecker<double>(0, 1000));
        return tid;
    }

    std::string GetLabel() const override
    {
        return "version";
    }

    void OnRouting() override
    {
        const double raises = std::max(m_raisesPerRound, 1.0);
        RepeatInRound(Seconds(GetTimeLeftInRound().GetSeconds() / raises), [this] {
            Advertisement forged = GetRouter().GetPlace();
            if (GetRouter().GetParent() && GetRandom().GetValue() < m_raisesPerRound)
            {
                ++forged.version;
                GetRouter().Advertise(forged);
                MarkCarriedOut();
            }
        });
    }

  private:
    double m_raisesPerRound{0};
};

NS_OBJECT_ENSURE_REGISTERED(VersionAttack);

} // namespace ns3::wsn
