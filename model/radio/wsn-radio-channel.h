// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RADIO_CHANNEL_H
#define WSN_RADIO_CHANNEL_H

#include "ns3/wsn-frame.h"

#include "ns3/channel.h"
#include "ns3/nstime.h"
#include "ns3/propagation-loss-model.h"
#include "ns3/vector.h"

#include <memory>
#include <optional>
#include <vector>

namespace ns3::wsn
{

class Interference;
class FirstOrderEnergyModel;
class RadioNetDevice;
struct Burst;
struct Transceiver;

/// The physical layer that the radios of a channel agree on. RadioChannel's attributes set it.
struct PhySettings
{
    /// The amplifier's setting for that distance, with the margin.
    double GetAmplifierJPerBit(const FirstOrderEnergyModel& energy, double rangeSquaredM2) const;
    /// Of sending with that setting. With none, it is the cost of receiving.
    double GetCostJ(const FirstOrderEnergyModel& energy,
                    double bytes,
                    double amplifierJPerBit) const;
    /// What the amplifier really puts out, over its setting.
    double GetOutputRatio() const;

    double bitRateBps{0};
    uint32_t spreadingFactor{1};
    uint32_t maxCodes{0};
    double rangeM{0};
    double sensitivityW{0};
    double carrierSenseRatio{1};
    double captureRatio{1};
    double powerMarginRatio{1};
    Time carrierSenseDelay;
    bool overhearCodes{false};
    Ptr<PropagationLossModel> loss;
    Ptr<PropagationLossModel> shadowing;
};

/**
 * The air that RadioNetDevices share.
 *
 * A frame is one event, at its end, and work at the radios in range that listen on its code.
 * Interference is judged at each receiver. Propagation takes no time.
 */
class RadioChannel : public Channel, private PhySettings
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

    const PhySettings& GetPhy() const;

    // The devices call these.

    void Attach(Transceiver& radio);
    /// Makes it a base station's radio.
    void ReceiveOnAllCodes(Transceiver& radio);
    /// No code means sleep.
    void Tune(Transceiver& radio, std::optional<uint8_t> code);
    /// Puts `sender.frame` on the air. The sender's device hears when it has left.
    void Start(Transceiver& sender);
    /// Ends for good whatever a radio was doing.
    void Kill(Transceiver& radio);
    /// How long the carrier that a radio senses on a code will last; 0 if there is none.
    Time GetBusyTime(const Transceiver& radio, uint8_t code) const;
    double GetDistanceM(RadioAddress a, RadioAddress b) const;

  private:
    /// Lets an attribute reach a member of the private base.
    template <typename T>
    static constexpr T RadioChannel::*Own(T PhySettings::*setting)
    {
        return setting;
    }

    void DoDispose() override;
    static void OnMove(Transceiver* radio,
                       RadioChannel* channel,
                       Ptr<const MobilityModel> mobility);
    void NoteMovement();
    void Survey();
    /// Sets the power of the frame that a radio starts to send, and how far it has any effect.
    void Aim(Transceiver& sender, const Transceiver* destination) const;
    /// Whether its power or the range keeps a frame from a receiver.
    bool FallsShort(const Transceiver& sender, const Transceiver& receiver, double powerW) const;
    /// The radios within range of one that never moves.
    const std::vector<Transceiver*>& FindInRange(Transceiver& radio) const;
    void WarnStations(const Burst& noise) const;
    void OfferToListeners(Transceiver& sender);
    void Offer(Transceiver& sender, Transceiver& listener);
    /// With OverhearCodes, all reception is paid here: in advance, and once where frames overlap.
    void ChargeListeners(const Burst& burst);
    void Finish(Transceiver* sender);
    /// Judges and delivers a frame that its destination receives beside its own code.
    bool Demodulate(Transceiver& sender, Transceiver& receiver);
    void TakeOffAir(Transceiver& sender);
    void Conclude(Transceiver& sender, uint32_t receivers, std::optional<LossCause> cause) const;
    int64_t GetAirtimeTicks(uint32_t bytes) const;

    void SetSensitivityDbm(double dbm);
    double GetSensitivityDbm() const;
    template <double PhySettings::*Ratio>
    void SetDb(double db);
    template <double PhySettings::*Ratio>
    double GetDb() const;

    double m_ticksPerSecond;
    std::vector<Ptr<RadioNetDevice>> m_devices;
    std::vector<Transceiver*> m_radios;   ///< by address
    std::vector<Transceiver*> m_stations; ///< those that receive on all codes
    std::vector<Vector> m_places;         ///< where they were when the first frame was sent

    /// With a copy of its position, so that passing over those out of range is quick.
    struct Listener
    {
        Transceiver* radio;
        Vector position;
    };

    std::array<std::vector<Listener>, 256> m_listeners; ///< by code
    uint8_t m_highestCode{0};                           ///< that any radio has listened on
    bool m_anyMoves{false};

    std::unique_ptr<Interference> m_air;
    bool m_used{false};
};

} // namespace ns3::wsn

#endif // WSN_RADIO_CHANNEL_H
