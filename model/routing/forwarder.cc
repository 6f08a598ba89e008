// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/routing/forwarder.h"

#include <utility>

namespace ns3::wsn
{

Forwarder::Forwarder(const RouterContext& context, Dodag& dodag, const BlacklistGossip& gossip)
    : m_context(context),
      m_dodag(dodag),
      m_gossip(gossip)
{
}

void
Forwarder::Originate(RplHeader::Type type, const Frame& frame, Time delay)
{
    Parcel parcel{{}, frame.packet, m_context.routing.GetConsignments().Open(frame)};
    parcel.header.type = type;
    parcel.header.source = m_context.router.GetAddress();
    parcel.header.destination = m_context.routing.GetRootAddress();
    parcel.header.sequence = ++m_originated;
    if (delay.IsZero())
    {
        Enqueue(std::move(parcel));
        return;
    }
    m_delayed.emplace(Simulator::Now() + delay, std::move(parcel));
    Simulator::Schedule(delay, &Forwarder::Release, this);
}

void
Forwarder::Release()
{
    if (!m_delayed.empty())
    {
        Enqueue(std::move(m_delayed.extract(m_delayed.begin()).mapped()));
    }
}

bool
Forwarder::Admit(const Frame& frame, RplHeader& header)
{
    const bool inTree = header.type != RplHeader::Type::Alarm;
    // On its way up, a packet must come from a node that is no nearer the root.
    const bool rankError = inTree && header.rank / HOP_RANK < m_dodag.GetRank() / HOP_RANK &&
                           frame.destination == m_context.router.GetAddress() &&
                           m_dodag.GetRank() != INFINITE_RANK;
    if (inTree)
    {
        m_dodag.NoteChild(frame.Sender(), rankError);
    }
    if ((rankError && std::exchange(header.rankError, true)) || --header.hopLimit == 0)
    {
        Consignments::Copy(m_context.routing.GetConsignments(), frame.consignment)
            .Blame(LossCause::Loop);
        return false;
    }
    ++m_context.counters.relayReceived;
    return true;
}

void
Forwarder::Take(const Frame& frame, const RplHeader& header)
{
    const uint32_t headerBytes = header.GetSerializedSize();
    Enqueue({header,
             frame.packet->CreateFragment(headerBytes, frame.packet->GetSize() - headerBytes),
             {m_context.routing.GetConsignments(), frame.consignment}});
}

void
Forwarder::Enqueue(Parcel parcel)
{
    if (m_context.router.HasStopped())
    {
        parcel.copy.Blame(LossCause::NodeDied);
    }
    else if (m_queue.size() >= m_context.routing.queueLength)
    {
        parcel.copy.Blame(m_dodag.GetParents().GetParent() ? LossCause::Congestion
                                                           : LossCause::NoRoute);
    }
    else
    {
        parcel.queuedAt = Simulator::Now();
        // An alarm needs no parent, and so does not wait behind packets that do.
        const bool alarm = parcel.header.type == RplHeader::Type::Alarm;
        m_queue.insert(alarm ? m_queue.begin() : m_queue.end(), std::move(parcel));
        Serve();
    }
}

void
Forwarder::Serve()
{
    if (m_sending || m_queue.empty() || !m_context.router.IsOpen())
    {
        return;
    }
    const bool guided =
        m_queue.front().header.type == RplHeader::Type::Alarm && m_gossip.GetGuide();
    if (const std::optional<RadioAddress> next =
            guided ? m_gossip.GetGuide() : m_dodag.ChooseNextHop())
    {
        Parcel& parcel = m_sending.emplace(std::move(m_queue.front()));
        m_queue.pop_front();
        const bool relayed = parcel.header.hopLimit < RplHeader::FIRST_HOP_LIMIT;
        m_context.counters.relaySent += relayed && !std::exchange(parcel.tried, true) ? 1 : 0;
        parcel.header.rank = m_dodag.GetRank();
        Frame frame = m_context.MakeFrame(parcel.header, *next, parcel.payload);
        frame.consignment = parcel.copy.GetNumber();
        m_context.link.Transmit(std::move(frame));
    }
}

void
Forwarder::OnExchanged(const Frame& frame, const Exchange& exchange)
{
    std::optional<Parcel> parcel = std::exchange(m_sending, std::nullopt);
    const bool rerouted = exchange.end == Exchange::End::Unanswered &&
                          parcel->header.type != RplHeader::Type::Alarm &&
                          m_dodag.GetParents().GetParent() != frame.destination;
    if (m_context.router.HasStopped())
    {
        parcel->copy.Blame(LossCause::NodeDied);
    }
    else if (exchange.end == Exchange::End::Abandoned || rerouted)
    {
        m_queue.push_front(std::move(*parcel));
        Simulator::ScheduleNow(&Forwarder::Serve, this); // once the link layer is done giving up
    }
    else if (exchange.loss)
    {
        parcel->copy.Blame(*exchange.loss);
    }
}

void
Forwarder::DropStale()
{
    const Time oldest = Simulator::Now() - m_context.network.GetRoundDuration();
    for (auto parcel = m_queue.begin();
         !m_dodag.GetParents().GetParent() && parcel != m_queue.end();)
    {
        if (parcel->queuedAt < oldest)
        {
            parcel->copy.Blame(LossCause::NoRoute);
            parcel = m_queue.erase(parcel);
        }
        else
        {
            ++parcel;
        }
    }
}

void
Forwarder::DropAll(LossCause cause)
{
    for (const Parcel& parcel : std::exchange(m_queue, {}))
    {
        parcel.copy.Blame(cause);
    }
    for (const auto& entry : std::exchange(m_delayed, {}))
    {
        entry.second.copy.Blame(cause);
    }
}

std::size_t
Forwarder::CountQueued() const
{
    return m_queue.size();
}

} // namespace ns3::wsn
