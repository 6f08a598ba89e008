// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/radio/lr-wpan/lr-wpan-radio.h"

#include "model/radio/decibels.h"
#include "model/radio/short-address.h"

#include "ns3/wsn-error.h"

#include "ns3/double.h"
#include "ns3/mobility-model.h"
#include "ns3/node.h"
#include "ns3/pointer.h"
#include "ns3/simulator.h"
#include "ns3/spectrum-channel.h"
#include "ns3/spectrum-value.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <utility>

namespace ns3::wsn
{
namespace
{

// IEEE 802.15.4 in the 2.4 GHz band.
constexpr uint8_t FIRST_CHANNEL = 11;
constexpr uint8_t LAST_CHANNEL = 26;
constexpr uint64_t BYTE_US = 32;
constexpr uint64_t FRAMING_BYTES = 6 + 127 - LrWpanRadio::MAX_PACKET_BYTES;
constexpr uint64_t TURNAROUND_US = 192;
constexpr uint64_t ASSESSMENT_US = 128;
constexpr uint64_t LONG_SPACING_US = 640;

constexpr double SENSITIVITY_DBM = -106.58; // of ns-3's error model
constexpr uint16_t PAN_ID = 1;
constexpr uint8_t OWN_HANDLE = 1; // NetDevice::Send gives its frames 0

} // namespace

NS_OBJECT_ENSURE_REGISTERED(LrWpanRadio);

TypeId
LrWpanRadio::GetTypeId()
{
    using Self = LrWpanRadio;
    static const TypeId tid =
        TypeId("ns3::wsn::LrWpanRadio")
            .SetParent<Object>()
            .SetGroupName("WsnIds")
            .AddConstructor<Self>()
            .AddAttribute("TxPowerDbm",
                          "The power of every honest sensor's frame: lr-wpan has no power control.",
                          DoubleValue(0),
                          MakeDoubleAccessor(&Self::m_txPowerDbm),
                          MakeDoubleChecker<double>(-32, 31))
            .AddAttribute("QueueLength",
                          "Frames that may wait; a further one is lost to congestion.",
                          UintegerValue(64),
                          MakeUintegerAccessor(&Self::m_queueLength),
                          MakeUintegerChecker<uint32_t>(1, 100000))
            .AddAttribute("MinBackoffExponent",
                          "The standard's macMinBE. Its own default, 3, lets heads whose frames "
                          "end together collide often.",
                          UintegerValue(4),
                          MakeUintegerAccessor(&Self::m_minBackoffExponent),
                          MakeUintegerChecker<uint32_t>(0, 5))
            .AddAttribute("MaxBackoffs",
                          "The standard's macMaxCSMABackoffs.",
                          UintegerValue(4),
                          MakeUintegerAccessor(&Self::m_maxBackoffs),
                          MakeUintegerChecker<uint32_t>(0, 5))
            .AddAttribute("ReceiveErrorModel",
                          "Any ns-3 error model, applied to frames that would otherwise arrive.",
                          PointerValue(),
                          MakePointerAccessor(&Self::m_errorModel),
                          MakePointerChecker<ErrorModel>())
            .AddTraceSource("Fate",
                            "A frame of this radio has arrived, missed, or been given up.",
                            MakeTraceSourceAccessor(&Self::m_fateTrace),
                            "ns3::wsn::Radio::FateTracedCallback");
    return tid;
}

void
LrWpanRadio::Attach(Ptr<Node> node,
                    Ptr<SpectrumChannel> channel,
                    Ptr<LrWpanMedium> medium,
                    Ptr<StateEnergyModel> energy)
{
    m_mobility = node->GetObject<MobilityModel>();
    m_medium = medium;
    m_rangeM = medium->GetRangeM();
    m_address = medium->Add(this);
    m_energy = energy;
    m_energyModel = PeekPointer(energy);
    energy->SetDepletionCallback(MakeCallback(&LrWpanRadio::OnBatteryEmpty, this));

    const Ptr<LrWpanNetDevice> device = CreateObject<LrWpanNetDevice>();
    m_device = PeekPointer(device);
    device->SetChannel(channel);
    node->AddDevice(device);
    device->AggregateObject(this);
    const Ptr<LrWpanPhy> phy = device->GetPhy();
    phy->SetMobility(m_mobility);
    phy->TraceConnectWithoutContext("TrxState", MakeCallback(&LrWpanRadio::OnPhyState, this));
    phy->TraceConnectWithoutContext("PhyTxBegin", MakeCallback(&LrWpanRadio::OnAir, this));
    const Ptr<LrWpanMac> mac = device->GetMac();
    mac->SetPanId(PAN_ID);
    mac->SetShortAddress(ToShortAddress(m_address));
    mac->SetMcpsDataConfirmCallback(MakeCallback(&LrWpanRadio::OnConfirm, this));
    mac->SetMcpsDataIndicationCallback(MakeCallback(&LrWpanRadio::OnIndication, this));
    Listen(COMMON_CODE);
}

void
LrWpanRadio::DoDispose()
{
    m_mobility = nullptr;
    m_medium = nullptr;
    m_energy = nullptr;
    m_errorModel = nullptr;
    Object::DoDispose();
}

int64_t
LrWpanRadio::AssignStreams(int64_t stream)
{
    constexpr int64_t STREAMS = 8; // more than any version's device takes
    if (const Ptr<RateErrorModel> errors = DynamicCast<RateErrorModel>(m_errorModel))
    {
        errors->AssignStreams(stream);
    }
    m_device->AssignStreams(stream + 1);
    return STREAMS;
}

void
LrWpanRadio::Transmit(Frame frame)
{
    if (frame.free)
    {
        throw Error(
            "lr-wpan draws energy by time, so no frame can be free. Turn free_control off.");
    }
    if (frame.code > GetLastCode())
    {
        throw Error("lr-wpan has no code " + std::to_string(frame.code) +
                    ". Its channels are the codes 0 to 15.");
    }
    frame.source = m_address;
    if (m_dead || m_queue.size() >= m_queueLength)
    {
        GiveUp(frame, m_dead ? LossCause::NodeDied : LossCause::Congestion);
        return;
    }
    const bool urgent = frame.kind == Frame::Kind::Acknowledgement;
    m_queue.insert(urgent ? m_queue.begin() : m_queue.end(), std::move(frame));
    Nudge();
}

void
LrWpanRadio::Listen(uint8_t code)
{
    m_listeningCode = code;
    Nudge();
}

void
LrWpanRadio::Sleep()
{
    m_listeningCode.reset();
    Nudge();
}

void
LrWpanRadio::ReceiveOnAllCodes()
{
    // It is tuned to one channel at a time, as GetMaxCodes() says.
}

void
LrWpanRadio::EnableOverhearing()
{
    if (std::exchange(m_overhears, true))
    {
        return;
    }
    m_device->GetMac()->TraceConnectWithoutContext("PromiscSniffer",
                                                   MakeCallback(&LrWpanRadio::OnSniffed, this));
}

void
LrWpanRadio::DropQueued()
{
    EmptyQueue(LossCause::Congestion);
    m_energy->Settle(); // as each phase begins, so that a round is charged for its own sleep
}

void
LrWpanRadio::Nudge()
{
    if (!std::exchange(m_nudged, true))
    {
        Simulator::ScheduleWithContext(m_device->GetNode()->GetId(),
                                       TimeStep(1),
                                       &LrWpanRadio::Proceed,
                                       this);
    }
}

void
LrWpanRadio::Proceed()
{
    m_nudged = false;
    if (std::exchange(m_confirmed, false))
    {
        m_busy = false;
        if (m_fate.loss == LossCause::Collision && m_frame.destination != BROADCAST)
        {
            m_medium->At(m_frame.destination).AnnounceGarbled(BROADCAST);
        }
        Announce(m_frame, m_fate);
    }
    // ns-3's PHY does not recover from a reception that is broken off; its end brings a nudge.
    if (m_busy || m_state == IEEE_802_15_4_PHY_BUSY_RX)
    {
        return;
    }
    if (!m_queue.empty())
    {
        m_busy = true;
        m_frame = Dequeue();
        m_fate = {Simulator::Now(), 0, 0, LossCause::Congestion}; // unless it gets on the air
        // The PHY cannot sense frames that began before it came to their channel.
        const bool blind = Tune(m_frame.code) && m_frame.contend;
        Simulator::Schedule(MicroSeconds(blind ? BYTE_US * (FRAMING_BYTES + MAX_PACKET_BYTES) : 0),
                            &LrWpanRadio::HandToMac,
                            this);
    }
    else if (m_listeningCode && !m_dead)
    {
        Tune(*m_listeningCode);
        m_device->GetPhy()->PlmeSetTRXStateRequest(IEEE_802_15_4_PHY_RX_ON);
    }
    else
    {
        m_device->GetPhy()->PlmeSetTRXStateRequest(IEEE_802_15_4_PHY_FORCE_TRX_OFF);
    }
}

bool
LrWpanRadio::Tune(uint8_t code)
{
    if (std::exchange(m_tunedCode, code) == code)
    {
        return false;
    }
    LrWpanPhy& phy = *m_device->GetPhy();
    phy.PlmeSetTRXStateRequest(IEEE_802_15_4_PHY_FORCE_TRX_OFF);
    SetPhyChannel(phy, &LrWpanPhy::PlmeSetAttributeRequest, FIRST_CHANNEL + code);
    return true;
}

void
LrWpanRadio::HandToMac()
{
    if (m_dead)
    {
        m_confirmed = true;
        Nudge();
        return;
    }
    m_device->GetPhy()->SetTxPowerSpectralDensity(
        LrWpanSpectrumValueHelper().CreateTxPowerSpectralDensity(
            WToDbm(DbmToW(m_txPowerDbm) * m_frame.gain),
            FIRST_CHANNEL + m_tunedCode));
    m_device->GetCsmaCa()->SetMacMinBE(m_frame.contend ? m_minBackoffExponent : 0);
    m_device->GetCsmaCa()->SetMacMaxCSMABackoffs(m_frame.contend ? m_maxBackoffs : 0);

    McpsDataRequestParams request;
    request.m_srcAddrMode = SHORT_ADDR;
    request.m_dstAddrMode = SHORT_ADDR;
    request.m_dstPanId = PAN_ID;
    request.m_dstAddr = ToShortAddress(m_frame.destination);
    request.m_msduHandle = OWN_HANDLE;
    request.m_txOptions = TX_OPTION_NONE;
    m_device->GetMac()->McpsDataRequest(request, m_frame.packet->Copy());
}

void
LrWpanRadio::OnAir(Ptr<const Packet> packet)
{
    if (m_dead || !IsSending(*packet))
    {
        return; // the MAC of a dead radio cannot be stopped, but receivers ignore its frame
    }
    m_fate = {Simulator::Now(), DbmToW(m_txPowerDbm) * m_frame.gain, 0, std::nullopt};
    if (m_frame.destination != BROADCAST)
    {
        m_fate.loss = m_medium->At(m_frame.destination).ForeseeMiss(*this);
    }
    if (RadioUser* user = UserOf(m_frame))
    {
        user->OnSent(m_frame);
    }
}

void
LrWpanRadio::StartReceiving(Ptr<const SpectrumSignalParameters> sent, double gain)
{
    const Time now = Simulator::Now();
    if (m_state == IEEE_802_15_4_PHY_TRX_OFF)
    {
        const auto isOver = [&](const Unheard& signal) { return signal.end <= now; };
        m_unheard.erase(std::remove_if(m_unheard.begin(), m_unheard.end(), isOver),
                        m_unheard.end());
        m_unheard.push_back({sent->psd, gain, now + sent->duration});
        return;
    }
    // Copy is not const in ns-3.35.
    const Ptr<SpectrumSignalParameters> signal = ConstCast<SpectrumSignalParameters>(sent)->Copy();
    *signal->psd *= gain;
    m_device->GetPhy()->StartRx(signal);
}

void
LrWpanRadio::SenseUnheard()
{
    for (const Unheard& unheard : m_unheard)
    {
        if (unheard.end > Simulator::Now())
        {
            // Without a packet, the PHY takes it for interference.
            const auto rest = Create<SpectrumSignalParameters>();
            rest->duration = unheard.end - Simulator::Now();
            rest->psd = unheard.psd->Copy();
            *rest->psd *= unheard.gain;
            m_device->GetPhy()->StartRx(rest);
        }
    }
    m_unheard.clear();
}

LossCause
LrWpanRadio::ForeseeMiss(const LrWpanRadio& sender) const
{
    if (m_dead)
    {
        return LossCause::NodeDied;
    }
    if (m_tunedCode != sender.m_tunedCode || m_state == IEEE_802_15_4_PHY_TRX_OFF)
    {
        return m_busy ? LossCause::ReceiverBusy : LossCause::NotListening;
    }
    if (m_state == IEEE_802_15_4_PHY_TX_ON || m_state == IEEE_802_15_4_PHY_BUSY_TX)
    {
        return LossCause::ReceiverBusy;
    }
    return !sender.Reaches(*this) || GetPowerFromW(sender) < DbmToW(SENSITIVITY_DBM)
               ? LossCause::OutOfRange
               : LossCause::Collision;
}

bool
LrWpanRadio::Reaches(const LrWpanRadio& other, double ranges) const
{
    return m_rangeM == 0 || m_frame.gain > 1 || GetDistanceM(other.m_address) <= ranges * m_rangeM;
}

bool
LrWpanRadio::IsCorrupt(const Frame& frame) const
{
    return Fades(frame) || (m_errorModel && m_errorModel->IsCorrupt(frame.packet->Copy()));
}

double
LrWpanRadio::GetPowerFromW(const LrWpanRadio& sender) const
{
    return DbmToW(
        m_medium->CalcRxPower(WToDbm(sender.m_fate.powerW), sender.m_mobility, m_mobility));
}

void
LrWpanRadio::OnConfirm(McpsDataConfirmParams params)
{
    // The receivers hear the frame later in this same tick, so its fate is not yet known.
    m_confirmed = m_confirmed || params.m_msduHandle == OWN_HANDLE;
    Nudge();
}

void
LrWpanRadio::OnSniffed(Ptr<const Packet> packet)
{
    LrWpanMacHeader header;
    packet->PeekHeader(header);
    const RadioAddress source = FromShortAddress(header.GetShortSrcAddr());
    if (m_dead || source == m_address || source >= m_medium->GetRadios().size())
    {
        return;
    }
    const LrWpanRadio& sender = m_medium->At(source);
    const Frame& frame = sender.m_frame;
    if (!sender.m_dead && sender.IsSending(*packet) && !frame.noise && UserOf(frame) != nullptr &&
        frame.destination != BROADCAST && frame.destination != m_address && sender.Reaches(*this) &&
        !IsCorrupt(frame))
    {
        UserOf(frame)->OnOverheard(frame, GetPowerFromW(sender));
    }
}

void
LrWpanRadio::OnIndication(McpsDataIndicationParams params, Ptr<Packet> packet)
{
    const RadioAddress source = FromShortAddress(params.m_srcAddr);
    // A frame under an address that no radio has was not sent by Transmit either.
    LrWpanRadio& sender = source < m_medium->GetRadios().size() ? m_medium->At(source) : *this;
    if (m_dead || sender.m_dead)
    {
        return;
    }
    if (!sender.IsSending(*packet))
    {
        m_device->McpsDataIndication(params, packet);
        return;
    }
    if (!sender.Reaches(*this))
    {
        return;
    }
    if (sender.m_frame.noise)
    {
        AnnounceNoise(sender.m_frame.code, 0); // the other channels are deaf to it
        return;
    }
    if (IsCorrupt(sender.m_frame))
    {
        sender.m_fate.loss = sender.m_fate.loss ? LossCause::ChannelError : sender.m_fate.loss;
        return;
    }
    ++sender.m_fate.receivers;
    sender.m_fate.loss.reset();
    Frame frame = sender.m_frame;
    frame.packet = packet;
    if (RadioUser* user = UserOf(frame))
    {
        user->OnReceived(frame, GetPowerFromW(sender));
    }
    else
    {
        m_device->McpsDataIndication(params, packet);
    }
}

void
LrWpanRadio::OnPhyState(Time /*now*/, PhyState /*before*/, PhyState state)
{
    using State = StateEnergyModel::State;
    const bool wasReceiving = std::exchange(m_state, state) == IEEE_802_15_4_PHY_BUSY_RX;
    if (state != IEEE_802_15_4_PHY_TRX_OFF)
    {
        SenseUnheard();
    }
    const bool sending = state == IEEE_802_15_4_PHY_TX_ON || state == IEEE_802_15_4_PHY_BUSY_TX;
    m_energy->Enter(state == IEEE_802_15_4_PHY_TRX_OFF
                        ? State::Asleep
                        : (sending ? State::Sending : State::Listening));
    if (wasReceiving || (state == IEEE_802_15_4_PHY_RX_ON && !m_busy))
    {
        Nudge();
    }
}

void
LrWpanRadio::OnBatteryEmpty()
{
    m_dead = true;
    if (m_fate.receivers == 0)
    {
        m_fate.loss = LossCause::NodeDied;
    }
    EmptyQueue(LossCause::NodeDied);
    Nudge();
    AnnounceEmptyBattery();
}

bool
LrWpanRadio::IsSending(const Packet& packet) const
{
    return m_busy && packet.GetUid() == m_frame.packet->GetUid();
}

Readings
LrWpanRadio::GetReadingsInTransit() const
{
    return WithQueued(m_busy && m_fate.receivers == 0 ? m_frame.readings : Readings());
}

Ptr<LrWpanMedium>
LrWpanRadio::GetMedium() const
{
    return m_medium;
}

Ptr<MobilityModel>
LrWpanRadio::GetMobility() const
{
    return m_mobility;
}

uint8_t
LrWpanRadio::GetTunedCode() const
{
    return m_tunedCode;
}

Ptr<NetDevice>
LrWpanRadio::GetDevice()
{
    return m_device;
}

RadioAddress
LrWpanRadio::GetRadioAddress() const
{
    return m_address;
}

bool
LrWpanRadio::SensesCarrier(uint8_t code) const
{
    return code == m_tunedCode && m_state == IEEE_802_15_4_PHY_BUSY_RX;
}

Time
LrWpanRadio::GetAirtime(uint32_t bytes) const
{
    // Waking, the assessment, turning to send, the frame, and the silence that must follow it.
    return MicroSeconds(TURNAROUND_US + ASSESSMENT_US + TURNAROUND_US +
                        BYTE_US * (FRAMING_BYTES + bytes) + LONG_SPACING_US);
}

uint32_t
LrWpanRadio::GetMaxPacketBytes() const
{
    return MAX_PACKET_BYTES;
}

bool
LrWpanRadio::ControlsPower() const
{
    return false;
}

uint8_t
LrWpanRadio::GetLastCode() const
{
    return LAST_CHANNEL - FIRST_CHANNEL;
}

uint32_t
LrWpanRadio::GetMaxCodes() const
{
    return 1;
}

double
LrWpanRadio::GetDistanceM(RadioAddress other) const
{
    return std::sqrt(DistanceSquaredM2(m_mobility->GetPosition(),
                                       m_medium->At(other).m_mobility->GetPosition()));
}

double
LrWpanRadio::EstimateDistanceM(double /*rangeM*/, double powerW) const
{
    return m_medium->EstimateDistanceM(m_txPowerDbm - WToDbm(powerW));
}

double
LrWpanRadio::GetCrosstalkRangeM(double /*rangeM*/) const
{
    return 0;
}

void
LrWpanRadio::SpendOnFusion(uint64_t bits)
{
    m_energy->Spend(bits * m_energy->GetFusionJPerBit());
}

double
LrWpanRadio::EstimateSendingJ(uint32_t bytes, double /*rangeM*/) const
{
    return m_energy->GetDrawW(StateEnergyModel::State::Sending) * GetAirtime(bytes).GetSeconds();
}

double
LrWpanRadio::EstimateListeningJ(double /*bytes*/, Time duration) const
{
    return m_energy->GetDrawW(StateEnergyModel::State::Listening) * duration.GetSeconds();
}

} // namespace ns3::wsn
