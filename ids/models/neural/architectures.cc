// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/architectures.h"

#include "ids/models/neural/layers/basic-layers.h"
#include "ids/models/neural/layers/chain.h"
#include "ids/models/neural/layers/sequence-layers.h"

namespace ns3::wsn
{
namespace
{

// The sizes of doi:10.1371/journal.pone.0356069, as nearly as its count of parameters tells them.
constexpr std::size_t KERNEL = 3;
constexpr std::size_t FIRST_MAPS = 64;
constexpr std::size_t MAPS = 128;
constexpr std::size_t HEAD_WIDTH = 16;
constexpr std::size_t FIRST_UNITS = 128;
constexpr std::size_t SECOND_UNITS = 64;
// The paper gives no sizes for the networks that it compares with, so these are our own.
constexpr std::size_t GRU_UNITS = 64;
constexpr std::size_t FEED_FORWARD_UNITS = 128;

void
AddConvolutions(Chain& chain, const NetworkDesign& design, std::size_t positions)
{
    std::size_t channels = 1;
    for (const std::size_t maps : {FIRST_MAPS, MAPS})
    {
        chain.Add<Windows>(positions, channels, KERNEL).Add<Dense>(KERNEL * channels, maps);
        if (!design.paperForm)
        {
            chain.Add<PositionEmbedding>(positions, maps);
        }
        chain.Add<Relu>();
        channels = maps;
    }
}

/// Self-attention up to the heads' outputs, which the caller must project.
Chain
SelfAttention(std::size_t positions, std::size_t heads)
{
    return Chain()
        .Add<Dense>(MAPS, 3 * heads * HEAD_WIDTH)
        .Add<Attention>(positions, heads, HEAD_WIDTH);
}

void
AddAttentionPooling(Chain& chain, const NetworkDesign& design, std::size_t positions)
{
    // The projection is linear, so it can follow the mean, which leaves it one row for each sample.
    const Chain pooling = SelfAttention(positions, design.heads)
                              .Add<MeanPool>(positions)
                              .Add<Dense>(design.heads * HEAD_WIDTH, MAPS);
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
void
AddTransformer(Chain& chain, std::size_t positions, std::size_t heads)
{
    chain.Add<Residual>(SelfAttention(positions, heads).Add<Dense>(heads * HEAD_WIDTH, MAPS));
    chain.Add<LayerNorm>(MAPS);
    chain.Add<Residual>(Chain()
                            .Add<Dense>(MAPS, FEED_FORWARD_UNITS)
                            .Add<Relu>()
                            .Add<Dense>(FEED_FORWARD_UNITS, MAPS));
    chain.Add<LayerNorm>(MAPS);
}

} // namespace

Chain
BuildLayers(const NetworkDesign& design, std::size_t features, std::size_t logits)
{
    Chain chain;
    std::size_t channels = MAPS;
    switch (design.architecture)
    {
    case Architecture::DcnnSa:
        AddConvolutions(chain, design, features);
        AddAttentionPooling(chain, design, features);
        break;
    case Architecture::Dcnn:
        AddConvolutions(chain, design, features);
        chain.Add<MaxPool>(features);
        break;
    case Architecture::Gru:
        chain.Add<Windows>(features, 1, 1).Add<Dense>(1, 3 * GRU_UNITS);
        if (!design.paperForm)
        {
            chain.Add<PositionEmbedding>(features, 3 * GRU_UNITS);
        }
        chain.Add<Gru>(features, GRU_UNITS);
        channels = GRU_UNITS;
        break;
    case Architecture::CnnGru:
        AddConvolutions(chain, design, features);
        chain.Add<Dense>(MAPS, 3 * GRU_UNITS).Add<Gru>(features, GRU_UNITS);
        channels = GRU_UNITS;
        break;
    case Architecture::CnnTransformer:
        AddConvolutions(chain, design, features);
        AddTransformer(chain, features, design.heads);
        chain.Add<MeanPool>(features);
        break;
    }
    chain.Add<Dense>(channels, FIRST_UNITS).Add<Relu>();
    chain.Add<Dense>(FIRST_UNITS, SECOND_UNITS).Add<Relu>();
    return chain.Add<Dense>(SECOND_UNITS, logits);
}

} // namespace ns3::wsn
