// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-measured-links.h"

#include "ns3/mobility-model.h"
#include "ns3/simulator.h"

#include <algorithm>

namespace ns3::wsn
{

const LinkTrace::Link*
LinkTrace::Find(uint32_t sender, uint32_t receiver, double timeS) const
{
    const std::vector<Measurement>& all = bySender[sender];
    if (all.empty())
    {
        return nullptr;
    }
    const auto later = std::partition_point(all.begin() + 1, all.end(), [&](const auto& one) {
        return one.timeS <= timeS;
    });
    for (const Link& link : std::prev(later)->links)
    {
        if (link.receiver == receiver && link.deliveryRatio > 0)
        {
            return &link;
        }
    }
    return nullptr;
}

NS_OBJECT_ENSURE_REGISTERED(MeasuredLinks);

TypeId
MeasuredLinks::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::MeasuredLinks").SetParent<PropagationLossModel>().SetGroupName("WsnIds");
    return tid;
}

MeasuredLinks::MeasuredLinks(std::shared_ptr<const LinkTrace> trace)
    : m_trace(std::move(trace))
{
}

void
MeasuredLinks::Add(Ptr<MobilityModel> mobility, uint32_t node)
{
    m_nodes.push_back(node);
    m_nodeOf[PeekPointer(mobility)] = node;
}

bool
MeasuredLinks::DrawLoss(RadioAddress sender, RadioAddress receiver)
{
    const LinkTrace::Link* link =
        m_trace->Find(m_nodes[sender], m_nodes[receiver], Simulator::Now().GetSeconds());
    return link == nullptr || m_random->GetValue() >= link->deliveryRatio;
}

double
MeasuredLinks::DoCalcRxPower(double /*txPowerDbm*/,
                             Ptr<MobilityModel> a,
                             Ptr<MobilityModel> b) const
{
    constexpr double SILENCE_DBM = -1000;
    const LinkTrace::Link* link = m_trace->Find(m_nodeOf.at(PeekPointer(a)),
                                                m_nodeOf.at(PeekPointer(b)),
                                                Simulator::Now().GetSeconds());
    // The trace says that frames arrived, so no radio may find them too weak.
    constexpr double LEAST_DBM = SENSITIVITY_DBM + 6;
    return link != nullptr ? std::max(link->powerDbm, LEAST_DBM) : SILENCE_DBM;
}

int64_t
MeasuredLinks::DoAssignStreams(int64_t stream)
{
    m_random->SetStream(stream);
    return 1;
}

} // namespace ns3::wsn
