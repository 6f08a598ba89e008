// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-attack.h"

#include "ns3/double.h"

namespace ns3::wsn
{

/// Advertises its best route, and sends its own packets and its children's the long way.
class WorstParentAttack : public RoutingAttack
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid =
            TypeId("ns3::wsn::WorstParentAttack")
                .SetParent<Attack>()
                .SetGroupName("WsnIds")
                .AddConstructor<WorstParentAttack>()
                .AddAttribute("DetourProbability",
                              "The chance that a packet goes to its worst possible parent.",
                              DoubleValue(1),
                              MakeDoubleAccessor(&WorstParentAttack::m_detourProbability),
                              MakeDoubleChecker<double>(0, 1));
        return tid;
    }

    std::string GetLabel() const override
    {
        return "worst-parent";
    }

    RadioAddress ChooseNextHop(RadioAddress parent) override
    {
        // A node of a still higher rank may be a descendant, which would bring the packet back.
        const uint16_t rank = GetRouter().GetPlace().rank;
        Advertisement worst{parent, 0, 0};
        uint16_t parentRank = 0;
        for (const Advertisement& candidate : GetRouter().ListCandidates())
        {
            parentRank = candidate.sender == parent ? candidate.rank : parentRank;
            worst = candidate.rank > worst.rank && candidate.rank < rank + HOP_RANK / 2 ? candidate
                                                                                        : worst;
        }
        if (worst.rank < parentRank + HOP_RANK / 2 || GetRandom().GetValue() >= m_detourProbability)
        {
            return parent;
        }
        MarkCarriedOut();
        return worst.sender;
    }

  private:
    double m_detourProbability{0};
};

NS_OBJECT_ENSURE_REGISTERED(WorstParentAttack);

} // namespace ns3::wsn
