// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_INTERFERENCE_H
#define WSN_INTERFERENCE_H

#include "model/radio/transceiver.h"

#include "ns3/wsn-radio-channel.h"

namespace ns3::wsn
{

/// What a frame's power is at a radio, and whether the other frames on the air garble it there.
class Interference
{
  public:
    explicit Interference(const PhySettings& phy);

    /// A burst that starts now.
    void Add(const Burst& burst);
    /// One that ends now. The log keeps it for as long as it may have met another.
    void Remove(const Burst& burst);
    AirLog& Log();

    double GetPowerW(const Burst& burst, const Transceiver& receiver) const;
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
    std::array<uint32_t, 256> m_senders{}; ///< how many are on the air, by code
    uint32_t m_codesOnAir{0};
    /// The last start of a frame with too many codes on the whole channel.
    int64_t m_lastCrowded{-1};
    std::vector<Rival> m_rivals;
};

} // namespace ns3::wsn

#endif // WSN_INTERFERENCE_H
