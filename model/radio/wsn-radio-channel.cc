// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-radio-channel.h"

#include "model/radio/transceiver.h"

#include "ns3/wsn-decibels.h"
#include "ns3/wsn-error.h"
#include "ns3/wsn-radio-net-device.h"

#include "ns3/double.h"
#include "ns3/pointer.h"
#include "ns3/propagation-loss-model.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{
namespace
{

/// Radios at one spot count as a centimetre apart, which keeps every power finite.
constexpr double LEAST_DISTANCE_SQUARED_M2 = 1e-4;

double
ReachSquaredM2(const Vector& a, const Vector& b)
{
    return std::max(DistanceSquaredM2(a, b), LEAST_DISTANCE_SQUARED_M2);
}

template <typename T>
void
Remove(std::vector<T>& items, T item)
{
    *std::find(items.begin(), items.end(), item) = items.back();
    items.pop_back();
}

void
NoteMiss(Transceiver& sender, const Transceiver& receiver, LossCause cause)
{
    if (sender.frame.destination == receiver.address)
    {
        sender.miss = cause;
    }
}

/// Gives up the frame that a radio is receiving, if any.
void
LetGo(Transceiver& receiver, LossCause cause)
{
    if (receiver.heard != nullptr)
    {
        NoteMiss(*receiver.heard, receiver, cause);
        receiver.heard = nullptr;
        receiver.meter.Interrupt();
    }
}

} // namespace

NS_OBJECT_ENSURE_REGISTERED(RadioChannel);

template <double RadioChannel::*Ratio>
void
RadioChannel::SetDb(double db)
{
    this->*Ratio = DbToRatio(db);
}

template <double RadioChannel::*Ratio>
double
RadioChannel::GetDb() const
{
    return 10 * std::log10(this->*Ratio);
}

TypeId
RadioChannel::GetTypeId()
{
    using Self = RadioChannel;
    static const TypeId tid =
        TypeId("ns3::wsn::RadioChannel")
            .SetParent<Channel>()
            .SetGroupName("WsnIds")
            .AddConstructor<Self>()
            .AddAttribute("BitRateBps",
                          "The rate on the air, before spreading, in bits a second.",
                          DoubleValue(1e6),
                          MakeDoubleAccessor(&Self::m_bitRateBps),
                          MakeDoubleChecker<double>(100, 1e9))
            .AddAttribute("SpreadingFactor",
                          "Chips a bit. It multiplies airtime and the electronics' energy.",
                          UintegerValue(8),
                          MakeUintegerAccessor(&Self::m_spreadingFactor),
                          MakeUintegerChecker<uint32_t>(1, 1024))
            .AddAttribute("MaxCodes",
                          "A receiver that senses more codes than this at once loses its frame.",
                          UintegerValue(8),
                          MakeUintegerAccessor(&Self::m_maxCodes),
                          MakeUintegerChecker<uint32_t>(1, 256))
            .AddAttribute("SensitivityDbm",
                          "The weakest frame that a radio can receive.",
                          DoubleValue(-52.2),
                          MakeDoubleAccessor(&Self::SetSensitivityDbm, &Self::GetSensitivityDbm),
                          MakeDoubleChecker<double>(-200, 30))
            .AddAttribute("CarrierSenseDb",
                          "How far below the sensitivity a carrier is still sensed.",
                          DoubleValue(7.8),
                          MakeDoubleAccessor(&Self::SetDb<&Self::m_carrierSenseRatio>,
                                             &Self::GetDb<&Self::m_carrierSenseRatio>),
                          MakeDoubleChecker<double>(0, 100))
            .AddAttribute("CarrierSenseDelay",
                          "How long a carrier is on the air before others can sense it.",
                          TimeValue(MicroSeconds(1)),
                          MakeTimeAccessor(&Self::m_carrierSenseDelay),
                          MakeTimeChecker(Seconds(0), Seconds(1)))
            .AddAttribute("CaptureDb",
                          "How far above all others on its code a frame must stay to survive.",
                          DoubleValue(10),
                          MakeDoubleAccessor(&Self::SetDb<&Self::m_captureRatio>,
                                             &Self::GetDb<&Self::m_captureRatio>),
                          MakeDoubleChecker<double>(0, 100))
            .AddAttribute("PowerMarginDb",
                          "Power that senders add, and pay for, above what the distance needs.",
                          DoubleValue(0),
                          MakeDoubleAccessor(&Self::SetDb<&Self::m_powerMarginRatio>,
                                             &Self::GetDb<&Self::m_powerMarginRatio>),
                          MakeDoubleChecker<double>(0, 100))
            .AddAttribute("PropagationLossModel",
                          "Any ns-3 loss model. Without one, a frame reaches exactly the distance "
                          "that its power was set for.",
                          PointerValue(),
                          MakePointerAccessor(&Self::m_loss),
                          MakePointerChecker<PropagationLossModel>());
    return tid;
}

RadioChannel::RadioChannel()
    : m_ticksPerSecond(Seconds(1).GetTimeStep())
{
}

RadioChannel::~RadioChannel() = default;

void
RadioChannel::DoDispose()
{
    m_loss = nullptr;
    m_radios.clear();
    m_devices.clear();
    Channel::DoDispose();
}

void
RadioChannel::SetSensitivityDbm(double dbm)
{
    m_sensitivityW = DbmToW(dbm);
}

double
RadioChannel::GetSensitivityDbm() const
{
    return WToDbm(m_sensitivityW);
}

std::size_t
RadioChannel::GetNDevices() const
{
    return m_devices.size();
}

Ptr<NetDevice>
RadioChannel::GetDevice(std::size_t i) const
{
    return m_devices.at(i);
}

int64_t
RadioChannel::GetAirtimeTicks(uint32_t bytes) const
{
    return std::llround(8.0 * bytes * m_spreadingFactor * m_ticksPerSecond / m_bitRateBps);
}

Time
RadioChannel::GetAirtime(uint32_t bytes) const
{
    return TimeStep(GetAirtimeTicks(bytes));
}

int64_t
RadioChannel::AssignStreams(int64_t stream)
{
    return m_loss ? m_loss->AssignStreams(stream) : 0;
}

double
RadioChannel::GetDistanceM(RadioAddress a, RadioAddress b) const
{
    return std::sqrt(DistanceSquaredM2(m_radios.at(a)->mobility->GetPosition(),
                                       m_radios.at(b)->mobility->GetPosition()));
}

void
RadioChannel::Attach(Transceiver& radio)
{
    if (m_radios.size() == BROADCAST)
    {
        throw Error("a channel holds at most 65,535 radios. Use fewer nodes.");
    }
    radio.address = static_cast<RadioAddress>(m_radios.size());
    m_radios.push_back(&radio);
    m_devices.emplace_back(radio.device);
}

void
RadioChannel::Tune(Transceiver& radio, std::optional<uint8_t> code)
{
    if (radio.listeningCode == code)
    {
        return;
    }
    if (radio.listeningCode)
    {
        std::vector<Transceiver*>& listeners = m_listeners[*radio.listeningCode];
        listeners.back()->listenerIndex = radio.listenerIndex;
        listeners[radio.listenerIndex] = listeners.back();
        listeners.pop_back();
        radio.listeningCode.reset();
        LetGo(radio, radio.dead ? LossCause::NodeDied : LossCause::NotListening);
    }
    if (code && !radio.dead)
    {
        radio.listeningCode = code;
        radio.listenerIndex = m_listeners[*code].size();
        m_listeners[*code].push_back(&radio);
    }
}

double
RadioChannel::GetPowerW(const Transceiver& sender, const Transceiver& receiver) const
{
    if (m_loss)
    {
        const double sentDbm = WToDbm(sender.amplifierJPerBit * m_bitRateBps);
        return DbmToW(m_loss->CalcRxPower(sentDbm, sender.mobility, receiver.mobility));
    }
    const double neededJPerBit = sender.meter.Model().GetAmplifierJPerBit(
        ReachSquaredM2(sender.origin, receiver.mobility->GetPosition()));
    return m_sensitivityW * (sender.amplifierJPerBit / neededJPerBit);
}

Time
RadioChannel::GetBusyTime(const Transceiver& radio, uint8_t code) const
{
    const int64_t now = Simulator::Now().GetTimeStep();
    int64_t until = now;
    for (const Transceiver* sender : m_senders[code])
    {
        if (sender->end > until && sender->start + m_carrierSenseDelay.GetTimeStep() <= now &&
            GetPowerW(*sender, radio) * m_carrierSenseRatio >= m_sensitivityW)
        {
            until = sender->end;
        }
    }
    return TimeStep(until - now);
}

void
RadioChannel::Start(Transceiver& sender)
{
    const Frame& frame = sender.frame;
    const Transceiver* destination =
        frame.destination == BROADCAST ? nullptr : m_radios.at(frame.destination);
    LetGo(sender, LossCause::ReceiverBusy);
    if (sender.dead)
    {
        sender.device->OnTransmissionEnd(LossCause::NodeDied);
        return;
    }
    sender.sending = true;
    sender.origin = sender.mobility->GetPosition();
    sender.miss =
        destination != nullptr && destination->dead ? LossCause::NodeDied : LossCause::NotListening;
    sender.receivers.clear();

    const FirstOrderEnergyModel& energy = sender.meter.Model();
    const double reachSquaredM2 =
        destination != nullptr && frame.rangeM == 0
            ? ReachSquaredM2(sender.origin, destination->mobility->GetPosition())
            : std::max(frame.rangeM * frame.rangeM, LEAST_DISTANCE_SQUARED_M2);
    sender.amplifierJPerBit =
        energy.GetAmplifierJPerBit(reachSquaredM2) * frame.gain * m_powerMarginRatio;

    // The frame leaves the air one tick early, so that it cannot collide with the next slot's.
    const uint32_t bytes = frame.packet->GetSize();
    const int64_t duration = std::max<int64_t>(1, GetAirtimeTicks(bytes) - 1);
    sender.start = Simulator::Now().GetTimeStep();
    sender.end = sender.start + duration + 1;
    sender.meter.Begin(
        8.0 * bytes *
            (energy.GetElectronicsJPerBit() * m_spreadingFactor + sender.amplifierJPerBit),
        sender.start,
        duration);
    Simulator::Schedule(TimeStep(duration), &RadioChannel::Finish, this, &sender);

    if (m_senders[frame.code].empty())
    {
        m_codesOnAir.push_back(frame.code);
    }
    m_senders[frame.code].push_back(&sender);
    for (Transceiver* listener : m_listeners[frame.code])
    {
        Offer(sender, *listener);
    }
    if (m_codesOnAir.size() > m_maxCodes)
    {
        for (const uint8_t code : m_codesOnAir)
        {
            for (const Transceiver* other : m_senders[code])
            {
                for (Transceiver* receiver : other->receivers)
                {
                    JudgeCodes(*receiver);
                }
            }
        }
    }
}

void
RadioChannel::Offer(Transceiver& sender, Transceiver& listener)
{
    if (listener.sending)
    {
        NoteMiss(sender, listener, LossCause::ReceiverBusy);
        return;
    }
    if (listener.heard != nullptr)
    {
        NoteMiss(sender, listener, LossCause::Collision);
        JudgeInterference(listener);
        return;
    }
    const double powerW = GetPowerW(sender, listener);
    if (powerW < m_sensitivityW)
    {
        NoteMiss(sender, listener, LossCause::OutOfRange);
        return;
    }
    listener.heard = &sender;
    listener.signalW = powerW;
    listener.garbled = false;
    sender.receivers.push_back(&listener);
    const double chips = 8.0 * sender.frame.packet->GetSize() * m_spreadingFactor;
    listener.meter.Begin(chips * listener.meter.Model().GetElectronicsJPerBit(),
                         sender.start,
                         sender.end - sender.start - 1);
    JudgeInterference(listener);
}

void
RadioChannel::JudgeInterference(Transceiver& receiver) const
{
    double interferenceW = 0;
    for (const Transceiver* other : m_senders[receiver.heard->frame.code])
    {
        if (receiver.garbled)
        {
            return;
        }
        if (other != receiver.heard)
        {
            interferenceW += GetPowerW(*other, receiver);
            receiver.garbled = receiver.signalW < interferenceW * m_captureRatio;
        }
    }
}

void
RadioChannel::JudgeCodes(Transceiver& receiver) const
{
    if (receiver.heard == nullptr || receiver.garbled)
    {
        return;
    }
    const auto sensed = [&](const Transceiver* sender) {
        return sender == receiver.heard ||
               GetPowerW(*sender, receiver) * m_carrierSenseRatio >= m_sensitivityW;
    };
    std::size_t possible = m_codesOnAir.size();
    for (const uint8_t code : m_codesOnAir)
    {
        if (std::none_of(m_senders[code].begin(), m_senders[code].end(), sensed) &&
            --possible <= m_maxCodes)
        {
            return;
        }
    }
    receiver.garbled = true;
}

void
RadioChannel::TakeOffAir(Transceiver& sender)
{
    std::vector<Transceiver*>& senders = m_senders[sender.frame.code];
    Remove(senders, &sender);
    if (senders.empty())
    {
        Remove(m_codesOnAir, sender.frame.code);
    }
    sender.sending = false;
}

void
RadioChannel::Finish(Transceiver* sender)
{
    if (!sender->sending)
    {
        return; // its battery ended the frame
    }
    TakeOffAir(*sender);

    // Every receiver is set free before any hears the frame, since hearing it may start another.
    std::vector<Transceiver*>& receivers = sender->receivers;
    std::size_t intact = 0;
    for (Transceiver* receiver : receivers)
    {
        if (receiver->heard == sender)
        {
            receiver->heard = nullptr;
            receiver->meter.Complete();
            NoteMiss(*sender,
                     *receiver,
                     receiver->dead ? LossCause::NodeDied : LossCause::Collision);
            if (!receiver->dead && !receiver->garbled && !sender->frame.noise)
            {
                receivers[intact++] = receiver;
            }
        }
    }
    const Frame& frame = sender->frame;
    bool arrived = frame.destination == BROADCAST;
    for (std::size_t i = 0; i < intact; ++i)
    {
        Transceiver& receiver = *receivers[i];
        if (frame.destination == BROADCAST || frame.destination == receiver.address)
        {
            arrived = receiver.device->Receive(frame, receiver.signalW) || arrived;
            NoteMiss(*sender, receiver, LossCause::ChannelError);
        }
    }
    sender->meter.Complete();
    sender->device->OnTransmissionEnd(arrived ? std::nullopt : std::optional(sender->miss));
}

void
RadioChannel::Kill(Transceiver& radio)
{
    radio.dead = true;
    Tune(radio, std::nullopt);
    if (radio.sending)
    {
        TakeOffAir(radio);
        for (Transceiver* receiver : radio.receivers)
        {
            if (receiver->heard == &radio)
            {
                LetGo(*receiver, LossCause::NodeDied);
            }
        }
        radio.device->OnTransmissionEnd(LossCause::NodeDied);
    }
}

} // namespace ns3::wsn
