// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/attack/forwarding-attack.h"

namespace ns3::wsn
{

/// As head, sends nothing to the base station. As relay, passes nothing on.
class BlackholeAttack : public ForwardingAttack
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid = TypeId("ns3::wsn::BlackholeAttack")
                                      .SetParent<ForwardingAttack>()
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
        return !Dares();
    }

  private:
    double GetRelayDropProbability() const override
    {
        return 1;
    }
};

NS_OBJECT_ENSURE_REGISTERED(BlackholeAttack);

} // namespace ns3::wsn
