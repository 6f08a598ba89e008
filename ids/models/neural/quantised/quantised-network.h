// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_QUANTISED_NETWORK_H
#define WSN_QUANTISED_NETWORK_H

#include "ids/models/neural/quantised/runtime.h"

#include "ns3/wsn-matrix.h"

namespace ns3::wsn
{

struct Network;

/// The tables from which runtime.h runs a network in 8 bits. They follow from the network alone,
/// so no file stores them.
struct QuantisedNetwork
{
    /// The lengths of the arrays of working memory in a `net`.
    struct Memory
    {
        std::size_t levels{0};
        std::size_t units{0};
        std::size_t row{0};
        std::size_t scores{1}; ///< C allows no empty array
    };

    /// Throws if a layer has no such form, or too many inputs.
    static QuantisedNetwork Of(const Network& network);

    /// From [rows][features] to [rows][classes]. The likeliest class is that of net_classify().
    Matrix PredictProbabilities(const Matrix& x) const;

    std::size_t features;
    std::size_t classes;
    /// In place of a network's ranks, each input has a line through some knots, [knots][x, y].
    std::vector<float> knots{};
    std::vector<int32_t> firstKnots{}; ///< [features + 1], or none
    std::vector<net_step> steps{};
    std::vector<signed char> weights{};
    std::vector<float> numbers{};
    Memory memory{};
};

} // namespace ns3::wsn

#endif // WSN_QUANTISED_NETWORK_H
