// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SHAPLEY_H
#define WSN_SHAPLEY_H

#include "ns3/wsn-classifier.h"
#include "ns3/wsn-selection.h"
#include "ns3/wsn-tree-ensemble.h"

#include <numeric>
#include <string>

namespace ns3::wsn
{

/// The players of the Shapley game, among whom an output is shared. A player is a group of inputs
/// that are known or unknown together, such as the 0/1 inputs of one text column.
struct Players
{
    /// Each input is a player of its own.
    static Players OfInputs(std::size_t inputs);

    std::size_t count{0};
    std::vector<uint32_t> ofInput; ///< [inputs], each below `count`
};

/// For each row and output, the base and the players' values add up to the model's output.
struct ShapleyValues
{
    /// [players]: the mean absolute value of each, over all rows and outputs.
    std::vector<double> MeanAbsolute() const;

    std::vector<double> base; ///< [outputs]: what the model gives when no player is known
    Matrix values;            ///< [rows][outputs * players], output after output
};

/// Throws if there would be too many values. `remedy` is a sentence.
void RequireRoomForValues(std::size_t rows,
                          std::size_t classes,
                          std::size_t players,
                          const std::string& remedy);

/**
 * Exact Shapley values of the game in which a split on an unknown player sends a row both ways, in
 * the shares of the covers (Lundberg et al. 2020, doi:10.1038/s42256-019-0138-9).
 *
 * The outputs are the ensemble's margins, or its probabilities if the link is the mean.
 */
ShapleyValues TreeShap(const TreeEnsemble& ensemble, const Matrix& x, const Players& players);

/**
 * Estimates Shapley values of the probabilities, in the game where an unknown player has the inputs
 * of a reference row. The base is the mean over the references, of which there must be some.
 *
 * Each reference turns into the row a player at a time, in one drawn order and in its reverse.
 * `streams` is [rows], and gives each row draws that do not depend on the other rows.
 */
ShapleyValues SampledShapley(const Classifier& classifier,
                             const Matrix& x,
                             const Matrix& references,
                             const Players& players,
                             uint64_t seed,
                             const std::vector<std::size_t>& streams);

/// The places of `values` from the largest down; of equals, the first comes first.
std::vector<std::size_t> LargestFirst(const std::vector<double>& values);

/// An Entry{name, size, share} for each of the `sizes`, the largest first. The share is of the sum
/// of all sizes, or 0 if that is 0.
template <typename Entry>
std::vector<Entry>
Rank(const std::vector<std::string>& names, const std::vector<double>& sizes)
{
    const double total = std::accumulate(sizes.begin(), sizes.end(), 0.0);
    std::vector<Entry> entries;
    for (const std::size_t i : LargestFirst(sizes))
    {
        entries.push_back({names[i], sizes[i], total > 0 ? sizes[i] / total : 0});
    }
    return entries;
}

/// The ranking model learns from every row, and is explained on at most this many, drawn by the
/// seed.
inline constexpr std::size_t RANKING_ROWS = 20'000;

/// [inputs]: the mean absolute TreeSHAP value of each, in a model with its default settings.
std::vector<double> ShapImportances(const Samples& samples, RankingModel model, uint64_t seed);

/// The fewest inputs whose importances reach that share of the total, the most important first.
/// None if the total is 0.
std::vector<std::size_t> MostImportant(const std::vector<double>& importances, double share);

} // namespace ns3::wsn

#endif // WSN_SHAPLEY_H
