// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RANDOM_STREAM_H
#define WSN_RANDOM_STREAM_H

#include "support/scramble.h"

#include <cstdint>
#include <random>
#include <vector>

namespace ns3::wsn
{

/// Random draws that are the same with every standard library. The standard's own distributions do
/// not promise that.
class RandomStream
{
  public:
    /// Gives each stage its own stream from one seed. Results depend on these numbers, so a new use
    /// goes last.
    enum class Use : uint32_t
    {
        Smote,
        Tree,
        Weights,
        Batches,
        Boosting,
        Svm,
        Validation,
        ExplainedRows,
        ReferenceRows,
        PlayerOrders,
    };

    RandomStream(uint64_t seed, Use use, uint32_t index)
    {
        std::seed_seq words{static_cast<uint32_t>(seed),
                            static_cast<uint32_t>(seed >> 32),
                            static_cast<uint32_t>(use),
                            index};
        m_engine.seed(words);
    }

    /// From 0 to `count` - 1, with a bias of at most count / 2^64.
    std::size_t Below(std::size_t count)
    {
        return m_engine() % count;
    }

    /// Draws as many places of `counts` as it has, with replacement, and counts each.
    void CountDraws(std::vector<uint8_t>& counts)
    {
        // Scrambling is several times as fast as the engine.
        uint8_t* count = counts.data();
        const std::size_t places = counts.size();
        const uint64_t state = m_engine();
        for (std::size_t i = 0; i < places; ++i)
        {
            ++count[ScrambleBelow(state + i * SCRAMBLE_STEP, places)];
        }
    }

    /// In [0, 1).
    float Fraction()
    {
        return static_cast<float>(m_engine() >> 40) * 0x1p-24F;
    }

    /// For a library that makes its own draws; it fits an int.
    uint32_t LibrarySeed()
    {
        return static_cast<uint32_t>(m_engine() >> 33);
    }

    template <typename T>
    void Shuffle(std::vector<T>& items)
    {
        for (std::size_t left = items.size(); left > 1; --left)
        {
            std::swap(items[left - 1], items[Below(left)]);
        }
    }

  private:
    std::mt19937_64 m_engine;
};

} // namespace ns3::wsn

#endif // WSN_RANDOM_STREAM_H
