// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/radio/link-layer.h"

#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <utility>

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(LinkLayer);

TypeId
LinkLayer::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::LinkLayer")
            .SetParent<Object>()
            .SetGroupName("WsnIds")
            .AddConstructor<LinkLayer>()
            .AddAttribute(
                "Retries",
                "How often a unicast frame is sent again if no acknowledgement comes. The "
                "default is 7 with routing. Without routing it is 0, and nothing is then "
                "acknowledged.",
                UintegerValue(7),
                MakeUintegerAccessor(&LinkLayer::m_retries),
                MakeUintegerChecker<uint32_t>(0, 30))
            .AddTraceSource("Fate",
                            "One try of a frame has arrived, missed, or been given up.",
                            MakeTraceSourceAccessor(&LinkLayer::m_fateTrace),
                            "ns3::wsn::Radio::FateTracedCallback");
    return tid;
}

void
LinkLayer::Attach(Radio& radio)
{
    Wrap(radio);
    dynamic_cast<Object&>(radio).TraceConnectWithoutContext("Fate",
                                                            MakeCallback(&LinkLayer::OnFate, this));
    radio.GetDevice()->AggregateObject(this);
    // As long as 802.15.4's. No dissector takes its first byte for 6LoWPAN or ZigBee.
    std::array<uint8_t, 5> bytes{0x3f};
    for (Ptr<const Packet>& packet : m_acknowledgements)
    {
        packet = Create<Packet>(bytes.data(), bytes.size());
        ++bytes[1];
    }
    m_answerTime = radio.GetAirtime(bytes.size()) * 2;
}

int64_t
LinkLayer::AssignStreams(int64_t stream)
{
    m_random->SetStream(stream);
    return 1;
}

void
LinkLayer::SetLinkUser(LinkUser* user)
{
    m_linkUser = user;
}

void
LinkLayer::SetUser(RadioUser* user, uint16_t protocol)
{
    Radio::SetUser(user, protocol);
    m_radio->SetUser(this, protocol);
}

void
LinkLayer::Transmit(Frame frame)
{
    frame.source = GetRadioAddress();
    if (frame.destination == BROADCAST || UserOf(frame) == nullptr)
    {
        m_radio->Transmit(std::move(frame));
    }
    else if (frame.kind == Frame::Kind::Plain && m_queue.size() >= m_queueLength)
    {
        GiveUp(frame, LossCause::Congestion);
    }
    else
    {
        m_queue.push_back(std::move(frame));
        SendNext();
    }
}

void
LinkLayer::SendNext()
{
    if (GetEnergyLeftJ() <= 0)
    {
        AbandonQueue();
    }
    else if (!m_sending && !m_answerDue && !m_queue.empty())
    {
        m_sending = Sending{Dequeue()};
        // Wider than on the air, so that no new frame is ever taken for a repeated one.
        m_sending->frame.sequence = uint64_t{GetRadioAddress()} << 32 | ++m_framesNumbered;
        Try();
    }
}

void
LinkLayer::Try()
{
    m_sending->withRadio = true;
    m_sending->frame.repeated = m_sending->transmissions > 0;
    m_radio->Transmit(m_sending->frame);
}

void
LinkLayer::OnSent(const Frame& frame)
{
    if (m_sending && frame.kind != Frame::Kind::Acknowledgement && frame.sequence != 0 &&
        Acknowledges())
    {
        m_sending->answerCode = frame.code;
        Retune();
    }
    UserOf(frame)->OnSent(frame);
}

void
LinkLayer::OnFate(const Frame& frame, const Fate& fate)
{
    m_fateTrace(frame, fate);
    if (!m_sending || frame.kind == Frame::Kind::Acknowledgement || frame.sequence == 0)
    {
        return;
    }
    m_sending->withRadio = false;
    m_sending->transmissions += fate.powerW > 0 ? 1 : 0;
    m_sending->miss = fate.loss;
    if (fate.receivers > 0)
    {
        m_sending->arrived = true;
        m_sending->frame.readings = {}; // the receiver has them
    }
    if (m_sending->end || !Acknowledges())
    {
        Conclude(m_sending->end.value_or(Exchange::End::Acknowledged));
    }
    else
    {
        m_timer = Simulator::Schedule(m_answerTime, &LinkLayer::OnSilence, this);
    }
}

void
LinkLayer::OnSilence()
{
    const Frame& frame = m_sending->frame;
    if (m_sending->retries == m_retries)
    {
        Conclude(Exchange::End::Unanswered);
        return;
    }
    // Two senders that cannot sense each other must come apart by whole frames.
    constexpr uint32_t MOST_DOUBLINGS = 5;
    const int64_t window = GetTryTime(frame.packet->GetSize()).GetTimeStep()
                           << std::min(++m_sending->retries, MOST_DOUBLINGS);
    const double wait = frame.contend ? m_random->GetValue() * static_cast<double>(window) : 0;
    m_timer = Simulator::Schedule(TimeStep(static_cast<uint64_t>(wait)), &LinkLayer::Try, this);
}

void
LinkLayer::Conclude(Exchange::End end)
{
    m_sending->end = m_sending->end.value_or(end);
    if (m_sending->withRadio)
    {
        return;
    }
    m_timer.Cancel();
    const Sending done = *std::exchange(m_sending, std::nullopt);
    Retune();
    Exchange exchange{done.end.value_or(end), done.transmissions, done.miss};
    if (done.arrived || (exchange.end == Exchange::End::Acknowledged && Acknowledges()))
    {
        exchange.loss.reset();
    }
    else if (done.miss != LossCause::NodeDied && Acknowledges())
    {
        exchange.loss = exchange.end == Exchange::End::Abandoned ? LossCause::Congestion
                                                                 : LossCause::RetriesExhausted;
    }
    Report(done.frame, exchange);
    SendNext();
}

void
LinkLayer::Report(const Frame& frame, const Exchange& exchange) const
{
    if (frame.kind != Frame::Kind::Plain)
    {
        m_linkUser->OnExchanged(frame, exchange);
    }
    else if (exchange.loss)
    {
        UserOf(frame)->OnLost(frame, GetEnergyLeftJ() > 0 ? *exchange.loss : LossCause::NodeDied);
    }
}

void
LinkLayer::AbandonQueue()
{
    while (!m_queue.empty())
    {
        Report(Dequeue(), {Exchange::End::Abandoned, 0, LossCause::Congestion});
    }
}

void
LinkLayer::AbandonAll()
{
    AbandonQueue();
    if (m_sending)
    {
        Conclude(Exchange::End::Abandoned);
    }
}

void
LinkLayer::DropQueued()
{
    AbandonAll();
    m_radio->DropQueued();
}

void
LinkLayer::OnNoise(uint8_t code, double neededGain)
{
    AnnounceNoise(code, neededGain);
}

void
LinkLayer::OnGarbled(RadioAddress sender)
{
    AnnounceGarbled(sender);
}

void
LinkLayer::OnBatteryEmpty()
{
    AnnounceEmptyBattery();
    AbandonAll();
}

void
LinkLayer::OnReceived(const Frame& frame, double powerW)
{
    if (m_linkUser != nullptr && frame.kind != Frame::Kind::Plain)
    {
        m_linkUser->OnHeard(frame, powerW);
    }
    if (frame.kind == Frame::Kind::Acknowledgement)
    {
        if (m_sending && frame.sequence == m_sending->frame.sequence)
        {
            Conclude(Exchange::End::Acknowledged);
        }
        return;
    }
    if (frame.sequence != 0 && Acknowledges())
    {
        // In an event of its own, so that the frame's sender is done with it first.
        m_answerDue = true;
        Simulator::ScheduleNow(&LinkLayer::Acknowledge, this, frame);
        if (IsRepeat(frame))
        {
            return;
        }
    }
    if (frame.kind == Frame::Kind::Plain)
    {
        UserOf(frame)->OnReceived(frame, powerW);
    }
    else if (m_linkUser != nullptr)
    {
        m_linkUser->OnRouted(frame);
    }
}

void
LinkLayer::OnOverheard(const Frame& frame, double powerW)
{
    if (frame.kind == Frame::Kind::Plain)
    {
        UserOf(frame)->OnOverheard(frame, powerW);
    }
    else if (m_linkUser == nullptr)
    {
        return;
    }
    else if (frame.kind != Frame::Kind::Acknowledgement && m_linkUser->AnswersTo(frame.destination))
    {
        OnReceived(frame, powerW);
    }
    else
    {
        m_linkUser->OnHeard(frame, powerW);
    }
}

bool
LinkLayer::IsRepeat(const Frame& frame)
{
    for (uint64_t& last : m_lastSequences)
    {
        if (last >> 32 == frame.sequence >> 32)
        {
            return std::exchange(last, frame.sequence) == frame.sequence;
        }
    }
    m_lastSequences.push_back(frame.sequence);
    return false;
}

void
LinkLayer::Acknowledge(const Frame& frame)
{
    Frame answer;
    answer.packet = m_acknowledgements.at(frame.kind == Frame::Kind::Routed ? 1 : 0);
    answer.protocol = frame.protocol;
    answer.destination = frame.Sender();
    answer.code = frame.code;
    answer.contend = false;
    answer.free = frame.free;
    answer.rangeM = frame.rangeM;
    answer.claimed = frame.destination;
    answer.kind = Frame::Kind::Acknowledgement;
    answer.sequence = frame.sequence;
    m_radio->Transmit(std::move(answer));
    m_answerDue = false;
    SendNext();
}

bool
LinkLayer::Acknowledges() const
{
    return m_retries > 0 || m_linkUser != nullptr; // routing knows its links by nothing else
}

bool
LinkLayer::AcknowledgesRouted(const Frame& answer)
{
    std::array<uint8_t, 2> bytes{};
    answer.packet->CopyData(bytes.data(), bytes.size());
    return bytes[1] == 1;
}

void
LinkLayer::PassUp(const Frame& frame) const
{
    UserOf(frame)->OnReceived(frame, 0);
}

void
LinkLayer::Listen(uint8_t code)
{
    m_askedCode = code;
    Retune();
}

void
LinkLayer::Sleep()
{
    m_askedCode.reset();
    Retune();
}

void
LinkLayer::KeepAwake(bool awake)
{
    m_keptAwake = awake;
    Retune();
}

void
LinkLayer::Retune()
{
    const std::optional<uint8_t> code = m_sending && m_sending->answerCode ? m_sending->answerCode
                                        : m_keptAwake                      ? COMMON_CODE
                                                                           : m_askedCode;
    code ? m_radio->Listen(*code) : m_radio->Sleep();
}

Time
LinkLayer::GetTryTime(uint32_t bytes) const
{
    return GetAirtime(bytes) + (Acknowledges() ? m_answerTime : Time(0));
}

Time
LinkLayer::GetSlotTime(uint32_t bytes) const
{
    return GetTryTime(bytes) * int64_t{m_retries + 1};
}

Readings
LinkLayer::GetReadingsInTransit() const
{
    Readings readings = WithQueued(m_radio->GetReadingsInTransit());
    if (m_sending && !m_sending->withRadio)
    {
        readings += m_sending->frame.readings;
    }
    return readings;
}

} // namespace ns3::wsn
