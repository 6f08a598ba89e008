// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_ARCHITECTURES_H
#define WSN_NEURAL_ARCHITECTURES_H

#include "ids/models/neural/layers/chain.h"

namespace ns3::wsn
{

/// The networks that read a row as a sequence, with one feature at each position.
enum class Architecture
{
    DcnnSa,
    Dcnn,
    Gru,
    CnnGru,
    CnnTransformer,
};

inline constexpr std::size_t PAPER_WIDTH = 128;

struct NetworkDesign
{
    Architecture architecture;
    /// As the paper has it: without ranks, position embeddings, or a residual around attention.
    bool paperForm;
    std::size_t heads; ///< of attention, where there is any
    /// The maps of the second convolution, a multiple of 8. The other sizes are in proportion.
    std::size_t width{PAPER_WIDTH};
    std::size_t bins{0}; ///< of the piecewise-linear embedding; 0 for none
};

/// From [rows][features] to [rows][logits]. The last layer is a Dense.
Chain BuildLayers(const NetworkDesign& design, std::size_t features, std::size_t logits);

} // namespace ns3::wsn

#endif // WSN_NEURAL_ARCHITECTURES_H
