// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RADIO_CHANNEL_H
#define WSN_RADIO_CHANNEL_H

#include "ns3/wsn-frame.h"

#include "ns3/channel.h"
#include "ns3/nstime.h"
#include "ns3/vector.h"

#include <memory>
#include <optional>
#include <vector>

namespace ns3
{
class MobilityModel;
class PropagationLossModel;
} // namespace ns3

namespace ns3::wsn
{

class AirLog;
class FirstOrderEnergyModel;
class RadioNetDevice;
struct Burst;
struct Rival;
struct Transceiver;

/**
 * The air that RadioNetDevices share, and the physical layer that they agree on.
 *
 * A frame is one event, at its end, and work at the radios in range that listen on its code.
 * Interference is judged at each receiver. Propagation takes no time.
 */
class RadioChannel : public Channel
{
  public:
    static TypeId GetTypeId();
    RadioChannel();
    ~RadioChannel() override;

    std::size_t GetNDevices() const override;
    Ptr<NetDevice> GetDevice(std::size_t i) const override;

    Time GetAirtime(uint32_t bytes) const;
    /// Fixes the streams of the loss models, and returns how many they have.
    int64_t AssignStreams(int64_t stream);

  private:
    friend class RadioNetDevice;

    void Attach(Transceiver& radio);
    /// No code means sleep.
    void Tune(Transceiver& radio, std::optional<uint8_t> code);
    /// Puts `sender.frame` on the air. The sender's device hears when it has left.
    void Start(Transceiver& sender);
    /// Ends for good whatever a radio was doing.
    void Kill(Transceiver& radio);
    /// How long the carrier that a radio senses on a code will last; 0 if there is none.
    Time GetBusyTime(const Transceiver& radio, uint8_t code) const;
    double GetDistanceM(RadioAddress a, RadioAddress b) const;
    /// The amplifier's setting for that distance, with the margin.
    double GetAmplifierJPerBit(const FirstOrderEnergyModel& energy, double rangeSquaredM2) const;
    /// Of sending with that setting. With none, it is the cost of receiving.
    double GetCostJ(const FirstOrderEnergyModel& energy,
                    double bytes,
                    double amplifierJPerBit) const;
    /// What the amplifier really puts out, over its setting.
    double GetOutputRatio() const;

    void DoDispose() override;
    static void OnMove(Transceiver* radio,
                       RadioChannel* channel,
                       Ptr<const MobilityModel> mobility);
    void DivideAir();
    void OfferToListeners(Transceiver& sender);
    void Offer(Transceiver& sender, Transceiver& listener);
    /// With OverhearCodes, all reception is paid here: in advance, and once where frames overlap.
    void ChargeListeners(const Burst& burst);
    void Finish(Transceiver* sender);
    /// Judges and delivers a frame that its destination receives beside its own code.
    bool Demodulate(Transceiver& sender, Transceiver& receiver);
    void TakeOffAir(Transceiver& sender);
    void Conclude(Transceiver& sender, uint32_t receivers, std::optional<LossCause> loss) const;
    int64_t GetAirtimeTicks(uint32_t bytes) const;

    // In wsn-radio-channel-interference.cc.
    double GetPowerW(const Burst& burst, const Transceiver& receiver) const;
    bool IsDrowned(const Burst& frame, const Transceiver& receiver, double signalW);
    bool MeetsTooManyCodes(const Burst& frame, const Transceiver& receiver);

    void SetSensitivityDbm(double dbm);
    double GetSensitivityDbm() const;
    template <double RadioChannel::*Ratio>
    void SetDb(double db);
    template <double RadioChannel::*Ratio>
    double GetDb() const;

    double m_bitRateBps{0};
    uint32_t m_spreadingFactor{1};
    uint32_t m_maxCodes{0};
    double m_sensitivityW{0};
    double m_carrierSenseRatio{1};
    double m_captureRatio{1};
    double m_powerMarginRatio{1};
    Time m_carrierSenseDelay;
    bool m_overhearCodes{false};
    Ptr<PropagationLossModel> m_loss;
    Ptr<PropagationLossModel> m_shadowing;

    double m_ticksPerSecond;
    std::vector<Ptr<RadioNetDevice>> m_devices;
    std::vector<Transceiver*> m_radios; ///< by address

    /// With a copy of its position, so that passing over those out of range is quick.
    struct Listener
    {
        Transceiver* radio;
        Vector position;
    };

    std::array<std::vector<Listener>, 256> m_listeners; ///< by code
    uint8_t m_highestCode{0};                           ///< that any radio has listened on
    bool m_anyMoves{false};

    std::unique_ptr<AirLog> m_air;
    bool m_used{false};
    std::array<uint32_t, 256> m_senders{}; ///< how many are on the air, by code
    uint32_t m_codesOnAir{0};
    int64_t m_lastCrowded{
        -1}; ///< the last start of a frame with too many codes on the whole channel
    std::vector<Rival> m_rivals;
};

} // namespace ns3::wsn

#endif // WSN_RADIO_CHANNEL_H
