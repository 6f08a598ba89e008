// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SHAPLEY_H
#define WSN_SHAPLEY_H

#include "ns3/wsn-matrix.h"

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

} // namespace ns3::wsn

#endif // WSN_SHAPLEY_H
