// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/routing/relay-watch.h"

#include "model/radio/decibels.h"
#include "model/radio/link-layer.h"
#include "model/routing/rpl-header.h"

#include <algorithm>
#include <utility>

namespace ns3::wsn
{

namespace
{

/// As finely as a radio measures it.
uint8_t
WeaknessOf(double powerW)
{
    return static_cast<uint8_t>(std::clamp(std::round(-2 * WToDbm(powerW)), 0.0, 255.0));
}

} // namespace

RelayWatch::RelayWatch(RadioAddress self, uint32_t reportBytes)
    : m_self(self),
      m_reportBytes(reportBytes)
{
}

void
RelayWatch::Hear(const Frame& frame, double powerW)
{
    const auto known = std::find_if(m_watched.begin(), m_watched.end(), [&](const Watched& one) {
        return one.seen.address == frame.Sender();
    });
    Watched& watched = known != m_watched.end() ? *known : m_watched.emplace_back();
    RoutingReport::Neighbour& seen = watched.seen;
    seen.address = frame.Sender();
    watched.powerW = powerW;
    const auto isNew = [&](uint64_t& last) {
        return std::exchange(last, frame.sequence) != frame.sequence;
    };
    if (frame.kind == Frame::Kind::Acknowledgement)
    {
        seen.taken += LinkLayer::AcknowledgesRouted(frame) && isNew(watched.lastTaken) ? 1 : 0;
        return;
    }
    RplHeader header;
    frame.packet->PeekHeader(header);
    if (header.IsRouted())
    {
        seen.relayed +=
            header.hopLimit < RplHeader::FIRST_HOP_LIMIT && isNew(watched.lastRelayed) ? 1 : 0;
        seen.child =
            header.type == RplHeader::Type::Alarm ? seen.child : frame.destination == m_self;
    }
    else if (header.type == RplHeader::Type::Dio && header.source == seen.address)
    {
        seen.rank = header.rank;
        seen.dios += header.destination == BROADCAST ? 1 : 0;
    }
    seen.solicitations += header.type == RplHeader::Type::Dis ? 1 : 0;
}

void
RelayWatch::NoteTwins(const Watched& keeper)
{
    for (const Watched& other : m_watched)
    {
        if (&other != &keeper && WeaknessOf(other.powerW) == WeaknessOf(keeper.powerW))
        {
            m_twins.emplace(keeper.seen.address, other.seen.address);
        }
    }
}

bool
RelayWatch::IsAliasOfAny(RadioAddress identity, const std::vector<RadioAddress>& listed) const
{
    return std::any_of(m_twins.lower_bound({identity, 0}),
                       m_twins.upper_bound({identity, BROADCAST}),
                       [&](const auto& twins) {
                           return std::binary_search(listed.begin(), listed.end(), twins.second);
                       });
}

void
RelayWatch::Testify(RoutingReport& report)
{
    // First its parent and those that stand out; the others take turns.
    const auto notability = [&](const Watched& one) {
        const RoutingReport::Neighbour& seen = one.seen;
        const bool odd = seen.KeepsPackets() || 3 * seen.relayed > 4 * seen.taken + 4 ||
                         seen.solicitations > 2 || seen.dios > 2;
        return std::tuple(one.powerW > 0,
                          seen.address == report.parent,
                          odd,
                          seen.child,
                          one.passedOver);
    };
    std::stable_sort(m_watched.begin(), m_watched.end(), [&](const Watched& a, const Watched& b) {
        return notability(a) > notability(b);
    });
    for (const Watched& one : m_watched)
    {
        if (one.powerW > 0 && one.seen.address != m_self)
        {
            report.neighbours.push_back(one.seen);
            report.neighbours.back().weakness = WeaknessOf(one.powerW);
        }
        if (one.seen.KeepsPackets())
        {
            NoteTwins(one);
        }
    }
    report.Shorten(m_reportBytes);
    for (std::size_t place = 0; place < m_watched.size(); ++place)
    {
        Watched& one = m_watched[place];
        one.seen = {one.seen.address, 0, one.seen.rank};
        one.powerW = 0;
        one.passedOver = place < report.neighbours.size() ? 0 : one.passedOver + 1;
    }
}

} // namespace ns3::wsn
