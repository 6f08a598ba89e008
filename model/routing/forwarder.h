// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_FORWARDER_H
#define WSN_FORWARDER_H

#include "model/routing/blacklist-gossip.h"
#include "model/routing/consignments.h"
#include "model/routing/dodag.h"

#include <deque>
#include <map>

namespace ns3::wsn
{

/// A node's part in carrying packets up the tree: its queue, and the check for loops.
class Forwarder
{
  public:
    Forwarder(const RouterContext& context, Dodag& dodag, const BlacklistGossip& gossip);

    /// Starts a packet on its way, after that delay. The frame gives its payload and its readings.
    void Originate(RplHeader::Type type, const Frame& frame, Time delay);
    /// Judges a packet that a neighbour has sent it. Its router then has `Take` called on
    /// whoever is to pass it on, unless this returns false.
    bool Admit(const Frame& frame, RplHeader& header);
    void Take(const Frame& frame, const RplHeader& header);
    void OnExchanged(const Frame& frame, const Exchange& exchange);
    /// Sends the next packet, if it can.
    void Serve();
    /// Gives up packets that have waited for a parent through a whole round.
    void DropStale();
    void DropAll(LossCause cause);
    std::size_t CountQueued() const;

  private:
    struct Parcel
    {
        RplHeader header;
        Ptr<const Packet> payload;
        Consignments::Copy copy;
        Time queuedAt{0};
        bool tried{false};
    };

    void Release();
    void Enqueue(Parcel parcel);

    const RouterContext& m_context;
    Dodag& m_dodag;
    const BlacklistGossip& m_gossip;
    uint16_t m_originated{0};
    std::multimap<Time, Parcel> m_delayed;
    std::deque<Parcel> m_queue;
    std::optional<Parcel> m_sending; ///< with the link layer
};

} // namespace ns3::wsn

#endif // WSN_FORWARDER_H
