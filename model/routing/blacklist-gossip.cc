// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/routing/blacklist-gossip.h"

#include <utility>

namespace ns3::wsn
{

BlacklistGossip::BlacklistGossip(const RouterContext& context)
    : m_context(context),
      m_telling(context, [this] { Tell(); })
{
    constexpr uint8_t DOUBLINGS = 8;
    constexpr uint16_t REDUNDANCY = 4;
    m_trickle.SetParameters(Seconds(1), DOUBLINGS, REDUNDANCY);
    m_trickle.SetFunction(&Chore::Do, &m_telling);
}

int64_t
BlacklistGossip::AssignStreams(int64_t stream)
{
    return m_trickle.AssignStreams(stream);
}

void
BlacklistGossip::Resume()
{
    m_telling.Resume(Seconds(1));
}

void
BlacklistGossip::Stop()
{
    m_trickle.Stop();
}

void
BlacklistGossip::Issue(const std::vector<RadioAddress>& listed)
{
    m_listed = listed;
    ++m_sequence;
    m_trickle.Reset();
}

bool
BlacklistGossip::Hear(const RplHeader& part)
{
    if (m_context.router.Shuns(part.source))
    {
        return false;
    }
    const auto lead = static_cast<int16_t>(part.sequence - m_sequence);
    if (lead <= 0)
    {
        if (part.firstListed == 0)
        {
            lead == 0 ? m_trickle.ConsistentEvent() : m_trickle.InconsistentEvent();
        }
        return false;
    }
    if (std::exchange(m_comingSequence, part.sequence) != part.sequence)
    {
        m_coming.clear();
    }
    if (part.firstListed == m_coming.size())
    {
        m_coming.insert(m_coming.end(), part.listed.begin(), part.listed.end());
    }
    if (m_coming.size() < part.allListed)
    {
        return false;
    }
    m_listed = std::exchange(m_coming, {});
    m_sequence = part.sequence;
    m_guide = part.source;
    m_trickle.Reset();
    return true;
}

void
BlacklistGossip::Tell()
{
    if (!m_context.router.GetConduct().ShouldHeedBlacklist())
    {
        return;
    }
    const std::size_t fitting =
        (std::min(m_context.link.GetMaxPacketBytes(), Routing::MAX_OWN_BYTES) -
         RplHeader::LIST_BYTES) /
        2;
    RplHeader part;
    part.type = RplHeader::Type::Blacklist;
    part.source = m_context.router.GetAddress();
    part.sequence = m_sequence;
    part.allListed = static_cast<uint16_t>(m_listed.size());
    do
    {
        const RadioAddress* first = m_listed.data() + part.firstListed;
        part.listed.assign(first, first + std::min(fitting, m_listed.size() - part.firstListed));
        m_context.link.Transmit(m_context.MakeFrame(part, BROADCAST));
        part.firstListed += part.listed.size();
    } while (part.firstListed < part.allListed);
}

std::optional<RadioAddress>
BlacklistGossip::GetGuide() const
{
    return m_guide;
}

const std::vector<RadioAddress>&
BlacklistGossip::GetListed() const
{
    return m_listed;
}

} // namespace ns3::wsn
