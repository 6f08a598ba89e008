// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-attack.h"

namespace ns3::wsn
{

/// As head, sends nothing to the base station.
class BlackholeAttack : public HeadAttack
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid = TypeId("ns3::wsn::BlackholeAttack")
                                      .SetParent<Attack>()
                                      .SetGroupName("WsnIds")
                                      .AddConstructor<BlackholeAttack>();
        return tid;
    }

    std::string GetLabel() const override
    {
        return "blackhole";
    }

    void PlanAdverts(AdvertPlan& /*plan*/) override
    {
        MarkCarriedOut(); // a head that is set to drop counts, even if nothing comes to drop
    }

    bool ShouldForward() override
    {
        return false;
    }
};

NS_OBJECT_ENSURE_REGISTERED(BlackholeAttack);

} // namespace ns3::wsn
