// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_BLACKLIST_GOSSIP_H
#define WSN_BLACKLIST_GOSSIP_H

#include "model/routing/router-context.h"

#include "ns3/trickle-timer.h"

namespace ns3::wsn
{

/// Spreads the blacklist from the roots. A node takes a newer list from any neighbour, so a listed
/// relay cannot keep it from its children.
class BlacklistGossip
{
  public:
    explicit BlacklistGossip(const RouterContext& context);
    int64_t AssignStreams(int64_t stream);

    void Resume();
    void Stop();
    /// As a root: takes a sorted list as the next.
    void Issue(const std::vector<RadioAddress>& listed);
    /// True if that part completes a newer list.
    bool Hear(const RplHeader& part);
    const std::vector<RadioAddress>& GetListed() const;
    /// The neighbour that brought it the latest list: a way to a root that rests on no claim of
    /// rank.
    std::optional<RadioAddress> GetGuide() const;

  private:
    void Tell();

    const RouterContext& m_context;
    TrickleTimer m_trickle;
    Chore m_telling;
    uint16_t m_sequence{0};
    std::vector<RadioAddress> m_listed;
    std::optional<RadioAddress> m_guide;
    uint16_t m_comingSequence{0};
    std::vector<RadioAddress> m_coming; ///< the parts so far of a newer list
};

} // namespace ns3::wsn

#endif // WSN_BLACKLIST_GOSSIP_H
