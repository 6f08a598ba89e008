// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PARCELS_H
#define WSN_PARCELS_H

#include "ns3/wsn-ledger.h"

#include <optional>
#include <utility>
#include <vector>

namespace ns3::wsn
{

/// The bookkeeping of members' packets in one round, by which a reading counts once, though a copy
/// of it is sent. No node acts on it. Parcels are numbered from 1 through all rounds.
class Parcels
{
  public:
    using Numbers = std::vector<uint64_t>;

    void StartRound()
    {
        m_first += m_parcels.size();
        m_parcels.clear();
    }

    /// Numbers a member's packet.
    uint64_t Open(const Readings& readings)
    {
        m_parcels.push_back({readings});
        return m_first + m_parcels.size() - 1;
    }

    /// Numbers a packet that holds others: a head's, or a copy.
    uint64_t Bundle(Numbers parts)
    {
        m_parcels.push_back({{}, std::move(parts)});
        return m_first + m_parcels.size() - 1;
    }

    /// Notes under which cause the ledger has its readings as lost.
    void NoteLoss(uint64_t number, LossCause cause)
    {
        if (number >= m_first)
        {
            m_parcels[number - m_first].loss = cause;
            for (const uint64_t part : m_parcels[number - m_first].parts)
            {
                NoteLoss(part, cause);
            }
        }
    }

    /// A copy has arrived. Takes those of its readings that were lost out of the ledger's losses,
    /// and returns them.
    Readings Reclaim(uint64_t copy, Ledger& ledger)
    {
        Readings saved;
        for (const uint64_t part : copy >= m_first ? m_parcels[copy - m_first].parts : Numbers())
        {
            Parcel& parcel = m_parcels[part - m_first];
            if (const std::optional<LossCause> cause = std::exchange(parcel.loss, std::nullopt))
            {
                ledger.lost[static_cast<std::size_t>(*cause)] -= parcel.readings;
                saved += parcel.readings;
            }
        }
        return saved;
    }

  private:
    struct Parcel
    {
        Readings readings;
        Numbers parts{};
        std::optional<LossCause> loss{};
    };

    uint64_t m_first{1}; ///< the number of this round's first
    std::vector<Parcel> m_parcels;
};

} // namespace ns3::wsn

#endif // WSN_PARCELS_H
