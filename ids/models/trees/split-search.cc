// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/trees/split-search.h"

#include <algorithm>
#include <limits>

namespace ns3::wsn
{
namespace
{

// These four set the speed alone; the best score is the same for any values.
constexpr std::size_t MOST_ROWS_TO_SORT = 16;
constexpr std::size_t ROWS_PER_BIN = 16;
constexpr std::size_t MOST_BINS = 256;
constexpr std::size_t MOST_CLASSES_TO_BOUND = 6;

constexpr std::size_t LEAST_BINS = 16;

/// A rank's bin is its distance from the lowest rank, shifted right by this.
unsigned
ChooseShift(const RankedVotes& votes)
{
    const std::size_t bins = std::clamp(votes.count / ROWS_PER_BIN, LEAST_BINS, MOST_BINS);
    unsigned shift = 0;
    while (((votes.highest - votes.lowest) >> shift) >= bins)
    {
        ++shift;
    }
    return shift;
}

bool
RanksLower(const RankedVote& a, const RankedVote& b)
{
    return a.rank < b.rank;
}

} // namespace

double
SplitSearch::Sides::Score() const
{
    // An empty side has no squares, and so adds nothing.
    return leftSquares / std::max(leftWeight, 1.0) + rightSquares / std::max(rightWeight, 1.0);
}

SplitSearch::Sides
SplitSearch::Sides::Moved(double weight, double left, double right) const
{
    return {leftWeight + weight,
            rightWeight - weight,
            leftSquares + weight * (2 * left + weight),
            rightSquares - weight * (2 * right - weight)};
}

SplitSearch::SplitSearch(std::size_t minLeaf)
    : m_minLeaf(minLeaf)
{
}

void
SplitSearch::Begin(const std::vector<double>& weights, std::size_t rows)
{
    m_rows = rows;
    m_weights = weights;
    m_best.score = -1;
    m_present.clear();
    m_allRight.sides = {};
    m_allRight.leftWeights.assign(weights.size(), 0);
    for (std::size_t label = 0; label < weights.size(); ++label)
    {
        if (weights[label] > 0)
        {
            m_present.push_back(label);
            m_allRight.sides.rightWeight += weights[label];
            m_allRight.sides.rightSquares += weights[label] * weights[label];
        }
    }
}

bool
SplitSearch::Improve(const RankedVotes& votes)
{
    const double before = m_best.score;
    Search(votes, m_allRight, 0);
    return m_best.score > before;
}

const SplitSearch::Split&
SplitSearch::Best() const
{
    return m_best;
}

void
SplitSearch::Search(const RankedVotes& votes, const Cut& start, std::size_t depth)
{
    if (votes.lowest == votes.highest)
    {
        return;
    }
    Level& level = m_levels[depth];
    level.cut = start;
    if (votes.count <= MOST_ROWS_TO_SORT)
    {
        SearchSorted(votes, level.cut);
        return;
    }
    const unsigned shift = ChooseShift(votes);
    SearchBetweenBins(votes, shift, level);
    if (!GatherOpenBins(votes, shift, level))
    {
        return;
    }

    level.cut = start;
    const Cell* cells = level.cells.data();
    for (const Bin& bin : level.bins)
    {
        if (bin.bound > m_best.score)
        {
            const RankedVote* first = &level.votes[bin.end - bin.rows];
            RankedVotes inside{first, bin.rows, first->rank, first->rank};
            for (const RankedVote* vote = first; vote != first + bin.rows; ++vote)
            {
                inside.lowest = std::min(inside.lowest, vote->rank);
                inside.highest = std::max(inside.highest, vote->rank);
            }
            Search(inside, level.cut, depth + 1);
        }
        MoveLeft(level.cut, cells);
        cells += m_weights.size();
    }
}

void
SplitSearch::SearchSorted(const RankedVotes& votes, Cut& cut)
{
    std::array<RankedVote, MOST_ROWS_TO_SORT> sorted;
    std::copy_n(votes.first, votes.count, sorted.begin());
    std::sort(sorted.begin(), sorted.begin() + votes.count, RanksLower);
    for (std::size_t i = 0; i + 1 < votes.count; ++i)
    {
        MoveLeft(cut, sorted[i].vote.label, sorted[i].vote.weight);
        ++cut.leftRows;
        if (sorted[i].rank != sorted[i + 1].rank)
        {
            Offer(cut, sorted[i].rank);
        }
    }
}

void
SplitSearch::SearchBetweenBins(const RankedVotes& votes, unsigned shift, Level& level)
{
    const std::size_t classes = m_weights.size();
    const uint32_t lowest = votes.lowest;
    level.bins.resize(((votes.highest - lowest) >> shift) + 1);
    level.cells.assign(level.bins.size() * classes, {});
    Cell* cells = level.cells.data();
    const auto cellOf = [=](RankedVote ranked) {
        return &cells[((ranked.rank - lowest) >> shift) * classes + ranked.vote.label];
    };
    const RankedVote* vote = votes.first;
    const RankedVote* end = vote + votes.count;
    // Four are read before any is counted, so that no read waits to learn where a write goes.
    for (; end - vote >= 4; vote += 4)
    {
        const std::array<RankedVote, 4> four{vote[0], vote[1], vote[2], vote[3]};
        for (const RankedVote ranked : four)
        {
            cellOf(ranked)->Add(ranked.vote);
        }
    }
    for (; vote != end; ++vote)
    {
        cellOf(*vote)->Add(vote->vote);
    }

    Cut& cut = level.cut;
    for (std::size_t i = 0; i < level.bins.size(); ++i, cells += classes)
    {
        Bin& bin = level.bins[i];
        bin = {-1, 0, 0};
        for (const std::size_t label : m_present)
        {
            bin.rows += cells[label].Rows();
        }
        if (bin.rows > 1 && shift > 0)
        {
            bin.bound = Bound(cut, cells);
        }
        if (bin.rows > 0)
        {
            MoveLeft(cut, cells);
            Offer(cut, std::min<uint64_t>(lowest + (uint64_t{i + 1} << shift) - 1, votes.highest));
        }
    }
}

bool
SplitSearch::GatherOpenBins(const RankedVotes& votes, unsigned shift, Level& level) const
{
    std::array<bool, MOST_BINS> open;
    uint32_t total = 0;
    for (std::size_t i = 0; i < level.bins.size(); ++i)
    {
        Bin& bin = level.bins[i];
        open[i] = bin.bound > m_best.score;
        bin.end = total;
        total += open[i] ? bin.rows : 0;
    }
    if (total == 0)
    {
        return false;
    }
    level.votes.resize(std::max<std::size_t>(level.votes.size(), total));
    RankedVote* gathered = level.votes.data();
    Bin* bins = level.bins.data();
    const uint32_t lowest = votes.lowest;
    std::for_each(votes.first, votes.first + votes.count, [&](RankedVote ranked) {
        if (const uint32_t i = (ranked.rank - lowest) >> shift; open[i])
        {
            gathered[bins[i].end++] = ranked;
        }
    });
    return true;
}

double
SplitSearch::Bound(const Cut& cut, const Cell* cells) const
{
    std::array<Sides, 1 << MOST_CLASSES_TO_BOUND> corners;
    corners[0] = cut.sides;
    std::size_t count = 1;
    for (const std::size_t label : m_present)
    {
        if (cells[label].Rows() == 0)
        {
            continue;
        }
        if (count == corners.size())
        {
            return std::numeric_limits<double>::infinity();
        }
        const double left = cut.leftWeights[label];
        for (std::size_t i = 0; i < count; ++i)
        {
            corners[count + i] =
                corners[i].Moved(cells[label].Weight(), left, m_weights[label] - left);
        }
        count *= 2;
    }
    double bound = 0;
    for (std::size_t i = 0; i < count; ++i)
    {
        bound = std::max(bound, corners[i].Score());
    }
    return bound;
}

void
SplitSearch::MoveLeft(Cut& cut, std::size_t label, double weight) const
{
    double& left = cut.leftWeights[label];
    cut.sides = cut.sides.Moved(weight, left, m_weights[label] - left);
    left += weight;
}

void
SplitSearch::MoveLeft(Cut& cut, const Cell* cells) const
{
    for (const std::size_t label : m_present)
    {
        MoveLeft(cut, label, cells[label].Weight());
        cut.leftRows += cells[label].Rows();
    }
}

void
SplitSearch::Offer(const Cut& cut, uint32_t lastLeftRank)
{
    const double score = cut.sides.Score();
    if (score > m_best.score && cut.leftRows >= m_minLeaf && m_rows - cut.leftRows >= m_minLeaf)
    {
        m_best.score = score;
        m_best.lastLeftRank = lastLeftRank;
        m_best.leftWeights = cut.leftWeights;
    }
}

} // namespace ns3::wsn
