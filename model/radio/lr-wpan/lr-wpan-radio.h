// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LR_WPAN_RADIO_H
#define WSN_LR_WPAN_RADIO_H

#include "model/radio/lr-wpan/lr-wpan-compat.h"
#include "model/radio/lr-wpan/lr-wpan-medium.h"
#include "model/radio/lr-wpan/state-energy-model.h"

#include "ns3/wsn-radio.h"

#include "ns3/error-model.h"
#include "ns3/spectrum-signal-parameters.h"
#include "ns3/spectrum-value.h"

#include <vector>

namespace ns3::wsn
{

/**
 * ns-3's IEEE 802.15.4 device as a Radio, to which it is aggregated. The codes are the 16 channels
 * of the 2.4 GHz band. Every frame goes through the stock MAC, unacknowledged: with its back-offs
 * if it contends, else after a single clear-channel assessment.
 */
class LrWpanRadio : public Object, public Radio
{
  public:
    /// 127, less the longest MAC header with short addresses, and the checksum.
    static constexpr uint32_t MAX_PACKET_BYTES = 114;

    static TypeId GetTypeId();

    /// Adds a device to the node, listening on the common code.
    void Attach(Ptr<Node> node,
                Ptr<SpectrumChannel> channel,
                Ptr<LrWpanMedium> medium,
                Ptr<StateEnergyModel> energy);
    /// Fixes the streams of the device and of a RateErrorModel, and returns how many they are.
    int64_t AssignStreams(int64_t stream);
    Ptr<LrWpanMedium> GetMedium() const;
    Ptr<MobilityModel> GetMobility() const;
    uint8_t GetTunedCode() const;
    /// Whether that radio is within so many times the range of the frame that this one sends.
    bool Reaches(const LrWpanRadio& other, double ranges = 1) const;
    /// A signal arrives with that share of its power.
    void StartReceiving(Ptr<const SpectrumSignalParameters> sent, double gain);

    Ptr<NetDevice> GetDevice() override;
    RadioAddress GetRadioAddress() const override;
    void Transmit(Frame frame) override;
    void DropQueued() override;
    void Listen(uint8_t code) override;
    void Sleep() override;
    void ReceiveOnAllCodes() override;
    void EnableOverhearing() override;
    bool SensesCarrier(uint8_t code) const override;
    Time GetAirtime(uint32_t bytes) const override;
    uint32_t GetMaxPacketBytes() const override;
    bool ControlsPower() const override;
    uint8_t GetLastCode() const override;
    uint32_t GetMaxCodes() const override;
    double GetDistanceM(RadioAddress other) const override;
    double EstimateDistanceM(double rangeM, double powerW) const override;
    double GetCrosstalkRangeM(double rangeM) const override;
    Readings GetReadingsInTransit() const override;
    void SpendOnFusion(uint64_t bits) override;
    double EstimateSendingJ(uint32_t bytes, double rangeM) const override;
    double EstimateListeningJ(double bytes, Time duration) const override;

  private:
    /// A signal that began while the PHY was off. Most end before it wakes, and so need no work.
    struct Unheard
    {
        Ptr<const SpectrumValue> psd; ///< as sent
        double gain;
        Time end;
    };

    void DoDispose() override;

    /// The PHY is told to change its state only from an event of its own, never from within its
    /// callbacks.
    void Nudge();
    void Proceed();
    /// True if the channel changed.
    bool Tune(uint8_t code);
    void HandToMac();
    /// Gives a PHY that wakes what is left of those signals.
    void SenseUnheard();
    /// Why the frame that a sender now starts would not arrive here, should it not.
    LossCause ForeseeMiss(const LrWpanRadio& sender) const;
    /// Draws whether a frame that has reached this radio is damaged.
    bool IsCorrupt(const Frame& frame) const;
    double GetPowerFromW(const LrWpanRadio& sender) const;
    /// False for a packet that reached the MAC some other way than by Transmit.
    bool IsSending(const Packet& packet) const;

    void OnPhyState(Time now, PhyState before, PhyState state);
    void OnAir(Ptr<const Packet> packet);
    void OnConfirm(McpsDataConfirmParams params);
    void OnSniffed(Ptr<const Packet> packet);
    void OnIndication(McpsDataIndicationParams params, Ptr<Packet> packet);
    void OnBatteryEmpty();

    double m_txPowerDbm{0};
    uint32_t m_minBackoffExponent{0};
    uint32_t m_maxBackoffs{0};
    Ptr<ErrorModel> m_errorModel;

    LrWpanNetDevice* m_device{nullptr};
    Ptr<MobilityModel> m_mobility;
    Ptr<LrWpanMedium> m_medium;
    Ptr<StateEnergyModel> m_energy;
    RadioAddress m_address{0};

    PhyState m_state{IEEE_802_15_4_PHY_TRX_OFF};
    std::vector<Unheard> m_unheard;
    uint8_t m_tunedCode{COMMON_CODE};
    std::optional<uint8_t> m_listeningCode;
    bool m_overhears{false};
    bool m_nudged{false};
    bool m_dead{false};

    bool m_busy{false};      ///< m_frame has left the queue, and its fate is not yet told
    bool m_confirmed{false}; ///< the MAC is done with it
    Frame m_frame;
    Fate m_fate;
};

} // namespace ns3::wsn

#endif // WSN_LR_WPAN_RADIO_H
