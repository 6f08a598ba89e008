// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/double.h"
#include "ns3/mobility-model.h"
#include "ns3/propagation-loss-model.h"
#include "ns3/random-variable-stream.h"

#include <cmath>
#include <optional>

namespace ns3::wsn
{
namespace
{

/// SplitMix64 (Steele et al. 2014): near inputs give unrelated outputs.
uint64_t
Scramble(uint64_t x)
{
    x += 0x9e3779b97f4a7c15;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
}

/// In (0, 1].
double
ToFraction(uint64_t bits)
{
    return static_cast<double>((bits >> 11) + 1) * 0x1p-53;
}

} // namespace

/**
 * Log-normal shadowing alone, to chain to a model of distance. A link's gain belongs to the places
 * of its two ends: it is the same both ways and for every frame, and changes when an end moves on.
 */
class ShadowingLossModel : public PropagationLossModel
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid =
            TypeId("ns3::wsn::ShadowingLossModel")
                .SetParent<PropagationLossModel>()
                .SetGroupName("WsnIds")
                .AddConstructor<ShadowingLossModel>()
                .AddAttribute("ShadowingDb",
                              "The standard deviation of a link's gain.",
                              DoubleValue(0),
                              MakeDoubleAccessor(&ShadowingLossModel::m_sigmaDb),
                              MakeDoubleChecker<double>(0, 40))
                .AddAttribute("ShadowingPatchM",
                              "The side of a square within which radios share their shadowing.",
                              DoubleValue(1),
                              MakeDoubleAccessor(&ShadowingLossModel::m_patchM),
                              MakeDoubleChecker<double>(0.01, 1e6));
        return tid;
    }

  private:
    double DoCalcRxPower(double txPowerDbm,
                         Ptr<MobilityModel> a,
                         Ptr<MobilityModel> b) const override
    {
        if (!m_terrain)
        {
            m_terrain = Scramble(static_cast<uint64_t>(m_random->GetValue() * 0x1p53));
        }
        const auto patchOf = [&, terrain = *m_terrain](const Vector& at) {
            uint64_t patch = terrain;
            for (const double coordinateM : {at.x, at.y, at.z})
            {
                patch =
                    Scramble(patch + static_cast<uint64_t>(std::llround(coordinateM / m_patchM)));
            }
            return patch;
        };
        const uint64_t link = Scramble(patchOf(a->GetPosition()) + patchOf(b->GetPosition()));
        // Box and Muller's transform.
        return txPowerDbm + m_sigmaDb * std::sqrt(-2 * std::log(ToFraction(link))) *
                                std::cos(2 * M_PI * ToFraction(Scramble(link)));
    }

    int64_t DoAssignStreams(int64_t stream) override
    {
        m_random->SetStream(stream);
        m_terrain.reset();
        return 1;
    }

    double m_sigmaDb{0};
    double m_patchM{0};
    Ptr<UniformRandomVariable> m_random{CreateObject<UniformRandomVariable>()};
    /// One draw stands for the whole terrain, so that links need neither memory nor an order.
    mutable std::optional<uint64_t> m_terrain;
};

NS_OBJECT_ENSURE_REGISTERED(ShadowingLossModel);

} // namespace ns3::wsn
