// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SAMPLED_SHAPLEY_H
#define WSN_SAMPLED_SHAPLEY_H

#include "ids/explain/shapley.h"

#include "ns3/wsn-classifier.h"

namespace ns3::wsn
{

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

} // namespace ns3::wsn

#endif // WSN_SAMPLED_SHAPLEY_H
