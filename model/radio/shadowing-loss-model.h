// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SHADOWING_LOSS_MODEL_H
#define WSN_SHADOWING_LOSS_MODEL_H

#include "support/scramble.h"

#include "ns3/propagation-loss-model.h"
#include "ns3/random-variable-stream.h"
#include "ns3/vector.h"

#include <array>
#include <optional>

namespace ns3::wsn
{

/**
 * Log-normal shadowing alone, to chain to a model of distance. A link's gain belongs to the places
 * of its two ends: it is the same both ways and for every frame, and changes when an end moves on.
 */
class ShadowingLossModel : public PropagationLossModel
{
  public:
    /// The two uniform draws that Box and Muller's transform turns into a link's gain.
    struct Link
    {
        /// Between two patches, as GetPatch names them.
        Link(uint64_t a, uint64_t b)
            : radiusBits(Scramble(a + b)),
              angleBits(Scramble(radiusBits))
        {
        }

        uint64_t radiusBits;
        uint64_t angleBits;
    };

    static TypeId GetTypeId();

    /// A random name for the patch of terrain in which a place lies.
    uint64_t GetPatch(const Vector& positionM) const;
    double GetGainDb(const Link& link) const;

    /// A ratio that the link's gain does not exceed. It takes a tenth of the time of the gain.
    double BoundGain(const Link& link) const
    {
        return m_bounds[link.radiusBits >> CELL_SHIFT][link.angleBits >> CELL_SHIFT];
    }

  private:
    /// The leading bits of each draw choose a cell of the table of bounds.
    static constexpr int CELL_SHIFT = 59;
    static constexpr std::size_t CELLS = 1 << (64 - CELL_SHIFT);

    double DoCalcRxPower(double txPowerDbm,
                         Ptr<MobilityModel> a,
                         Ptr<MobilityModel> b) const override;
    int64_t DoAssignStreams(int64_t stream) override;
    double ToGainDb(uint64_t radiusBits, uint64_t angleBits) const;
    void SetSigmaDb(double sigmaDb);
    double GetSigmaDb() const;

    double m_sigmaDb{0};
    double m_patchM{0};
    Ptr<UniformRandomVariable> m_random{CreateObject<UniformRandomVariable>()};
    /// One draw stands for the whole terrain, so that links need neither memory nor an order.
    mutable std::optional<uint64_t> m_terrain;
    std::array<std::array<double, CELLS>, CELLS> m_bounds{};
};

} // namespace ns3::wsn

#endif // WSN_SHADOWING_LOSS_MODEL_H
