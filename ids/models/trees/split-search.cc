// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/trees/split-search.h"

#include "ids/numeric/read-ahead.h"

#include <boost/sort/insert_sort/insert_sort.hpp>
#include <boost/sort/pdqsort/pdqsort.hpp>

#include <algorithm>
#include <limits>
#include <utility>

namespace ns3::wsn
{
namespace
{

// These five set the speed alone; the best score is the same for any values.
constexpr std::size_t MOST_ROWS_TO_SORT = 64;
constexpr std::size_t MOST_CLASSES_TO_BIN = 3;
constexpr std::size_t ROWS_PER_BIN = 16;
constexpr std::size_t MOST_BINS = 256;
constexpr std::size_t MOST_CLASSES_TO_BOUND = 6;

constexpr std::size_t LEAST_BINS = 16;

/// A rank's bin is its distance from the lowest rank, shifted right by this.
unsigned
ChooseShift(const RankedRows& rows, std::size_t bins)
{
    unsigned shift = 0;
    while (((rows.highest - rows.lowest) >> shift) >= bins)
    {
        ++shift;
    }
    return shift;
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
SplitSearch::Begin(const std::vector<double>& weights, std::size_t rowCount)
{
    m_rowCount = rowCount;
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
SplitSearch::Improve(const RankedRows& rows)
{
    const double before = m_best.score;
    rows.highest == rows.lowest + 1 ? SearchTwoRanks(rows) : Search(rows, m_allRight, 0);
    return m_best.score > before;
}

void
SplitSearch::SearchTwoRanks(const RankedRows& rows)
{
    // A cut scores the same with its sides swapped, and of a category's rows few have the 1.
    Cut& cut = m_levels[0].cut = m_allRight;
    for (const RankedRow* row = rows.first; row != rows.first + rows.count; ++row)
    {
        if (row->rank == rows.highest)
        {
            MoveLeft(cut, row->target.label, row->target.weight);
            ++cut.leftRows;
        }
    }
    Offer(cut, rows.lowest);
}

const SplitSearch::Split&
SplitSearch::Best() const
{
    return m_best;
}

void
SplitSearch::Search(const RankedRows& rows, const Cut& start, std::size_t depth)
{
    if (rows.lowest == rows.highest)
    {
        return;
    }
    Level& level = m_levels[depth];
    level.cut = start;
    // Among many classes a bound costs more than it saves, and a bin pays only for equal ranks.
    if (rows.count <= MOST_ROWS_TO_SORT ||
        (m_present.size() > MOST_CLASSES_TO_BIN &&
         (rows.highest - rows.lowest) * m_present.size() > rows.count))
    {
        SearchSorted(rows, level.cut);
        return;
    }
    const unsigned shift =
        ChooseShift(rows, std::clamp(rows.count / ROWS_PER_BIN, LEAST_BINS, MOST_BINS));
    SearchBetweenBins(rows, shift, level);
    if (!GatherOpenBins(rows, shift, level))
    {
        return;
    }

    level.cut = start;
    const ClassCount* counts = level.counts.data();
    for (const Bin& bin : level.bins)
    {
        if (bin.bound > m_best.score)
        {
            const RankedRow* first = &level.rows[bin.end - bin.rows];
            RankedRows inside{first, bin.rows, first->rank, first->rank};
            for (const RankedRow* row = first; row != first + bin.rows; ++row)
            {
                inside.lowest = std::min(inside.lowest, row->rank);
                inside.highest = std::max(inside.highest, row->rank);
            }
            Search(inside, level.cut, depth + 1);
        }
        MoveLeft(level.cut, counts);
        counts += m_weights.size();
    }
}

const RankedRow*
SplitSearch::Sort(const RankedRows& rows)
{
    constexpr std::size_t MOST_ROWS_TO_INSERT = 16;
    // The rows are dealt into about as many buckets, which leaves them nearly in order.
    const unsigned shift = ChooseShift(rows, 2 * rows.count);
    const auto bucketOf = [=, lowest = rows.lowest](RankedRow one) {
        return (one.rank - lowest) >> shift;
    };
    m_bucketEnds.assign(((rows.highest - rows.lowest) >> shift) + 1, 0);
    m_sorted.resize(std::max(m_sorted.size(), rows.count));
    uint32_t* ends = m_bucketEnds.data();
    RankedRow* sorted = m_sorted.data();
    std::for_each_n(rows.first, rows.count, [=](RankedRow one) { ++ends[bucketOf(one)]; });
    uint32_t total = 0;
    uint32_t fullest = 0;
    for (uint32_t& end : m_bucketEnds)
    {
        fullest = std::max(fullest, end);
        total += std::exchange(end, total);
    }
    std::for_each_n(rows.first, rows.count, [=](RankedRow one) {
        sorted[ends[bucketOf(one)]++] = one;
    });

    const auto isLower = [](RankedRow a, RankedRow b) { return a.rank < b.rank; };
    for (std::size_t i = 0, begin = 0;
         shift > 0 && fullest > MOST_ROWS_TO_INSERT && i < m_bucketEnds.size();
         begin = ends[i++])
    {
        if (ends[i] - begin > MOST_ROWS_TO_INSERT)
        {
            boost::sort::pdqsort_branchless(sorted + begin, sorted + ends[i], isLower);
        }
    }
    boost::sort::insert_sort(sorted, sorted + rows.count, isLower);
    return sorted;
}

void
SplitSearch::SearchSorted(const RankedRows& rows, Cut& cut)
{
    const RankedRow* sorted = Sort(rows);
    for (std::size_t i = 0; i + 1 < rows.count; ++i)
    {
        MoveLeft(cut, sorted[i].target.label, sorted[i].target.weight);
        ++cut.leftRows;
        if (sorted[i].rank != sorted[i + 1].rank)
        {
            Offer(cut, sorted[i].rank);
        }
    }
}

void
SplitSearch::SearchBetweenBins(const RankedRows& rows, unsigned shift, Level& level)
{
    const std::size_t classes = m_weights.size();
    const uint32_t lowest = rows.lowest;
    level.bins.resize(((rows.highest - lowest) >> shift) + 1);
    level.counts.assign(level.bins.size() * classes, {});
    ClassCount* counts = level.counts.data();
    const auto countOf = [=](RankedRow one) {
        return &counts[((one.rank - lowest) >> shift) * classes + one.target.label];
    };
    VisitReadAhead(
        rows.count,
        [first = rows.first](std::size_t i) { return first[i]; },
        [=](RankedRow one) { countOf(one)->Add(one.target); });

    Cut& cut = level.cut;
    for (std::size_t i = 0; i < level.bins.size(); ++i, counts += classes)
    {
        Bin& bin = level.bins[i];
        bin = {-1, 0, 0};
        for (const std::size_t label : m_present)
        {
            bin.rows += counts[label].Rows();
        }
        if (bin.rows > 1 && shift > 0)
        {
            bin.bound = Bound(cut, counts);
        }
        if (bin.rows > 0)
        {
            MoveLeft(cut, counts);
            Offer(cut, std::min<uint64_t>(lowest + (uint64_t{i + 1} << shift) - 1, rows.highest));
        }
    }
}

bool
SplitSearch::GatherOpenBins(const RankedRows& rows, unsigned shift, Level& level) const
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
    level.rows.resize(std::max<std::size_t>(level.rows.size(), total));
    RankedRow* gathered = level.rows.data();
    Bin* bins = level.bins.data();
    const uint32_t lowest = rows.lowest;
    std::for_each(rows.first, rows.first + rows.count, [&](RankedRow one) {
        if (const uint32_t i = (one.rank - lowest) >> shift; open[i])
        {
            gathered[bins[i].end++] = one;
        }
    });
    return true;
}

double
SplitSearch::Bound(const Cut& cut, const ClassCount* counts) const
{
    std::array<Sides, 1 << MOST_CLASSES_TO_BOUND> corners;
    corners[0] = cut.sides;
    std::size_t count = 1;
    for (const std::size_t label : m_present)
    {
        if (counts[label].Rows() == 0)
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
                corners[i].Moved(counts[label].Weight(), left, m_weights[label] - left);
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
SplitSearch::MoveLeft(Cut& cut, const ClassCount* counts) const
{
    for (const std::size_t label : m_present)
    {
        MoveLeft(cut, label, counts[label].Weight());
        cut.leftRows += counts[label].Rows();
    }
}

void
SplitSearch::Offer(const Cut& cut, uint32_t lastLeftRank)
{
    const double score = cut.sides.Score();
    if (score > m_best.score && cut.leftRows >= m_minLeaf && m_rowCount - cut.leftRows >= m_minLeaf)
    {
        m_best.score = score;
        m_best.lastLeftRank = lastLeftRank;
    }
}

} // namespace ns3::wsn
