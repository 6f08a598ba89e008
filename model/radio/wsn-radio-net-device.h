// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RADIO_NET_DEVICE_H
#define WSN_RADIO_NET_DEVICE_H

#include "ns3/wsn-radio.h"

#include "ns3/event-id.h"
#include "ns3/net-device.h"
#include "ns3/traced-callback.h"

#include <memory>
#include <optional>

namespace ns3
{
class ErrorModel;
class UniformRandomVariable;
} // namespace ns3

namespace ns3::wsn
{

class FirstOrderEnergyModel;
class RadioChannel;
struct Transceiver;

/// A sensor's radio: a queue, carrier sense with back-off, and no acknowledgements.
class RadioNetDevice : public NetDevice, public Radio
{
  public:
    using FrameTracedCallback = void (*)(const Frame& frame);

    static TypeId GetTypeId();
    RadioNetDevice();
    ~RadioNetDevice() override;

    /// Joins a channel, listening on the common code. The node must have a mobility model by now.
    void Attach(Ptr<RadioChannel> channel, Ptr<FirstOrderEnergyModel> energy);
    /// Fixes the streams of the back-off and of a RateErrorModel, and returns how many they are.
    int64_t AssignStreams(int64_t stream);

    // Radio
    Ptr<NetDevice> GetDevice() override;
    RadioAddress GetRadioAddress() const override;
    void Transmit(Frame frame) override;
    Time GetRefusalTime() const override;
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
    void AddTo(WorkingSet& objects) const override;

    // NetDevice. Its packets contend on the common code, and its addresses are Mac16Addresses.
    bool Send(Ptr<Packet> packet, const Address& dest, uint16_t protocolNumber) override;
    bool SendFrom(Ptr<Packet> packet,
                  const Address& source,
                  const Address& dest,
                  uint16_t protocolNumber) override;
    void SetIfIndex(uint32_t index) override;
    uint32_t GetIfIndex() const override;
    Ptr<Channel> GetChannel() const override;
    void SetAddress(Address address) override;
    Address GetAddress() const override;
    bool SetMtu(uint16_t mtu) override;
    uint16_t GetMtu() const override;
    bool IsLinkUp() const override;
    void AddLinkChangeCallback(Callback<void> callback) override;
    bool IsBroadcast() const override;
    Address GetBroadcast() const override;
    bool IsMulticast() const override;
    Address GetMulticast(Ipv4Address multicastGroup) const override;
    Address GetMulticast(Ipv6Address addr) const override;
    bool IsBridge() const override;
    bool IsPointToPoint() const override;
    Ptr<Node> GetNode() const override;
    void SetNode(Ptr<Node> node) override;
    bool NeedsArp() const override;
    void SetReceiveCallback(ReceiveCallback cb) override;
    void SetPromiscReceiveCallback(PromiscReceiveCallback cb) override;
    bool SupportsSendFrom() const override;

    // The channel calls these.

    /// A frame that it wants has arrived. False if it is for another, or the error model corrupts
    /// it.
    bool Receive(const Frame& frame, double powerW);
    /// Hands any frame that has arrived to the promiscuous callback, if there is one.
    void Overhear(const Frame& frame);
    using Radio::AnnounceGarbled;
    using Radio::AnnounceNoise;
    void OnTransmissionEnd(const Fate& fate);

  private:
    void DoDispose() override;
    void ServeQueue();
    void BackOff(Time busy);
    void SenseCarrier();
    void PutOnAir(Frame&& frame);
    /// Also ends the back-off.
    void GiveUpQueued(LossCause cause);
    void OnBatteryEmpty();
    void PassUp(const Frame& frame);
    void PassUpPromiscuously(const Frame& frame);

    uint32_t m_maxBackoffs{0};
    Time m_backoffWindow;
    double m_broadcastRangeM{0};
    Ptr<ErrorModel> m_errorModel;

    std::unique_ptr<Transceiver> m_transceiver;
    Ptr<RadioChannel> m_channel;
    bool m_onAir{false};
    std::optional<EventId> m_backoff;
    uint32_t m_backoffs{0};
    Ptr<UniformRandomVariable> m_random;

    Ptr<Node> m_node;
    uint32_t m_ifIndex{0};
    uint16_t m_mtu{0xffff};
    ReceiveCallback m_receive;
    PromiscReceiveCallback m_promiscuousReceive;

    TracedCallback<> m_linkChangeTrace;
    TracedCallback<const Frame&> m_txTrace;
    TracedCallback<const Frame&> m_rxTrace;
};

} // namespace ns3::wsn

#endif // WSN_RADIO_NET_DEVICE_H
