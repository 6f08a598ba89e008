// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LR_WPAN_MEDIUM_H
#define WSN_LR_WPAN_MEDIUM_H

#include "ns3/wsn-frame.h"

#include "ns3/propagation-loss-model.h"

#include <vector>

namespace ns3::wsn
{

class LrWpanRadio;

/// The loss model of lr-wpan's spectrum channel, and the register of its radios.
class LrWpanMedium : public PropagationLossModel
{
  public:
    static TypeId GetTypeId();
    /// Throws if one channel cannot hold that many radios.
    static void RequireRoom(std::size_t radios);

    RadioAddress Add(LrWpanRadio* radio);
    LrWpanRadio& At(RadioAddress address) const;
    const std::vector<LrWpanRadio*>& GetRadios() const;
    double GetRangeM() const;
    /// The distance at which the log-distance model loses that much.
    double EstimateDistanceM(double lossDb) const;

  private:
    double DoCalcRxPower(double txPowerDbm,
                         Ptr<MobilityModel> a,
                         Ptr<MobilityModel> b) const override;
    int64_t DoAssignStreams(int64_t stream) override;

    double m_rangeM{0};
    double m_exponent{0};
    double m_referenceLossDb{0};
    Ptr<PropagationLossModel> m_loss;
    Ptr<PropagationLossModel> m_shadowing;
    std::vector<LrWpanRadio*> m_radios;
};

} // namespace ns3::wsn

#endif // WSN_LR_WPAN_MEDIUM_H
