// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DODAG_H
#define WSN_DODAG_H

#include "model/routing/parent-set.h"
#include "model/routing/router-context.h"

#include "ns3/trickle-timer.h"

namespace ns3::wsn
{

/// A node's part in building and repairing the tree: DIOs under Trickle, DISs, probes and versions.
class Dodag
{
  public:
    explicit Dodag(const RouterContext& context);
    int64_t AssignStreams(int64_t stream);

    /// Routing runs, for the first time or again.
    void Resume();
    void Stop();

    void HearDio(const RplHeader& header);
    void HearDis(const RplHeader& header);
    void NoteExchange(RadioAddress neighbour, const Exchange& exchange);
    /// That neighbour has sent it a packet to pass on, whose rank was wrong or not.
    void NoteChild(RadioAddress neighbour, bool rankError);
    /// Chooses the parent anew, and tells the neighbours soon if the rank has changed much.
    void Reconsider();
    /// As a root: begins that version of the tree.
    void Repair(uint8_t version);

    /// Sends its own DIO, as its conduct plans it.
    void Advertise(RadioAddress destination);
    void Send(const Advertisement& advertisement, RadioAddress destination);
    void Solicit();
    /// Where its next packet goes; nothing while it has no parent.
    std::optional<RadioAddress> ChooseNextHop();

    uint16_t GetRank() const;
    const ParentSet& GetParents() const;
    /// Fills in what it is, as against what it has counted.
    void Describe(RoutingReport& report) const;

  private:
    Advertisement PlanAdvertisement() const;
    void Adopt(uint8_t version, RadioAddress from);
    void ResetTrickle();
    void Probe();
    void SolicitWhileDetached();

    const RouterContext& m_context;
    ParentSet m_parents;
    TrickleTimer m_trickle;
    Chore m_advertising;
    Chore m_soliciting;
    Chore m_probing;
    bool m_started{false};
    bool m_trickling{false};
    bool m_hasVersion{false};
    uint16_t m_advertisedRank{INFINITE_RANK};
    std::optional<RadioAddress> m_nextHop;            ///< of its latest packet, or else its parent
    std::optional<RadioAddress> m_suspect;            ///< a parent that has not answered
    std::vector<RoutingReport::Adoption> m_adoptions; ///< the latest
};

} // namespace ns3::wsn

#endif // WSN_DODAG_H
