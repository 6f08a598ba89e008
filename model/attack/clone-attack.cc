// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/attack/identity-attack.h"

namespace ns3::wsn
{

/// Is one distant sensor a second time, so that this one gets the blame. Under its own identity it
/// offers no route.
class CloneAttack : public IdentityAttack
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid = TypeId("ns3::wsn::CloneAttack")
                                      .SetParent<IdentityAttack>()
                                      .SetGroupName("WsnIds")
                                      .AddConstructor<CloneAttack>();
        return tid;
    }

    std::string GetLabel() const override
    {
        return "clone";
    }

    bool NeedsRouting() const override
    {
        return true;
    }

    void PlanAdvertisement(Advertisement& advertisement) const override
    {
        advertisement.rank = INFINITE_RANK;
    }

  private:
    /// The farthest of a few, so that clones seldom share a victim.
    std::vector<RadioAddress> ChooseVictims(std::vector<RadioAddress> honest) const override
    {
        constexpr std::size_t FEW = 8;
        honest.resize(std::min(honest.size(), FEW));
        const Radio& radio = GetSensor().GetRadio();
        std::stable_sort(honest.begin(), honest.end(), [&](RadioAddress a, RadioAddress b) {
            return radio.GetDistanceM(a) > radio.GetDistanceM(b);
        });
        honest.resize(std::min<std::size_t>(honest.size(), 1));
        return honest;
    }
};

NS_OBJECT_ENSURE_REGISTERED(CloneAttack);

} // namespace ns3::wsn
