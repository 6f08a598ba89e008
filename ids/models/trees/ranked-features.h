// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RANKED_FEATURES_H
#define WSN_RANKED_FEATURES_H

#include "ns3/wsn-matrix.h"

#include <variant>

namespace ns3::wsn
{

/// A column as ranks among its distinct values. A split needs only their order.
struct RankedFeature
{
    /// [rows], into `values`. They have the narrowest type that holds them, since a tree's speed is
    /// that of the cache.
    std::variant<std::vector<uint8_t>, std::vector<uint16_t>, std::vector<uint32_t>> ranks;
    std::vector<float> values; ///< distinct, ascending
};

/// One bit for each feature.
using FeatureBits = std::vector<uint64_t>;

/// The training rows as trees read them: class by class, and with rows that are near in space near
/// in memory, so that a node's rows share their cache lines.
struct RankedFeatures
{
    explicit RankedFeatures(const Samples& samples);

    std::size_t rows;
    std::vector<uint32_t> sampleRows;   ///< [rows]: where each stands among the samples
    std::vector<std::size_t> classEnds; ///< [classes]
    std::vector<RankedFeature> features;
    std::size_t words; ///< in a FeatureBits
    /// [rows][words]: the features in which a row differs from the median. A feature in which none
    /// of a node's rows does is constant there, as most categories of a text are.
    FeatureBits unusual;
};

} // namespace ns3::wsn

#endif // WSN_RANKED_FEATURES_H
