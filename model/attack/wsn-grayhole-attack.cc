// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-grayhole-attack.h"

#include "ns3/double.h"

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(GrayholeAttack);

TypeId
GrayholeAttack::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::GrayholeAttack")
            .SetParent<Attack>()
            .SetGroupName("WsnIds")
            .AddConstructor<GrayholeAttack>()
            .AddAttribute("DropProbability",
                          "The chance that it drops a packet.",
                          DoubleValue(0.5),
                          MakeDoubleAccessor(&GrayholeAttack::m_dropProbability),
                          MakeDoubleChecker<double>(0, 1));
    return tid;
}

std::string
GrayholeAttack::GetLabel() const
{
    return "grayhole";
}

void
GrayholeAttack::PlanAdverts(AdvertPlan& /*plan*/)
{
    if (m_dropProbability > 0)
    {
        MarkCarriedOut(); // a head that is set to drop counts, even if nothing comes to drop
    }
}

bool
GrayholeAttack::ShouldForward()
{
    return GetRandom().GetValue() >= m_dropProbability;
}

} // namespace ns3::wsn
