// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/attack/identity-attack.h"
#include "model/attack/lies.h"

#include "ns3/uinteger.h"

namespace ns3::wsn
{

/// Uses many identities at once. As a member, each takes a slot, and votes against honest heads.
class SybilAttack : public IdentityAttack
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid =
            TypeId("ns3::wsn::SybilAttack")
                .SetParent<IdentityAttack>()
                .SetGroupName("WsnIds")
                .AddConstructor<SybilAttack>()
                .AddAttribute("Identities",
                              "How many honest sensors' identities it uses beside its own.",
                              UintegerValue(4),
                              MakeUintegerAccessor(&SybilAttack::m_identities),
                              MakeUintegerChecker<uint32_t>(0, 50));
        return tid;
    }

    std::string GetLabel() const override
    {
        return "sybil";
    }

    std::vector<RadioAddress> ListFalseMembers() override
    {
        if (GetSensor().GetCounters().advertPowerW == 0) // it has no head to join
        {
            return {};
        }
        for (const RadioAddress victim : GetVictims())
        {
            MarkImpersonated(victim);
            MarkCarriedOut();
        }
        return GetVictims();
    }

    void ForgeReport(Report& report) override
    {
        FrameHonestHeads(report, GetSensor(), GetRandom());
    }

  private:
    bool NeedsHeads() const override
    {
        return true;
    }

    std::vector<RadioAddress> ChooseVictims(std::vector<RadioAddress> honest) const override
    {
        honest.resize(std::min<std::size_t>(honest.size(), m_identities));
        return honest;
    }

    uint32_t m_identities{0};
};

NS_OBJECT_ENSURE_REGISTERED(SybilAttack);

} // namespace ns3::wsn
