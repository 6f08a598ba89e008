// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/routing/parent-set.h"

#include "ns3/simulator.h"

#include <algorithm>
#include <utility>

namespace ns3::wsn
{

namespace
{

constexpr double WORST_ETX = 4;
constexpr uint32_t WORST_PATH_COST = 32768;
/// A smaller gain is within the noise of the estimates.
constexpr uint32_t CLEAR_GAIN = HOP_RANK / 2;

} // namespace

uint32_t
ParentSet::Neighbour::PathCost() const
{
    return said.rank + static_cast<uint32_t>(etx * HOP_RANK);
}

ParentSet::ParentSet(const RplSettings& settings, std::function<bool(RadioAddress)> shuns)
    : m_settings(settings),
      m_shuns(std::move(shuns))
{
}

const ParentSet::Neighbour*
ParentSet::Find(RadioAddress address) const
{
    const auto found = std::find_if(m_neighbours.begin(), m_neighbours.end(), [&](const auto& one) {
        return one.said.sender == address;
    });
    return found == m_neighbours.end() ? nullptr : &*found;
}

ParentSet::Neighbour*
ParentSet::Find(RadioAddress address)
{
    return const_cast<Neighbour*>(std::as_const(*this).Find(address));
}

void
ParentSet::Hear(const Advertisement& advertisement)
{
    if (Neighbour* known = Find(advertisement.sender))
    {
        known->said = advertisement;
    }
    else
    {
        m_neighbours.push_back({advertisement});
    }
}

void
ParentSet::NoteDelivery(RadioAddress neighbour, uint32_t transmissions, bool answered)
{
    constexpr uint32_t PENALTY = 4; // which makes 12 of the default's eight tries
    constexpr uint32_t FIRST_SAMPLES = 4;
    if (Neighbour* known = Find(neighbour))
    {
        const double weight = known->samples++ < FIRST_SAMPLES ? 0.25 : 0.1;
        known->etx +=
            weight * (std::max(1U, transmissions) + (answered ? 0 : PENALTY) - known->etx);
        known->lastTried = Simulator::Now();
    }
}

void
ParentSet::NoteChild(RadioAddress neighbour, Time until)
{
    if (Find(neighbour) == nullptr)
    {
        Hear({neighbour, m_version, INFINITE_RANK});
    }
    Find(neighbour)->childUntil = until;
}

void
ParentSet::SetVersion(uint8_t version)
{
    m_version = version;
    m_lowestRank = INFINITE_RANK;
    for (Neighbour& neighbour : m_neighbours)
    {
        neighbour.childUntil = Time(0);
    }
}

bool
ParentSet::OffersRoute(const Neighbour& neighbour) const
{
    return neighbour.said.version == m_version && neighbour.said.rank < WORST_PATH_COST &&
           neighbour.childUntil <= Simulator::Now() && !m_shuns(neighbour.said.sender);
}

bool
ParentSet::IsCandidate(const Neighbour& neighbour) const
{
    return neighbour.etx <= WORST_ETX &&
           neighbour.PathCost() <= std::min(WORST_PATH_COST, m_lowestRank + MAX_RANK_INCREASE) &&
           OffersRoute(neighbour);
}

void
ParentSet::Choose()
{
    const Neighbour* best = nullptr;
    for (const Neighbour& neighbour : m_neighbours)
    {
        if ((best == nullptr || neighbour.PathCost() < best->PathCost()) && IsCandidate(neighbour))
        {
            best = &neighbour;
        }
    }
    if (best == nullptr)
    {
        if (std::exchange(m_parent, std::nullopt))
        {
            SetVersion(m_version);
            for (Neighbour& neighbour : m_neighbours)
            {
                neighbour.said.rank =
                    neighbour.said.rank < m_rank ? neighbour.said.rank : INFINITE_RANK;
            }
        }
        m_rank = INFINITE_RANK;
        return;
    }

    const Neighbour* parent = m_parent ? Find(*m_parent) : nullptr;
    if (parent != nullptr && IsCandidate(*parent))
    {
        const uint32_t gain = parent->PathCost() - best->PathCost();
        const Time now = Simulator::Now();
        m_outdoneSince =
            gain < CLEAR_GAIN ? std::nullopt : std::optional(m_outdoneSince.value_or(now));
        const bool lasting = m_outdoneSince && now - *m_outdoneSince >= m_settings.patience;
        best = gain > m_settings.switchThreshold || lasting ? best : parent;
    }
    if (best != parent)
    {
        m_outdoneSince.reset();
    }
    m_parent = best->said.sender;
    m_rank = static_cast<uint16_t>(best->PathCost());
    m_lowestRank = std::min(m_lowestRank, m_rank);
}

std::optional<RadioAddress>
ParentSet::ChooseProbe() const
{
    // First those that a perfect link would make clearly better, and of those the longest untried.
    const auto turn = [&](const Neighbour& one) {
        return std::tuple(one.said.rank + HOP_RANK + CLEAR_GAIN > m_rank,
                          one.lastTried,
                          one.said.rank);
    };
    const Neighbour* next = nullptr;
    for (const Neighbour& neighbour : m_neighbours)
    {
        if (neighbour.said.rank < m_rank && OffersRoute(neighbour) &&
            (next == nullptr || turn(neighbour) < turn(*next)))
        {
            next = &neighbour;
        }
    }
    return next != nullptr ? std::optional(next->said.sender) : std::nullopt;
}

std::vector<Advertisement>
ParentSet::ListCandidates() const
{
    std::vector<Advertisement> candidates;
    for (const Neighbour& neighbour : m_neighbours)
    {
        if (IsCandidate(neighbour))
        {
            candidates.push_back(neighbour.said);
        }
    }
    return candidates;
}

std::optional<RadioAddress>
ParentSet::GetParent() const
{
    return m_parent;
}

uint16_t
ParentSet::GetRank() const
{
    return m_rank;
}

uint8_t
ParentSet::GetVersion() const
{
    return m_version;
}

std::size_t
ParentSet::CountNeighbours() const
{
    return m_neighbours.size();
}

} // namespace ns3::wsn
