// SPDX-License-Identifier: GPL-2.0-or-later

// The radio's queue and medium access. Its NetDevice face is in radio-net-device-stack.cc.

#include "ns3/wsn-radio-net-device.h"

#include "model/radio/transceiver.h"
#include "model/radio/working-set.h"

#include "ns3/wsn-radio-channel.h"

#include "ns3/double.h"
#include "ns3/error-model.h"
#include "ns3/log.h"
#include "ns3/node.h"
#include "ns3/pointer.h"
#include "ns3/random-variable-stream.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

namespace ns3::wsn
{

NS_LOG_COMPONENT_DEFINE("WsnRadioNetDevice");
NS_OBJECT_ENSURE_REGISTERED(RadioNetDevice);

TypeId
RadioNetDevice::GetTypeId()
{
    using Self = RadioNetDevice;
    static const TypeId tid =
        TypeId("ns3::wsn::RadioNetDevice")
            .SetParent<NetDevice>()
            .SetGroupName("WsnIds")
            .AddConstructor<Self>()
            .AddAttribute("QueueLength",
                          "Frames that may wait; a further one is lost to congestion.",
                          UintegerValue(64),
                          MakeUintegerAccessor(&Self::m_queueLength),
                          MakeUintegerChecker<uint32_t>(1, 100000))
            .AddAttribute(
                "MaxBackoffs",
                "Times that a frame may find the carrier busy, before it is lost to congestion.",
                UintegerValue(16),
                MakeUintegerAccessor(&Self::m_maxBackoffs),
                MakeUintegerChecker<uint32_t>(0, 10000))
            .AddAttribute(
                "BackoffWindow",
                "The longest random wait before sensing, first and after each busy carrier.",
                TimeValue(MilliSeconds(2)),
                MakeTimeAccessor(&Self::m_backoffWindow),
                MakeTimeChecker(MicroSeconds(1), Seconds(10)))
            .AddAttribute("BroadcastRangeM",
                          "The reach of a broadcast through NetDevice::Send. LEACH sets its own.",
                          DoubleValue(100),
                          MakeDoubleAccessor(&Self::m_broadcastRangeM),
                          MakeDoubleChecker<double>(0, 1e6))
            .AddAttribute("ReceiveErrorModel",
                          "Any ns-3 error model, applied to frames that would otherwise arrive.",
                          PointerValue(),
                          MakePointerAccessor(&Self::m_errorModel),
                          MakePointerChecker<ErrorModel>())
            .AddTraceSource("Tx",
                            "A frame goes on the air.",
                            MakeTraceSourceAccessor(&Self::m_txTrace),
                            "ns3::wsn::RadioNetDevice::FrameTracedCallback")
            .AddTraceSource("Rx",
                            "A frame for this radio, or for all, has arrived whole.",
                            MakeTraceSourceAccessor(&Self::m_rxTrace),
                            "ns3::wsn::RadioNetDevice::FrameTracedCallback")
            .AddTraceSource("Fate",
                            "A frame of this radio has arrived, missed, or been given up.",
                            MakeTraceSourceAccessor(&Self::m_fateTrace),
                            "ns3::wsn::Radio::FateTracedCallback");
    return tid;
}

RadioNetDevice::RadioNetDevice()
    : m_transceiver(std::make_unique<Transceiver>()),
      m_random(CreateObject<UniformRandomVariable>())
{
    m_transceiver->device = this;
}

RadioNetDevice::~RadioNetDevice() = default;

void
RadioNetDevice::DoDispose()
{
    m_transceiver->mobility = nullptr;
    m_transceiver->meter.SetModel(nullptr);
    m_channel = nullptr;
    m_node = nullptr;
    m_errorModel = nullptr;
    m_receive.Nullify();
    m_promiscuousReceive.Nullify();
    NetDevice::DoDispose();
}

void
RadioNetDevice::Attach(Ptr<RadioChannel> channel, Ptr<FirstOrderEnergyModel> energy)
{
    m_transceiver->mobility = m_node->GetObject<MobilityModel>();
    m_channel = channel;
    m_rangeM = channel->GetPhy().rangeM;
    m_transceiver->meter.SetModel(energy);
    m_energyModel = PeekPointer(energy);
    energy->SetDepletionCallback(MakeCallback(&RadioNetDevice::OnBatteryEmpty, this));
    m_channel->Attach(*m_transceiver);
    Listen(COMMON_CODE);
    m_linkChangeTrace();
}

int64_t
RadioNetDevice::AssignStreams(int64_t stream)
{
    m_random->SetStream(stream);
    if (const Ptr<RateErrorModel> errors = DynamicCast<RateErrorModel>(m_errorModel))
    {
        errors->AssignStreams(stream + 1);
    }
    return 2; // with or without an error model, so that adding one moves no other stream
}

Ptr<NetDevice>
RadioNetDevice::GetDevice()
{
    return this;
}

RadioAddress
RadioNetDevice::GetRadioAddress() const
{
    return m_transceiver->address;
}

void
RadioNetDevice::Transmit(Frame frame)
{
    frame.source = m_transceiver->address;
    if (m_transceiver->dead)
    {
        GiveUp(frame, LossCause::NodeDied);
    }
    else if (!frame.contend && !m_onAir &&
             (m_queue.empty() || frame.kind == Frame::Kind::Acknowledgement))
    {
        PutOnAir(std::move(frame));
    }
    else if (frame.kind == Frame::Kind::Acknowledgement && !m_backoff)
    {
        m_queue.push_front(std::move(frame));
    }
    else if (m_queue.size() >= m_queueLength)
    {
        GiveUp(frame, LossCause::Congestion);
    }
    else
    {
        m_queue.push_back(std::move(frame));
        ServeQueue();
    }
}

Time
RadioNetDevice::GetRefusalTime() const
{
    return m_transceiver->sending && m_queue.size() >= m_queueLength && m_fateTrace.IsEmpty()
               ? TimeStep(m_transceiver->burst.end) - Simulator::Now()
               : Time(0);
}

void
RadioNetDevice::ServeQueue()
{
    if (m_queue.empty() || m_onAir || m_backoff)
    {
        return;
    }
    if (m_queue.front().contend)
    {
        // Heads' frames end on the same slot boundaries: without a first wait they would all sense
        // an idle carrier at one instant.
        m_backoffs = 0;
        BackOff(Time(0));
    }
    else
    {
        PutOnAir(Dequeue());
    }
}

void
RadioNetDevice::BackOff(Time busy)
{
    const auto wait = static_cast<int64_t>(m_random->GetValue() * m_backoffWindow.GetTimeStep());
    m_backoff = Simulator::Schedule(busy + TimeStep(wait), &RadioNetDevice::SenseCarrier, this);
}

void
RadioNetDevice::SenseCarrier()
{
    m_backoff.reset();
    const Time busy = m_channel->GetBusyTime(*m_transceiver, m_queue.front().code);
    if (busy.IsZero() && !m_onAir) // an acknowledgement may have gone ahead
    {
        PutOnAir(Dequeue());
    }
    else if (m_backoffs++ < m_maxBackoffs)
    {
        BackOff(busy);
    }
    else
    {
        GiveUp(Dequeue(), LossCause::Congestion);
        ServeQueue();
    }
}

void
RadioNetDevice::PutOnAir(Frame&& frame)
{
    m_onAir = true;
    m_transceiver->frame = std::move(frame);
    const Frame& sent = m_transceiver->frame;
    m_txTrace(sent);
    if (RadioUser* user = UserOf(sent))
    {
        user->OnSent(sent);
    }
    m_channel->Start(*m_transceiver);
}

void
RadioNetDevice::OnTransmissionEnd(const Fate& fate)
{
    if (fate.loss)
    {
        NS_LOG_LOGIC("frame from "
                     << m_transceiver->address << " to " << m_transceiver->frame.destination
                     << " lost: " << LOSS_CAUSE_NAMES[static_cast<std::size_t>(*fate.loss)]);
    }
    Announce(m_transceiver->frame, fate);
    m_transceiver->frame.packet = nullptr;
    m_onAir = false;
    ServeQueue();
}

bool
RadioNetDevice::Receive(const Frame& frame, double powerW)
{
    if (Fades(frame) || (m_errorModel && m_errorModel->IsCorrupt(frame.packet->Copy())))
    {
        return false;
    }
    Overhear(frame);
    if (frame.destination != BROADCAST && frame.destination != m_transceiver->address)
    {
        if (RadioUser* user = UserOf(frame))
        {
            user->OnOverheard(frame, powerW);
        }
        return false;
    }
    m_rxTrace(frame);
    if (RadioUser* user = UserOf(frame))
    {
        user->OnReceived(frame, powerW);
    }
    else
    {
        Simulator::ScheduleWithContext(m_node->GetId(),
                                       Time(0),
                                       &RadioNetDevice::PassUp,
                                       this,
                                       frame);
    }
    return true;
}

void
RadioNetDevice::Overhear(const Frame& frame)
{
    if (m_transceiver->promiscuous)
    {
        Simulator::ScheduleWithContext(m_node->GetId(),
                                       Time(0),
                                       &RadioNetDevice::PassUpPromiscuously,
                                       this,
                                       frame);
    }
}

void
RadioNetDevice::GiveUpQueued(LossCause cause)
{
    if (m_backoff)
    {
        m_backoff->Cancel();
        m_backoff.reset();
    }
    EmptyQueue(cause);
}

void
RadioNetDevice::DropQueued()
{
    GiveUpQueued(LossCause::Congestion);
}

void
RadioNetDevice::OnBatteryEmpty()
{
    NS_LOG_INFO("the battery of radio " << m_transceiver->address << " is empty");
    GiveUpQueued(LossCause::NodeDied);
    m_channel->Kill(*m_transceiver);
    AnnounceEmptyBattery();
    m_linkChangeTrace();
}

void
RadioNetDevice::Listen(uint8_t code)
{
    m_channel->Tune(*m_transceiver, code);
}

void
RadioNetDevice::Sleep()
{
    m_channel->Tune(*m_transceiver, std::nullopt);
}

void
RadioNetDevice::ReceiveOnAllCodes()
{
    m_channel->ReceiveOnAllCodes(*m_transceiver);
}

void
RadioNetDevice::EnableOverhearing()
{
    m_transceiver->overhears = true;
}

bool
RadioNetDevice::SensesCarrier(uint8_t code) const
{
    return !m_onAir && !m_channel->GetBusyTime(*m_transceiver, code).IsZero();
}

Time
RadioNetDevice::GetAirtime(uint32_t bytes) const
{
    return m_channel->GetAirtime(bytes);
}

uint32_t
RadioNetDevice::GetMaxPacketBytes() const
{
    return UINT32_MAX;
}

bool
RadioNetDevice::ControlsPower() const
{
    return true;
}

uint8_t
RadioNetDevice::GetLastCode() const
{
    return UINT8_MAX;
}

uint32_t
RadioNetDevice::GetMaxCodes() const
{
    return m_channel->GetPhy().maxCodes;
}

double
RadioNetDevice::GetDistanceM(RadioAddress other) const
{
    return m_channel->GetDistanceM(m_transceiver->address, other);
}

double
RadioNetDevice::EstimateDistanceM(double rangeM, double powerW) const
{
    constexpr double ROUNDING = 1 + 1e-9; // so that an answer with no margin still arrives
    const FirstOrderEnergyModel& energy = m_transceiver->meter.Model();
    const double neededJPerBit = m_channel->GetPhy().GetAmplifierJPerBit(energy, rangeM * rangeM) *
                                 m_channel->GetPhy().sensitivityW / powerW;
    return std::sqrt(energy.GetReachSquaredM2(neededJPerBit)) * ROUNDING;
}

double
RadioNetDevice::GetCrosstalkRangeM(double rangeM) const
{
    return EstimateDistanceM(rangeM, m_channel->GetPhy().sensitivityW);
}

Readings
RadioNetDevice::GetReadingsInTransit() const
{
    return WithQueued(m_onAir ? m_transceiver->frame.readings : Readings());
}

void
RadioNetDevice::SpendOnFusion(uint64_t bits)
{
    m_transceiver->meter.SpendAtOnce(bits * m_transceiver->meter.Model().GetFusionJPerBit());
}

void
RadioNetDevice::AddTo(WorkingSet& objects) const
{
    objects.Add(this);
    objects.Add(m_transceiver.get());
    objects.Add(&m_transceiver->meter.Model());
    objects.Add(m_transceiver->meter.Model().GetBattery());
}

double
RadioNetDevice::EstimateSendingJ(uint32_t bytes, double rangeM) const
{
    const FirstOrderEnergyModel& energy = m_transceiver->meter.Model();
    return m_channel->GetPhy().GetCostJ(
        energy,
        bytes,
        m_channel->GetPhy().GetAmplifierJPerBit(energy, rangeM * rangeM));
}

double
RadioNetDevice::EstimateListeningJ(double bytes, Time /*duration*/) const
{
    return m_channel->GetPhy().GetCostJ(m_transceiver->meter.Model(), bytes, 0);
}

} // namespace ns3::wsn
