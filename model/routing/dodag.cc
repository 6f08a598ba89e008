// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/routing/dodag.h"

#include <utility>

namespace ns3::wsn
{

namespace
{

/// Versions go round, and so the nearer way counts.
bool
IsNewer(uint8_t version, uint8_t than)
{
    return static_cast<int8_t>(version - than) > 0;
}

} // namespace

Dodag::Dodag(const RouterContext& context)
    : m_context(context),
      m_parents(context.routing,
                [&context](RadioAddress other) { return context.router.Shuns(other); }),
      m_advertising(context, [this] { Advertise(BROADCAST); }),
      m_soliciting(context, [this] { SolicitWhileDetached(); }),
      m_probing(context, [this] { Probe(); })
{
    m_trickle.SetFunction(&Chore::Do, &m_advertising);
}

int64_t
Dodag::AssignStreams(int64_t stream)
{
    return m_trickle.AssignStreams(stream);
}

void
Dodag::Resume()
{
    const RplSettings& settings = m_context.routing;
    if (std::exchange(m_started, true))
    {
        for (Chore* chore : {&m_advertising, &m_soliciting, &m_probing})
        {
            chore->Resume(settings.minInterval);
        }
        return;
    }
    m_trickle.SetParameters(settings.minInterval,
                            static_cast<uint8_t>(settings.doublings),
                            static_cast<uint16_t>(settings.redundancy));
    if (m_context.router.IsRoot())
    {
        constexpr uint8_t FIRST_VERSION = 240; // as RFC 6550 advises
        m_parents.SetVersion(FIRST_VERSION);
        m_hasVersion = true;
        ResetTrickle();
    }
    else
    {
        m_soliciting.DoIn(m_context.Jitter(settings.solicitInterval));
        m_probing.DoIn(m_context.Jitter(settings.probeInterval));
    }
}

void
Dodag::Stop()
{
    m_trickle.Stop();
}

void
Dodag::ResetTrickle()
{
    std::exchange(m_trickling, true) ? m_trickle.InconsistentEvent() : m_trickle.Reset();
}

void
Dodag::HearDio(const RplHeader& header)
{
    ++m_context.counters.diosReceived;
    if (m_context.router.Shuns(header.source) || header.source == m_context.router.GetAddress())
    {
        return;
    }
    const uint8_t version = m_parents.GetVersion();
    const bool newer = !m_hasVersion || IsNewer(header.version, version);
    if (newer && m_context.router.IsRoot())
    {
        m_context.routing.Repair(header.version + 1); // only roots may be ahead
        return;
    }
    if (newer) // even from a node without a parent, so that the roots come to hear of it
    {
        Adopt(header.version, header.source);
    }
    else if (header.version != version && m_trickling)
    {
        ResetTrickle();
    }
    else if (header.destination == BROADCAST && header.rank != INFINITE_RANK)
    {
        m_trickle.ConsistentEvent();
    }
    m_parents.Hear({header.source, header.version, header.rank});
    Reconsider();
}

void
Dodag::Adopt(uint8_t version, RadioAddress from)
{
    m_parents.SetVersion(version);
    if (!std::exchange(m_hasVersion, true))
    {
        return;
    }
    ++m_context.counters.versionChanges;
    if (m_adoptions.size() == RoutingReport::MAX_ADOPTIONS)
    {
        m_adoptions.erase(m_adoptions.begin());
    }
    m_adoptions.push_back(
        {version, from, static_cast<uint32_t>(Simulator::Now().GetMilliSeconds())});
    ResetTrickle();
}

void
Dodag::Repair(uint8_t version)
{
    Adopt(version, m_context.router.GetAddress());
}

void
Dodag::HearDis(const RplHeader& header)
{
    ++m_context.counters.solicitationsReceived;
    if (GetRank() != INFINITE_RANK && !m_context.router.Shuns(header.source))
    {
        ResetTrickle();
    }
}

void
Dodag::NoteExchange(RadioAddress neighbour, const Exchange& exchange)
{
    m_context.counters.retries += std::max(exchange.transmissions, 1U) - 1;
    if (exchange.end == Exchange::End::Abandoned)
    {
        return;
    }
    const bool answered = exchange.end == Exchange::End::Acknowledged;
    m_context.counters.failures += answered ? 0 : 1;
    m_parents.NoteDelivery(neighbour, exchange.transmissions, answered);
    Reconsider();
    if (!answered && neighbour == m_parents.GetParent())
    {
        m_suspect = neighbour; // probes, and not further data, are to find out whether it is gone
        m_probing.DoIn(m_context.Jitter(Seconds(1)));
    }
}

void
Dodag::NoteChild(RadioAddress neighbour, bool rankError)
{
    m_parents.NoteChild(neighbour, Simulator::Now() + m_context.network.GetRoundDuration() * 2);
    if (neighbour == m_parents.GetParent())
    {
        Reconsider();
    }
    if (rankError)
    {
        ResetTrickle();
    }
}

void
Dodag::Reconsider()
{
    const std::optional<RadioAddress> before = m_parents.GetParent();
    if (m_context.router.IsRoot())
    {
        return;
    }
    m_parents.Choose();
    const std::optional<RadioAddress> parent = m_parents.GetParent();
    if (parent != before)
    {
        m_nextHop = parent;
        m_context.counters.parentChanges += before ? 1 : 0;
        if (!parent)
        {
            m_advertising.Do(); // at once, so that its children leave before it looks for a parent
            m_soliciting.DoIn(m_context.Jitter(m_context.routing.minInterval));
            m_probing.DoIn(m_context.Jitter(m_context.routing.minInterval));
        }
    }
    // Bad news is the more urgent, since a rank that is too good can make a loop.
    const int growth = PlanAdvertisement().rank - m_advertisedRank;
    if (growth >= HOP_RANK * 3 / 4 || growth <= -HOP_RANK * 3 / 2)
    {
        ResetTrickle();
    }
}

Advertisement
Dodag::PlanAdvertisement() const
{
    Advertisement advertisement{m_context.router.GetAddress(), m_parents.GetVersion(), GetRank()};
    m_context.router.GetConduct().PlanAdvertisement(advertisement);
    return advertisement;
}

void
Dodag::Advertise(RadioAddress destination)
{
    const Advertisement advertisement = PlanAdvertisement();
    m_advertisedRank = destination == BROADCAST ? advertisement.rank : m_advertisedRank;
    Send(advertisement, destination);
}

void
Dodag::Send(const Advertisement& advertisement, RadioAddress destination)
{
    RplHeader header;
    header.type = RplHeader::Type::Dio;
    header.source = advertisement.sender;
    header.destination = destination;
    header.version = advertisement.version;
    header.rank = advertisement.rank;
    header.root = m_context.routing.GetRootAddress();
    header.settings = &m_context.routing;
    Frame frame = m_context.MakeFrame(header, destination);
    // A probe's acknowledgement must come back to this radio.
    frame.claimed = destination == BROADCAST ? advertisement.sender : BROADCAST;
    m_context.counters.diosSent += destination == BROADCAST ? 1 : 0;
    m_context.link.Transmit(std::move(frame));
}

void
Dodag::Solicit()
{
    RplHeader header;
    header.source = m_context.router.GetAddress();
    ++m_context.counters.solicitationsSent;
    m_context.link.Transmit(m_context.MakeFrame(header, BROADCAST));
}

void
Dodag::SolicitWhileDetached()
{
    if (!m_parents.GetParent())
    {
        Solicit();
        m_soliciting.DoIn(m_context.routing.solicitInterval);
    }
}

void
Dodag::Probe()
{
    const RplSettings& settings = m_context.routing;
    m_probing.DoIn(
        m_context.Jitter(m_parents.GetParent() ? settings.probeInterval : settings.minInterval));
    const std::optional<RadioAddress> suspect = std::exchange(m_suspect, std::nullopt);
    if (const std::optional<RadioAddress> target = suspect ? suspect : m_parents.ChooseProbe())
    {
        Advertise(*target);
    }
}

std::optional<RadioAddress>
Dodag::ChooseNextHop()
{
    if (const std::optional<RadioAddress> parent = m_parents.GetParent())
    {
        m_nextHop = m_context.router.GetConduct().ChooseNextHop(*parent);
    }
    return m_nextHop;
}

uint16_t
Dodag::GetRank() const
{
    return m_context.router.IsRoot() ? HOP_RANK : m_parents.GetRank();
}

const ParentSet&
Dodag::GetParents() const
{
    return m_parents;
}

void
Dodag::Describe(RoutingReport& report) const
{
    RoutingCounters& counters = report.counters;
    counters.rank = PlanAdvertisement().rank;
    counters.neighbours = static_cast<double>(m_parents.CountNeighbours());
    if (const ParentSet::Neighbour* parent = m_nextHop ? m_parents.Find(*m_nextHop) : nullptr)
    {
        report.parent = parent->said.sender;
        counters.rankOverParent = std::max(-256.0, (counters.rank - parent->said.rank) / HOP_RANK);
        counters.parentEtx = parent->etx;
    }
    const Time since = Simulator::Now() - m_context.network.GetRoundDuration() * 2;
    for (const RoutingReport::Adoption& adoption : m_adoptions)
    {
        if (adoption.timeMs >= since.GetMilliSeconds())
        {
            report.adoptions.push_back(adoption);
        }
    }
}

} // namespace ns3::wsn
