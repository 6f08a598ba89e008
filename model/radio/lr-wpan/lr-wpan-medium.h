// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LR_WPAN_MEDIUM_H
#define WSN_LR_WPAN_MEDIUM_H

#include "ns3/wsn-frame.h"

#include "ns3/propagation-loss-model.h"

#include <unordered_map>
#include <vector>

namespace ns3::wsn
{

class LrWpanRadio;

/**
 * The loss model of lr-wpan's spectrum channel, and the register of its radios. It keeps a frame
 * from radios on other channels of the band, for which it would cost events and mean nothing.
 */
class LrWpanMedium : public PropagationLossModel
{
  public:
    /// The spectrum channel must drop signals that lose more than this.
    static constexpr double MAX_LOSS_DB = 500;

    static TypeId GetTypeId();

    RadioAddress Add(LrWpanRadio* radio, Ptr<MobilityModel> mobility);
    LrWpanRadio& At(RadioAddress address) const;
    const std::vector<LrWpanRadio*>& GetRadios() const;
    /// Whatever their channels.
    double GetPowerDbm(double sentDbm, Ptr<MobilityModel> a, Ptr<MobilityModel> b) const;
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
    std::unordered_map<const MobilityModel*, const LrWpanRadio*> m_byMobility;
};

} // namespace ns3::wsn

#endif // WSN_LR_WPAN_MEDIUM_H
