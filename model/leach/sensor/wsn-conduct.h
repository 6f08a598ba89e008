// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CONDUCT_H
#define WSN_CONDUCT_H

#include "ns3/wsn-leach-header.h"
#include "ns3/wsn-relay-conduct.h"
#include "ns3/wsn-report.h"

namespace ns3::wsn
{

struct AdvertPlan
{
    uint32_t count{1};
    double gain{1}; ///< a factor on the usual power
};

struct SchedulePlan
{
    std::vector<LeachHeader::Slot> slots; ///< one for each member, in the order of their joins
    bool unicast{false};                  ///< tell each member its own slot only
    bool stayAwake{false};                ///< tell the members to listen between their slots
};

/// The decisions that LEACH leaves to a node. As they stand here, they are an honest node's.
class Conduct : public RelayConduct
{
  public:
    /// Whether to be head this round.
    virtual bool ShouldLead(bool elected)
    {
        return elected;
    }

    /// A head is about to advertise itself.
    virtual void PlanAdverts(AdvertPlan& /*plan*/)
    {
    }

    /// A head with members is about to give out their slots.
    virtual void PlanSchedule(SchedulePlan& /*plan*/)
    {
    }

    /// The clusters stand, and data starts to flow.
    virtual void OnSteadyState()
    {
    }

    /// Whether a head sends the packet that it has ready for the base station.
    virtual bool ShouldForward()
    {
        return true;
    }

    /// Whether to send the round's report, which it may change first.
    virtual bool ShouldReport(Report& /*report*/)
    {
        return true;
    }

    /// The identities beside its own under which it joins its head, and reports as a member.
    virtual std::vector<RadioAddress> ListFalseMembers()
    {
        return {};
    }

    /// Makes a copy of its own report into that of such a member.
    virtual void ForgeReport(Report& /*report*/)
    {
    }
};

} // namespace ns3::wsn

#endif // WSN_CONDUCT_H
