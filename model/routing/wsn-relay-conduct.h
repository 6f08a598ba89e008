// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RELAY_CONDUCT_H
#define WSN_RELAY_CONDUCT_H

#include "ns3/wsn-routing-report.h"

namespace ns3::wsn
{

class Router;

/// RPL's rank grows by at least this much with each hop, and is the rank of a root.
inline constexpr uint16_t HOP_RANK = 128;
inline constexpr uint16_t INFINITE_RANK = 0xffff;

/// What a DIO says.
struct Advertisement
{
    RadioAddress sender;
    uint8_t version;
    uint16_t rank;
};

/// A packet that a node has taken to pass on.
struct RelayPlan
{
    RadioAddress origin;
    RadioAddress addressee; ///< the identity that it was sent to
    Router* through;        ///< who is to pass it on: at first, the node's own router
};

/// The decisions that routing leaves to a node. As they stand here, they are an honest node's.
class RelayConduct
{
  public:
    virtual ~RelayConduct() = default;

    /// Routing begins to run in this round.
    virtual void OnRouting()
    {
    }

    /// It is about to send a DIO, or looks whether its last one still holds.
    virtual void PlanAdvertisement(Advertisement& /*advertisement*/) const
    {
    }

    /// Where its next packet goes.
    virtual RadioAddress ChooseNextHop(RadioAddress parent)
    {
        return parent;
    }

    /// Whether it takes what is sent to that identity, which is not its own. Its radio must
    /// overhear.
    virtual bool AnswersTo(RadioAddress /*identity*/) const
    {
        return false;
    }

    virtual bool ShouldRelay(RelayPlan& /*plan*/)
    {
        return true;
    }

    /// Whether to send the round's routing report, which it may change first.
    virtual bool ShouldReportRouting(RoutingReport& /*report*/)
    {
        return true;
    }

    virtual bool ShouldHeedBlacklist() const
    {
        return true;
    }

    /// The sensor to which it has a private link. Only the records ask.
    virtual std::optional<uint32_t> GetTunnelEnd() const
    {
        return std::nullopt;
    }
};

} // namespace ns3::wsn

#endif // WSN_RELAY_CONDUCT_H
