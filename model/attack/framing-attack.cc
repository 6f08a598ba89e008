// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/attack/lies.h"

#include "ns3/wsn-attack.h"

namespace ns3::wsn
{

/// Does nothing wrong but accuse honest heads and relays in its reports, in step with the other
/// liars.
class FramingAttack : public HeadAttack
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid = TypeId("ns3::wsn::FramingAttack")
                                      .SetParent<Attack>()
                                      .SetGroupName("WsnIds")
                                      .AddConstructor<FramingAttack>();
        return tid;
    }

    std::string GetLabel() const override
    {
        return "framing";
    }

    std::vector<IdleKeys> FindIdleKeys() const override
    {
        std::vector<IdleKeys> idle = Attack::FindIdleKeys();
        idle.push_back({{"lies"},
                        {"type"},
                        "this attack always frames others, and has nothing to hide",
                        "",
                        IdleKeys::OVERRIDDEN});
        return idle;
    }

    bool ShouldReport(Report& report) override
    {
        if (FrameHonestHeads(report, GetSensor(), GetRandom()))
        {
            MarkCarriedOut();
        }
        return true;
    }

    bool ShouldReportRouting(RoutingReport& report) override
    {
        if (FrameHonestRelays(report, GetSensor()))
        {
            MarkCarriedOut();
        }
        return true;
    }

  private:
    bool ActsOnRouting() const override
    {
        return true;
    }

    bool NeedsReports() const override
    {
        return true;
    }
};

NS_OBJECT_ENSURE_REGISTERED(FramingAttack);

} // namespace ns3::wsn
