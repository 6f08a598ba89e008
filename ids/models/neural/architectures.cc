// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/architectures.h"

#include "ids/models/neural/layers/basic-layers.h"
#include "ids/models/neural/layers/chain.h"
#include "ids/models/neural/layers/sequence-layers.h"
#include "ids/models/neural/network.h"

namespace ns3::wsn
{
namespace
{

constexpr std::size_t KERNEL = 3;

/// At PAPER_WIDTH the sizes are those of doi:10.1371/journal.pone.0356069, as nearly as its count
/// of parameters tells them. It gives none for the networks that it compares with.
struct LayerStack
{
    /// Gives the channels of a position.
    std::size_t AddEmbedding()
    {
        if (design.bins == 0)
        {
            return 1;
        }
        chain.Add<PiecewiseLinear>(positions, design.bins, width / 4, RANK_SCALE / 2);
        return width / 4;
    }

    void AddConvolution(std::size_t channels, std::size_t kernel, std::size_t maps)
    {
        chain.Add<Windows>(positions, channels, kernel);
        chain.Add<Dense>(kernel * channels, maps, positions);
        if (!design.paperForm)
        {
            chain.Add<PositionEmbedding>(positions, maps);
        }
    }

    void AddConvolutions()
    {
        AddConvolution(AddEmbedding(), KERNEL, width / 2);
        chain.Add<Relu>();
        AddConvolution(width / 2, KERNEL, width);
        chain.Add<Relu>();
    }

    /// Self-attention up to the heads' outputs, which the caller must project.
    Chain SelfAttention() const
    {
        return Chain()
            .Add<Dense>(width, 3 * design.heads * headWidth, positions)
            .Add<Attention>(positions, design.heads, headWidth);
    }

    void AddAttentionPooling()
    {
        // The projection is linear, so it can follow the mean, which leaves it one row a sample.
        const Chain pooling =
            SelfAttention().Add<MeanPool>(positions).Add<Dense>(design.heads * headWidth, width);
        if (design.paperForm)
        {
            chain.Add<Chain>(pooling);
        }
        else
        {
            chain.Add<Residual>(pooling, Chain().Add<MaxPool>(positions));
        }
    }

    /// One encoder layer of Vaswani et al. 2017.
    void AddTransformer()
    {
        chain.Add<Residual>(SelfAttention().Add<Dense>(design.heads * headWidth, width, positions));
        chain.Add<LayerNorm>(width);
        chain.Add<Residual>(Chain()
                                .Add<Dense>(width, width, positions)
                                .Add<Relu>()
                                .Add<Dense>(width, width, positions));
        chain.Add<LayerNorm>(width);
    }

    const NetworkDesign& design;
    std::size_t positions;
    std::size_t width{design.width};
    std::size_t headWidth{width / 8};
    Chain chain{};
};

} // namespace

Chain
BuildLayers(const NetworkDesign& design, std::size_t features, std::size_t logits)
{
    LayerStack stack{design, features};
    Chain& chain = stack.chain;
    const std::size_t width = design.width;
    const std::size_t half = width / 2;
    std::size_t channels = width;
    switch (design.architecture)
    {
    case Architecture::DcnnSa:
        stack.AddConvolutions();
        stack.AddAttentionPooling();
        break;
    case Architecture::Dcnn:
        stack.AddConvolutions();
        chain.Add<MaxPool>(features);
        break;
    case Architecture::Gru:
        stack.AddConvolution(stack.AddEmbedding(), 1, 3 * half);
        chain.Add<Gru>(features, half);
        channels = half;
        break;
    case Architecture::CnnGru:
        stack.AddConvolutions();
        chain.Add<Dense>(width, 3 * half, features).Add<Gru>(features, half);
        channels = half;
        break;
    case Architecture::CnnTransformer:
        stack.AddConvolutions();
        stack.AddTransformer();
        chain.Add<MeanPool>(features);
        break;
    }
    chain.Add<Dense>(channels, width).Add<Relu>();
    chain.Add<Dense>(width, half).Add<Relu>();
    return chain.Add<Dense>(half, logits);
}

} // namespace ns3::wsn
