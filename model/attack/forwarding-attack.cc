// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/attack/forwarding-attack.h"

#include "ns3/wsn-error.h"

#include "ns3/string.h"

#include <sstream>

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(ForwardingAttack);

TypeId
ForwardingAttack::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::ForwardingAttack")
            .SetParent<Attack>()
            .SetGroupName("WsnIds")
            .AddAttribute(
                "Origins",
                "With routing: the sensors whose packets it drops as a relay; none for "
                "all. A scenario gives a list, and a program numbers with spaces between.",
                StringValue(""),
                MakeStringAccessor(&ForwardingAttack::m_origins),
                MakeStringChecker());
    return tid;
}

std::set<uint32_t>
ForwardingAttack::ParseOrigins() const
{
    std::set<uint32_t> sensors;
    std::istringstream words(m_origins);
    for (uint32_t sensor = 0; words >> sensor;)
    {
        sensors.insert(sensor);
    }
    if (!words.eof())
    {
        throw Error("the origins are '" + m_origins + "'. Give numbers with spaces between.");
    }
    return sensors;
}

void
ForwardingAttack::Validate() const
{
    Attack::Validate();
    ParseOrigins();
}

std::vector<std::string>
ForwardingAttack::ListRoutingKeys() const
{
    return {"origins"};
}

bool
ForwardingAttack::ActsOnRouting() const
{
    return true;
}

bool
ForwardingAttack::PacesItself() const
{
    return true;
}

bool
ForwardingAttack::ShouldRelay(RelayPlan& plan)
{
    const std::set<uint32_t>& chosen = m_chosen ? *m_chosen : m_chosen.emplace(ParseOrigins());
    const std::optional<uint32_t> origin = GetSensor().GetNetwork()->FindSensor(plan.origin);
    if ((!chosen.empty() && chosen.count(origin.value_or(UINT32_MAX)) == 0) ||
        GetRandom().GetValue() >= GetRelayDropProbability() || !Dares())
    {
        return true;
    }
    MarkCarriedOut();
    return false;
}

} // namespace ns3::wsn
