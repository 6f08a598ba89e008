// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PARENT_SET_H
#define WSN_PARENT_SET_H

#include "ns3/wsn-routing.h"

#include <functional>

namespace ns3::wsn
{

/// A node's neighbours, the estimates of its links to them, and MRHOF's choice among them.
class ParentSet
{
  public:
    static constexpr uint32_t MAX_RANK_INCREASE = 8 * HOP_RANK;

    struct Neighbour
    {
        /// Its rank, and the link's ETX in units of rank.
        uint32_t PathCost() const;

        Advertisement said;
        double etx{2};
        uint32_t samples{0};
        Time lastTried{0};
        Time childUntil{0}; ///< it sends through this node, and so is no way out
    };

    /// It never chooses a node for which `shuns` is true.
    ParentSet(const RplSettings& settings, std::function<bool(RadioAddress)> shuns);

    void Hear(const Advertisement& advertisement);
    /// One frame was sent that many times, and then acknowledged or given up.
    void NoteDelivery(RadioAddress neighbour, uint32_t transmissions, bool answered);
    void NoteChild(RadioAddress neighbour, Time until);
    /// From now on, only nodes of that version count.
    void SetVersion(uint8_t version);
    /// Chooses the parent anew. If none will do, it forgets the ranks that may rest on its own.
    void Choose();

    const Neighbour* Find(RadioAddress address) const;
    std::optional<RadioAddress> GetParent() const;
    uint16_t GetRank() const;
    uint8_t GetVersion() const;
    std::size_t CountNeighbours() const;
    /// Those that could be its parent.
    std::vector<Advertisement> ListCandidates() const;
    /// The neighbour whose link is most worth measuring.
    std::optional<RadioAddress> ChooseProbe() const;

  private:
    Neighbour* Find(RadioAddress address);
    /// Whatever its link.
    bool OffersRoute(const Neighbour& neighbour) const;
    bool IsCandidate(const Neighbour& neighbour) const;

    const RplSettings& m_settings;
    std::function<bool(RadioAddress)> m_shuns;
    std::vector<Neighbour> m_neighbours;
    std::optional<RadioAddress> m_parent;
    uint16_t m_rank{INFINITE_RANK};
    uint16_t m_lowestRank{INFINITE_RANK}; ///< since it joined this version
    uint8_t m_version{0};
    std::optional<Time> m_outdoneSince; ///< another has been clearly better than its parent
};

} // namespace ns3::wsn

#endif // WSN_PARENT_SET_H
