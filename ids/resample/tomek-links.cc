// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/lists.h"
#include "ids/numeric/neighbour-index.h"
#include "ids/resample/smote-tomek.h"
#include "support/parallel-for.h"

namespace ns3::wsn
{
namespace
{

/// Two rows that may be each other's nearest.
struct Link
{
    uint32_t row;
    Neighbour partner;

    Link Reversed() const
    {
        return {partner.row, {partner.squaredDistance, row}};
    }
};

/// Keeps one index for each class, so that a search can ask for the rows of other classes alone.
class LinkFinder
{
  public:
    explicit LinkFinder(const Samples& samples)
        : m_samples(samples),
          m_indexes(samples.classes)
    {
        auto byClass = samples.RowsByClass();
        ParallelFor(samples.classes, [&](std::size_t label) {
            m_indexes[label].emplace(samples.x, std::move(byClass[label]));
        });
    }

    /// Every link is among them, once.
    std::vector<Link> ListCandidates() const
    {
        // Nearly every row has one of its own class that is nearer than any of another class. Any
        // such row rules a link out, so it need not be the nearest. A row looks only at later
        // classes, and claims the nearest that it finds there.
        std::vector<Neighbour> nearest(m_samples.x.rows);
        for (std::size_t label = m_samples.classes; label-- > 0;)
        {
            NeighbourQueries queries = m_indexes[label]->FindCloseRows();
            for (std::size_t later = label + 1; later < m_samples.classes; ++later)
            {
                m_indexes[later]->Search(queries);
            }
            for (std::size_t i = 0; i < queries.rows.size(); ++i)
            {
                const Link found{queries.rows[i], queries.nearest[i]};
                nearest[found.row] = found.partner;
                if (found.partner.row != NO_ROW &&
                    m_samples.y[found.partner.row] != m_samples.y[found.row])
                {
                    Neighbour& claimant = nearest[found.partner.row];
                    claimant = std::min(claimant, found.Reversed().partner);
                }
            }
        }
        std::vector<Link> links;
        for (uint32_t row = 0; row < nearest.size(); ++row)
        {
            const uint32_t other = nearest[row].row;
            if (other != NO_ROW && m_samples.y[other] < m_samples.y[row] &&
                nearest[other].row == row)
            {
                links.push_back({row, nearest[row]});
            }
        }
        return links;
    }

    /// Keeps the links whose row has no nearer one than its partner, and reverses them.
    std::vector<Link> KeepNearest(std::vector<Link> links) const
    {
        for (const std::optional<NeighbourIndex>& index : m_indexes)
        {
            NeighbourQueries queries(m_samples.x, Transformed(links, &Link::row), 1, true);
            queries.nearest = Transformed(links, &Link::partner);
            index->Search(queries);
            std::size_t kept = 0;
            for (std::size_t i = 0; i < links.size(); ++i)
            {
                links[kept] = links[i];
                kept += queries.nearest[i].row == links[i].partner.row ? 1 : 0;
            }
            links.resize(kept);
        }
        return Transformed(links, &Link::Reversed);
    }

  private:
    const Samples& m_samples;
    std::vector<std::optional<NeighbourIndex>> m_indexes; ///< [classes]
};

} // namespace

std::vector<uint8_t>
FindTomekLinks(const Samples& samples)
{
    const LinkFinder finder(samples);
    std::vector<uint8_t> linked(samples.x.rows);
    for (const Link& link : finder.KeepNearest(finder.KeepNearest(finder.ListCandidates())))
    {
        linked[link.row] = 1;
        linked[link.partner.row] = 1;
    }
    return linked;
}

} // namespace ns3::wsn
