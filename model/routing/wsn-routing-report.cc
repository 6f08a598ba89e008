// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-routing-report.h"

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{

const std::vector<RoutingCounters::Field>&
RoutingCounters::Fields()
{
    using Self = RoutingCounters;
    constexpr double FINE = 1.0 / 128;
    static const std::vector<Field> fields{{"rpl_rank", &Self::rank},
                                           {"rank_over_parent", &Self::rankOverParent, FINE, -256},
                                           {"parent_etx", &Self::parentEtx, FINE},
                                           {"rpl_neighbours", &Self::neighbours},
                                           {"parent_changes", &Self::parentChanges},
                                           {"version_changes", &Self::versionChanges},
                                           {"dio_sent", &Self::diosSent},
                                           {"dio_received", &Self::diosReceived},
                                           {"dis_sent", &Self::solicitationsSent},
                                           {"dis_received", &Self::solicitationsReceived},
                                           {"relay_received", &Self::relayReceived},
                                           {"relay_sent", &Self::relaySent},
                                           {"link_retries", &Self::retries},
                                           {"link_failures", &Self::failures},
                                           {"relay_queue", &Self::queued}};
    return fields;
}

NS_OBJECT_ENSURE_REGISTERED(RoutingReport);

TypeId
RoutingReport::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::wsn::RoutingReport")
                                  .SetParent<Header>()
                                  .SetGroupName("WsnIds")
                                  .AddConstructor<RoutingReport>();
    return tid;
}

TypeId
RoutingReport::GetInstanceTypeId() const
{
    return GetTypeId();
}

uint32_t
RoutingReport::GetSerializedSize() const
{
    return static_cast<uint32_t>(5 + 2 * RoutingCounters::Fields().size() + 7 * adoptions.size() +
                                 9 * neighbours.size());
}

void
RoutingReport::Shorten(uint32_t bytes)
{
    neighbours.resize(std::min(neighbours.size(), MAX_NEIGHBOURS));
    while (GetSerializedSize() > bytes && !(neighbours.empty() && adoptions.empty()))
    {
        if (neighbours.size() > adoptions.size())
        {
            neighbours.pop_back();
        }
        else
        {
            adoptions.erase(adoptions.begin());
        }
    }
}

void
RoutingReport::Serialize(Buffer::Iterator start) const
{
    start.WriteU8(round);
    start.WriteHtonU16(parent);
    for (const RoutingCounters::Field& field : RoutingCounters::Fields())
    {
        const double steps = std::round((counters.*field.value - field.least) / field.step);
        start.WriteHtonU16(static_cast<uint16_t>(std::clamp(steps, 0.0, 65535.0)));
    }
    start.WriteU8(static_cast<uint8_t>(adoptions.size()));
    for (const Adoption& adoption : adoptions)
    {
        start.WriteU8(adoption.version);
        start.WriteHtonU16(adoption.from);
        start.WriteHtonU32(adoption.timeMs);
    }
    start.WriteU8(static_cast<uint8_t>(neighbours.size()));
    for (const Neighbour& one : neighbours)
    {
        start.WriteHtonU16(one.address);
        start.WriteU8(one.weakness);
        start.WriteHtonU16(one.rank);
        // Both shrink alike, which keeps their ratio.
        const uint64_t most = std::max({one.taken, one.relayed, 255U});
        start.WriteU8(static_cast<uint8_t>(uint64_t{255} * one.taken / most));
        start.WriteU8(static_cast<uint8_t>(uint64_t{255} * one.relayed / most));
        start.WriteU8(static_cast<uint8_t>(std::min(one.dios, 127U) << 1 | (one.child ? 1 : 0)));
        start.WriteU8(static_cast<uint8_t>(std::min(one.solicitations, 255U)));
    }
}

uint32_t
RoutingReport::Deserialize(Buffer::Iterator start)
{
    round = start.ReadU8();
    parent = start.ReadNtohU16();
    for (const RoutingCounters::Field& field : RoutingCounters::Fields())
    {
        counters.*field.value = field.least + field.step * start.ReadNtohU16();
    }
    adoptions.resize(start.ReadU8());
    for (Adoption& adoption : adoptions)
    {
        adoption = {start.ReadU8(), start.ReadNtohU16(), start.ReadNtohU32()};
    }
    neighbours.resize(start.ReadU8());
    for (Neighbour& one : neighbours)
    {
        one.address = start.ReadNtohU16();
        one.weakness = start.ReadU8();
        one.rank = start.ReadNtohU16();
        one.taken = start.ReadU8();
        one.relayed = start.ReadU8();
        const uint8_t diosAndChild = start.ReadU8();
        one.dios = diosAndChild >> 1;
        one.child = (diosAndChild & 1) != 0;
        one.solicitations = start.ReadU8();
    }
    return GetSerializedSize();
}

void
RoutingReport::Print(std::ostream& os) const
{
    os << "parent=" << parent << " rank=" << counters.rank << " neighbours=" << neighbours.size();
}

} // namespace ns3::wsn
