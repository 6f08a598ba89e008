// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RADIO_CHANNEL_H
#define WSN_RADIO_CHANNEL_H

#include "ns3/wsn-frame.h"

#include "ns3/channel.h"
#include "ns3/nstime.h"
#include "ns3/vector.h"

#include <optional>
#include <vector>

namespace ns3
{
class PropagationLossModel;
}

namespace ns3::wsn
{

class RadioNetDevice;
struct Transceiver;

/**
 * The air that RadioNetDevices share, and the physical layer that they agree on.
 *
 * A frame is one event, at its end, and work at the radios that listen on its code. Interference is
 * judged at each receiver. Propagation takes no time.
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
    /// Fixes the streams of the loss model, and returns how many it has.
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

    void DoDispose() override;
    void Offer(Transceiver& sender, Transceiver& listener);
    void JudgeInterference(Transceiver& receiver) const;
    void JudgeCodes(Transceiver& receiver) const;
    void Finish(Transceiver* sender);
    void TakeOffAir(Transceiver& sender);
    double GetPowerW(const Transceiver& sender, const Transceiver& receiver) const;
    int64_t GetAirtimeTicks(uint32_t bytes) const;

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
    Ptr<PropagationLossModel> m_loss;

    double m_ticksPerSecond;
    std::vector<Ptr<RadioNetDevice>> m_devices;
    std::vector<Transceiver*> m_radios;                     ///< by address
    std::array<std::vector<Transceiver*>, 256> m_listeners; ///< by code
    std::array<std::vector<Transceiver*>, 256> m_senders;   ///< by code
    std::vector<uint8_t> m_codesOnAir;
};

} // namespace ns3::wsn

#endif // WSN_RADIO_CHANNEL_H
