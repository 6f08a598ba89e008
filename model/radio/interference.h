// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_INTERFERENCE_H
#define WSN_INTERFERENCE_H

#include "model/radio/decibels.h"
#include "model/radio/shadowing-loss-model.h"
#include "model/radio/transceiver.h"

#include "ns3/wsn-radio-channel.h"

namespace ns3::wsn
{

/// What a frame's power is at a radio, and whether the other frames on the air garble it there.
class Interference
{
  public:
    explicit Interference(const PhySettings& phy);

    /// Call it before the first burst, with the places of all radios.
    void Survey(const std::vector<Vector>& placesM);
    /// A radio has left its place, or may leave it.
    void ForgetPlaces();
    /// A burst that starts now.
    void Add(const Burst& burst);
    /// One that ends now. The log keeps it for as long as it may have met another.
    void Remove(const Burst& burst);
    AirLog& Log();

    /// A power below `floorW` may come out as 0, which is quicker to find.
    double GetPowerW(const Burst& burst, const Transceiver& receiver, double floorW = 0) const;
    /// How long the carrier that a radio senses on a code will last; 0 if there is none.
    Time GetBusyTime(const Transceiver& radio, uint8_t code) const;
    /// Of a frame that has ended, and arrived with that power.
    bool Garbles(const Burst& frame, const Transceiver& receiver, double signalW);

  private:
    /// A burst that overlaps a frame, and its power at the frame's receiver.
    struct Rival
    {
        const Burst* burst;
        double powerW;
    };

    /// The power in dBm that one of ns-3's loss models gives.
    static double AskModel(const PropagationLossModel& model,
                           double sentDbm,
                           const Burst& burst,
                           const Transceiver& receiver);
    /// Visits the bursts on a code that may have an effect on a radio.
    template <typename Visit>
    void ForEachOnCode(uint8_t code, const Transceiver& radio, const Visit& visit) const;
    bool IsDrowned(const Burst& frame, const Transceiver& receiver, double signalW);
    bool MeetsTooManyCodes(const Burst& frame, const Transceiver& receiver);
    /// The air grows busier only when a burst starts, so only those moments of a frame need
    /// testing.
    template <typename Test>
    bool AtAnyPeak(const Burst& frame, const Test& test) const;

    const PhySettings& m_phy;
    AirLog m_log;
    /// The channel's shadowing, if it is this model alone and no radio moves.
    Ptr<const ShadowingLossModel> m_terrain;
    std::vector<uint64_t> m_patches;       ///< of that terrain, by address
    std::array<uint32_t, 256> m_senders{}; ///< how many are on the air, by code
    uint32_t m_codesOnAir{0};
    /// The last start of a frame with too many codes on the whole channel.
    int64_t m_lastCrowded{-1};
    std::vector<Rival> m_rivals;
};

// It runs for every pair of frames that are on the air together, so a call would cost too much.
[[gnu::always_inline]] inline double
Interference::GetPowerW(const Burst& burst, const Transceiver& receiver, double floorW) const
{
    double powerW = 0;
    if (m_phy.loss)
    {
        const double sentDbm = WToDbm(burst.amplifierJPerBit * m_phy.bitRateBps);
        powerW = DbmToW(AskModel(*m_phy.loss, sentDbm, burst, receiver));
    }
    else
    {
        const double neededJPerBit = receiver.meter.Model().GetAmplifierJPerBit(
            SpanSquaredM2(burst.origin, receiver.GetPosition()));
        powerW = m_phy.sensitivityW * (burst.amplifierJPerBit / neededJPerBit);
    }
    if (m_terrain && m_terrain == m_phy.shadowing)
    {
        const ShadowingLossModel::Link link(m_patches[burst.source], m_patches[receiver.address]);
        return powerW * m_terrain->BoundGain(link) < floorW
                   ? 0
                   : powerW * DbToRatio(m_terrain->GetGainDb(link));
    }
    return m_phy.shadowing ? powerW * DbToRatio(AskModel(*m_phy.shadowing, 0, burst, receiver))
                           : powerW;
}

} // namespace ns3::wsn

#endif // WSN_INTERFERENCE_H
