// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SHADOWING_LOSS_MODEL_H
#define WSN_SHADOWING_LOSS_MODEL_H

#include "ns3/propagation-loss-model.h"

#include <optional>

namespace ns3
{
class UniformRandomVariable;
}

namespace ns3::wsn
{

/**
 * Log-normal shadowing alone, to chain to a model of distance. A link's gain belongs to the places
 * of its two ends: it is the same both ways and for every frame, and changes when an end moves on.
 */
class ShadowingLossModel : public PropagationLossModel
{
  public:
    static TypeId GetTypeId();
    ShadowingLossModel();
    ~ShadowingLossModel() override;

  private:
    double DoCalcRxPower(double txPowerDbm,
                         Ptr<MobilityModel> a,
                         Ptr<MobilityModel> b) const override;
    int64_t DoAssignStreams(int64_t stream) override;

    double m_sigmaDb{0};
    double m_patchM{0};
    Ptr<UniformRandomVariable> m_random;
    /// One draw stands for the whole terrain, so that links need neither memory nor an order.
    mutable std::optional<uint64_t> m_terrain;
};

} // namespace ns3::wsn

#endif // WSN_SHADOWING_LOSS_MODEL_H
