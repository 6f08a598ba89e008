// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/numeric/neighbour-index.h"
#include "ids/resample/smote-tomek.h"
#include "support/parallel-for.h"

namespace ns3::wsn
{
namespace
{

constexpr std::size_t SEARCH_BLOCK_ROWS = 4096;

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

    /// The row of a later class that this one is linked with, or NO_ROW. Looking only at later
    /// classes finds each link once.
    uint32_t LaterPartner(uint32_t row) const
    {
        const std::size_t label = m_samples.y[row];
        if (label + 1 == m_samples.classes)
        {
            return NO_ROW;
        }
        // Nearly every row has one of its own class that is nearer than any of another class. Any
        // such row rules a link out, so it need not be the nearest.
        const Neighbour sameClass =
            m_indexes[label]->SearchApproximately(m_samples.x.Row(row), row);
        const Neighbour otherClass = Nearest(row, sameClass, label + 1, m_samples.classes);
        const bool linked = otherClass.row != sameClass.row &&
                            Nearest(row, otherClass, 0, label + 1).row == otherClass.row &&
                            IsNearest({otherClass.squaredDistance, row}, otherClass.row);
        return linked ? otherClass.row : NO_ROW;
    }

  private:
    /// The nearest to `row` among `known` and the classes from `begin` to before `end`.
    Neighbour Nearest(uint32_t row, Neighbour known, std::size_t begin, std::size_t end) const
    {
        for (std::size_t label = begin; label < end; ++label)
        {
            m_indexes[label]->Search(m_samples.x.Row(row), row, &known, 1);
        }
        return known;
    }

    bool IsNearest(Neighbour candidate, uint32_t row) const
    {
        return Nearest(row, candidate, 0, m_samples.classes).row == candidate.row;
    }

    const Samples& m_samples;
    std::vector<std::optional<NeighbourIndex>> m_indexes; ///< [classes]
};

} // namespace

std::vector<uint8_t>
FindTomekLinks(const Samples& samples)
{
    const LinkFinder finder(samples);
    std::vector<uint8_t> linked(samples.x.rows);
    ParallelForBlocks(samples.x.rows, SEARCH_BLOCK_ROWS, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row)
        {
            // A row is in one link at most, so no two threads write the same place.
            if (const uint32_t partner = finder.LaterPartner(row); partner != NO_ROW)
            {
                linked[row] = 1;
                linked[partner] = 1;
            }
        }
    });
    return linked;
}

} // namespace ns3::wsn
