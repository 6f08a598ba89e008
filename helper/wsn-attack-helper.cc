// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-attack-helper.h"

#include "helper/find-application.h"

#include "ns3/wsn-attack.h"
#include "ns3/wsn-error.h"

namespace ns3::wsn
{

AttackHelper::AttackHelper(const std::string& type)
{
    std::vector<std::string> known;
    for (const auto& [label, id] : FindAttackTypes())
    {
        if (known.emplace_back(id.GetName()) == type)
        {
            m_attack.SetTypeId(id);
            return;
        }
    }
    throw Error(DescribeUnknown("attack", type, known));
}

void
AttackHelper::Set(const std::string& name, const AttributeValue& value)
{
    m_attack.Set(name, value);
}

void
AttackHelper::Install(const NodeContainer& attackers) const
{
    for (uint32_t i = 0; i < attackers.GetN(); ++i)
    {
        const Ptr<LeachSensor> sensor = FindApplication<LeachSensor>(attackers.Get(i));
        if (!sensor)
        {
            throw Error("an attack needs a LEACH sensor. Install LEACH on the node first.");
        }
        m_attack.Create<Attack>()->Compromise(sensor);
    }
}

int64_t
AttackHelper::AssignStreams(const NodeContainer& nodes, int64_t stream)
{
    for (uint32_t i = 0; i < nodes.GetN(); ++i)
    {
        if (const Ptr<Attack> attack = nodes.Get(i)->GetObject<Attack>())
        {
            attack->AssignStreams(stream + Attack::STREAMS * i);
        }
    }
    return Attack::STREAMS * nodes.GetN();
}

} // namespace ns3::wsn
