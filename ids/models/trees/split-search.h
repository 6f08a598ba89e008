// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SPLIT_SEARCH_H
#define WSN_SPLIT_SEARCH_H

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace ns3::wsn
{

/// The class of a training row, and the row's weight.
struct WeightedLabel
{
    uint16_t label;
    uint16_t weight; ///< how often the row was drawn
};

/// A training row, with its rank in one feature.
struct RankedRow
{
    uint32_t rank;
    WeightedLabel target;
};

/// Some rows, with the lowest and the highest of their ranks.
struct RankedRows
{
    const RankedRow* first;
    std::size_t count;
    uint32_t lowest;
    uint32_t highest;
};

/**
 * Finds the split of a node with the least Gini impurity, exactly, and mostly without sorting.
 *
 * It counts the rows in bins of ranks, and tries the cuts between bins. A cut's score is convex in
 * the class weights on its left, so no cut inside a bin beats the best way of sending each of the
 * bin's classes wholly left or right. Only the few bins where that bound beats the best cut so far
 * are searched inside, in the same way.
 */
class SplitSearch
{
  public:
    struct Split
    {
        double score{-1};
        uint32_t lastLeftRank{0};
    };

    /// Each side of a split gets at least `minLeaf` rows, whatever their weights.
    explicit SplitSearch(std::size_t minLeaf);

    /// Starts on a node of that many rows, whose classes have the `weights` [classes].
    void Begin(const std::vector<double>& weights, std::size_t rowCount);
    /// Searches the node's rows under one feature. True if that gave a new Best().
    bool Improve(const RankedRows& rows);
    const Split& Best() const;

  private:
    /// The two sides of a cut. Weights are whole numbers, which doubles sum exactly.
    struct Sides
    {
        double leftWeight;
        double rightWeight;
        double leftSquares; ///< the sum of the squared class weights
        double rightSquares;

        /// The node's weight less both sides' weighted impurities: higher is better.
        double Score() const;
        /// The sides after `weight` of a class has moved left. `left` and `right` are that class's
        /// weights before the move.
        Sides Moved(double weight, double left, double right) const;
    };

    /// A candidate split, which the search moves from low ranks to high ones.
    struct Cut
    {
        Sides sides;
        std::size_t leftRows;
        std::vector<double> leftWeights; ///< [classes]
    };

    /// The number and the weight of the rows of one class in one bin.
    class ClassCount
    {
      public:
        void Add(WeightedLabel target)
        {
            m_sums += (uint64_t{1} << 32) + target.weight;
        }

        uint32_t Rows() const
        {
            return m_sums >> 32;
        }

        uint32_t Weight() const
        {
            return static_cast<uint32_t>(m_sums);
        }

      private:
        uint64_t m_sums{0}; ///< both share a word, so that a row takes one addition
    };

    struct Bin
    {
        double bound; ///< no cut inside scores more
        uint32_t rows;
        uint32_t end; ///< in `Level::rows`, once they are gathered
    };

    /// The memory of one depth of the search.
    struct Level
    {
        Cut cut;
        std::vector<ClassCount> counts; ///< [bins][classes]
        std::vector<Bin> bins;
        std::vector<RankedRow> rows; ///< the rows of the bins to search, bin after bin
    };

    /// Tries the cuts among `rows`. `start` is the cut that has all rows of lower rank on its
    /// left.
    void Search(const RankedRows& rows, const Cut& start, std::size_t depth);
    /// For all rows of the node.
    void SearchTwoRanks(const RankedRows& rows);
    /// Into m_sorted, by rank.
    const RankedRow* Sort(const RankedRows& rows);
    void SearchSorted(const RankedRows& rows, Cut& cut);
    void SearchBetweenBins(const RankedRows& rows, unsigned shift, Level& level);
    /// Copies the rows of the bins that may hold a better cut. False if there are none.
    bool GatherOpenBins(const RankedRows& rows, unsigned shift, Level& level) const;

    /// The highest score that any cut inside the next bin can have. `counts` is [classes].
    double Bound(const Cut& cut, const ClassCount* counts) const;
    void MoveLeft(Cut& cut, std::size_t label, double weight) const;
    void MoveLeft(Cut& cut, const ClassCount* counts) const;
    /// Keeps the cut if it is the best so far, and leaves enough rows on both sides.
    void Offer(const Cut& cut, uint32_t lastLeftRank);

    std::size_t m_minLeaf;
    std::size_t m_rowCount{0};
    std::vector<double> m_weights;      ///< [classes], in the node
    std::vector<std::size_t> m_present; ///< the classes with any weight
    Cut m_allRight{};
    Split m_best;
    std::vector<RankedRow> m_sorted;
    std::vector<uint32_t> m_bucketEnds;
    /// Each depth takes at least four bits off a 32-bit range of ranks.
    std::array<Level, 9> m_levels{};
};

} // namespace ns3::wsn

#endif // WSN_SPLIT_SEARCH_H
