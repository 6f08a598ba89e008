// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-radio-channel.h"

#include "model/radio/decibels.h"
#include "model/radio/interference.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-radio-net-device.h"

#include "ns3/boolean.h"
#include "ns3/constant-position-mobility-model.h"
#include "ns3/double.h"
#include "ns3/pointer.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace ns3::wsn
{
namespace
{

/// The sensitivity for which the first-order model's amplifier energies hold, as in the MIT code.
constexpr double REFERENCE_SENSITIVITY_DBM = -52.2;
const double REFERENCE_SENSITIVITY_W = DbmToW(REFERENCE_SENSITIVITY_DBM);

void
NoteMiss(Transceiver& sender, const Transceiver& receiver, LossCause cause)
{
    if (sender.frame.destination == receiver.address)
    {
        sender.miss = cause;
    }
}

constexpr std::size_t RADIOS_IN_CACHE = 500;

/// One pass for each link of the chain to their batteries, so that the waits for memory overlap.
[[gnu::always_inline]] inline void
PrefetchListeners(const std::vector<Transceiver*>& radios)
{
    for (const Transceiver* radio : radios)
    {
        radio->Prefetch();
    }
    for (const Transceiver* radio : radios)
    {
        const char* end = reinterpret_cast<const char*>(&radio->meter.Model() + 1);
        __builtin_prefetch(end - 1);
        __builtin_prefetch(end - 1 - 64);
    }
    for (const Transceiver* radio : radios)
    {
        radio->meter.Model().PrefetchBattery();
    }
}

/// Names what the end of a frame will touch. A member sends to one head for a whole round.
void
Foresee(Transceiver& sender, const Transceiver* destination)
{
    if (destination != nullptr && std::exchange(sender.foreseen, destination) != destination)
    {
        WorkingSet& objects = sender.finish->objects = {};
        sender.device->AddTo(objects);
        objects.Add(sender.receivers.data());
        destination->device->AddTo(objects);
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

template <double PhySettings::*Ratio>
void
RadioChannel::SetDb(double db)
{
    this->*Ratio = DbToRatio(db);
}

template <double PhySettings::*Ratio>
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
                          MakeDoubleAccessor(Own(&Self::bitRateBps)),
                          MakeDoubleChecker<double>(100, 1e9))
            .AddAttribute("SpreadingFactor",
                          "Chips a bit. It multiplies airtime and the electronics' energy.",
                          UintegerValue(8),
                          MakeUintegerAccessor(Own(&Self::spreadingFactor)),
                          MakeUintegerChecker<uint32_t>(1, 1024))
            .AddAttribute("MaxCodes",
                          "A receiver that more codes than this reach at once loses its frame.",
                          UintegerValue(8),
                          MakeUintegerAccessor(Own(&Self::maxCodes)),
                          MakeUintegerChecker<uint32_t>(1, 256))
            .AddAttribute("RangeM",
                          "The farthest that a sensor can reach. 0: no limit; with routing, half "
                          "as much again as it takes to connect the field.",
                          DoubleValue(0),
                          MakeDoubleAccessor(Own(&Self::rangeM)),
                          MakeDoubleChecker<double>(0, 1e7))
            .AddAttribute("SensitivityDbm",
                          "The weakest frame that a radio can receive. With 3 dB less, half the "
                          "power reaches as far.",
                          DoubleValue(REFERENCE_SENSITIVITY_DBM),
                          MakeDoubleAccessor(&Self::SetSensitivityDbm, &Self::GetSensitivityDbm),
                          MakeDoubleChecker<double>(-200, 30))
            .AddAttribute("CarrierSenseDb",
                          "How far below the sensitivity a carrier is still sensed.",
                          DoubleValue(7.8),
                          MakeDoubleAccessor(&Self::SetDb<&Self::carrierSenseRatio>,
                                             &Self::GetDb<&Self::carrierSenseRatio>),
                          MakeDoubleChecker<double>(0, 100))
            .AddAttribute("CarrierSenseDelay",
                          "How long a carrier is on the air before others can sense it.",
                          TimeValue(MicroSeconds(1)),
                          MakeTimeAccessor(Own(&Self::carrierSenseDelay)),
                          MakeTimeChecker(Seconds(0), Seconds(1)))
            .AddAttribute("CaptureDb",
                          "How far above all others on its code a frame must stay to survive.",
                          DoubleValue(10),
                          MakeDoubleAccessor(&Self::SetDb<&Self::captureRatio>,
                                             &Self::GetDb<&Self::captureRatio>),
                          MakeDoubleChecker<double>(0, 100))
            .AddAttribute("PowerMarginDb",
                          "Power that senders add, and pay for, above what a link needs.",
                          DoubleValue(2),
                          MakeDoubleAccessor(&Self::SetDb<&Self::powerMarginRatio>,
                                             &Self::GetDb<&Self::powerMarginRatio>),
                          MakeDoubleChecker<double>(0, 100))
            .AddAttribute("OverhearCodes",
                          "Whether a radio that is awake pays its electronics while any frame "
                          "reaches it, on whichever code, as in WSN-DS.",
                          BooleanValue(false),
                          MakeBooleanAccessor(Own(&Self::overhearCodes)),
                          MakeBooleanChecker())
            .AddAttribute("PropagationLossModel",
                          "Any ns-3 loss model. Without one, the loss follows the amplifier's law "
                          "of the first-order model.",
                          PointerValue(),
                          MakePointerAccessor(Own(&Self::loss)),
                          MakePointerChecker<PropagationLossModel>())
            .AddAttribute("ShadowingModel",
                          "A loss model whose gain is added to that of distance.",
                          PointerValue(),
                          MakePointerAccessor(Own(&Self::shadowing)),
                          MakePointerChecker<PropagationLossModel>());
    return tid;
}

RadioChannel::RadioChannel()
    : m_ticksPerSecond(Seconds(1).GetTimeStep()),
      m_air(std::make_unique<Interference>(GetPhy()))
{
}

RadioChannel::~RadioChannel() = default;

void
RadioChannel::DoDispose()
{
    loss = nullptr;
    shadowing = nullptr;
    m_air->ForgetPlaces();
    m_radios.clear();
    m_stations.clear();
    m_devices.clear();
    Channel::DoDispose();
}

void
RadioChannel::SetSensitivityDbm(double dbm)
{
    sensitivityW = DbmToW(dbm);
}

double
RadioChannel::GetSensitivityDbm() const
{
    return WToDbm(sensitivityW);
}

const PhySettings&
RadioChannel::GetPhy() const
{
    return *this;
}

Time
RadioChannel::GetBusyTime(const Transceiver& radio, uint8_t code) const
{
    return m_air->GetBusyTime(radio, code);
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
    return std::llround(8.0 * bytes * spreadingFactor * m_ticksPerSecond / bitRateBps);
}

Time
RadioChannel::GetAirtime(uint32_t bytes) const
{
    return TimeStep(GetAirtimeTicks(bytes));
}

int64_t
RadioChannel::AssignStreams(int64_t stream)
{
    m_air->ForgetPlaces();
    const int64_t used = loss ? loss->AssignStreams(stream) : 0;
    return used + (shadowing ? shadowing->AssignStreams(stream + used) : 0);
}

double
RadioChannel::GetDistanceM(RadioAddress a, RadioAddress b) const
{
    return std::sqrt(
        DistanceSquaredM2(m_radios.at(a)->GetPosition(), m_radios.at(b)->GetPosition()));
}

double
PhySettings::GetAmplifierJPerBit(const FirstOrderEnergyModel& energy, double rangeSquaredM2) const
{
    return energy.GetAmplifierJPerBit(std::max(rangeSquaredM2, LEAST_DISTANCE_SQUARED_M2)) *
           powerMarginRatio;
}

double
PhySettings::GetCostJ(const FirstOrderEnergyModel& energy,
                      double bytes,
                      double amplifierJPerBit) const
{
    return 8 * bytes *
           (energy.GetElectronicsJPerBit() * spreadingFactor + amplifierJPerBit * GetOutputRatio());
}

double
PhySettings::GetOutputRatio() const
{
    return loss ? 1 : sensitivityW / REFERENCE_SENSITIVITY_W;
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
    radio.finish = Create<PrefetchedEvent>([this, &radio] { Finish(&radio); });
    if (DynamicCast<ConstantPositionMobilityModel>(radio.mobility))
    {
        radio.fixedPosition = radio.mobility->GetPosition();
        radio.mobility->TraceConnectWithoutContext("CourseChange",
                                                   MakeBoundCallback(&OnMove, &radio, this));
    }
    if (m_used || !radio.fixedPosition) // m_places lacks a radio that comes late
    {
        NoteMovement();
    }
}

void
RadioChannel::ReceiveOnAllCodes(Transceiver& radio)
{
    radio.receivesAllCodes = true;
    m_stations.push_back(&radio);
}

void
RadioChannel::OnMove(Transceiver* radio,
                     RadioChannel* channel,
                     Ptr<const MobilityModel> /*mobility*/)
{
    radio->fixedPosition.reset();
    channel->NoteMovement();
}

void
RadioChannel::NoteMovement()
{
    m_anyMoves = true;
    m_air->ForgetPlaces();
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
        std::vector<Listener>& listeners = m_listeners[*radio.listeningCode];
        listeners.back().radio->listenerIndex = radio.listenerIndex;
        listeners[radio.listenerIndex] = listeners.back();
        listeners.pop_back();
        radio.listeningCode.reset();
        LetGo(radio, radio.dead ? LossCause::NodeDied : LossCause::NotListening);
    }
    if (code && !radio.dead)
    {
        radio.listeningCode = code;
        radio.listenerIndex = m_listeners[*code].size();
        m_listeners[*code].push_back({&radio, radio.GetPosition()});
        m_highestCode = std::max(m_highestCode, *code);
    }
}

void
RadioChannel::Survey()
{
    for (const Transceiver* radio : m_radios)
    {
        m_places.push_back(radio->GetPosition());
    }
    m_air->Survey(m_places);
    if (m_anyMoves)
    {
        m_air->ForgetPlaces();
    }
}

void
RadioChannel::Start(Transceiver& sender)
{
    if (!std::exchange(m_used, true))
    {
        Survey();
    }
    const Frame& frame = sender.frame;
    Transceiver* destination =
        frame.destination == BROADCAST ? nullptr : m_radios.at(frame.destination);
    Burst& burst = sender.burst;
    burst.start = Simulator::Now().GetTimeStep();
    LetGo(sender, LossCause::ReceiverBusy);
    if (sender.dead)
    {
        burst.amplifierJPerBit = 0;
        Conclude(sender, 0, LossCause::NodeDied);
        return;
    }
    sender.sending = true;
    sender.miss =
        destination != nullptr && destination->dead ? LossCause::NodeDied : LossCause::NotListening;
    sender.receivers.clear();
    const bool besideOwnCode = destination != nullptr && destination->receivesAllCodes &&
                               destination->listeningCode.value_or(frame.code) != frame.code;
    sender.demodulator = besideOwnCode ? destination : nullptr;

    const FirstOrderEnergyModel& energy = sender.meter.Model();
    burst.sender = &sender;
    burst.source = sender.address;
    burst.code = frame.code;
    burst.noise = frame.noise;
    burst.origin = sender.GetPosition();
    Aim(sender, destination);

    // The frame leaves the air one tick early, so that it cannot collide with the next slot's.
    const uint32_t bytes = frame.packet->GetSize();
    const int64_t duration = std::max<int64_t>(1, GetAirtimeTicks(bytes) - 1);
    burst.end = burst.start + duration;
    sender.meter.Begin(frame.free ? 0 : GetCostJ(energy, bytes, burst.amplifierJPerBit),
                       burst.start,
                       duration);
    Simulator::ScheduleWithContext(Simulator::GetContext(),
                                   TimeStep(duration),
                                   GetPointer(sender.finish));

    m_air->Add(burst);
    OfferToListeners(sender);
    Foresee(sender, destination);
    if (frame.noise)
    {
        WarnStations(burst);
    }
    if (overhearCodes && !frame.free)
    {
        ChargeListeners(burst);
    }
}

void
RadioChannel::WarnStations(const Burst& noise) const
{
    for (const Transceiver* station : m_stations)
    {
        const double ratio = m_air->GetPowerW(noise, *station) / sensitivityW;
        if (ratio * carrierSenseRatio >= 1)
        {
            station->device->AnnounceNoise(noise.code, ratio / spreadingFactor * captureRatio);
        }
    }
}

void
RadioChannel::Aim(Transceiver& sender, const Transceiver* destination) const
{
    const Frame& frame = sender.frame;
    const FirstOrderEnergyModel& energy = sender.meter.Model();
    Burst& burst = sender.burst;
    double spanSquaredM2 = destination != nullptr && frame.rangeM == 0
                               ? SpanSquaredM2(burst.origin, destination->GetPosition())
                               : frame.rangeM * frame.rangeM;
    if (rangeM > 0 && !sender.receivesAllCodes) // a base station is no sensor
    {
        spanSquaredM2 = std::min(spanSquaredM2, rangeM * rangeM);
    }
    burst.amplifierJPerBit = GetAmplifierJPerBit(energy, spanSquaredM2) * frame.gain;

    constexpr double ROUNDING = 1 + 1e-9;
    constexpr double DISTURBED_RANGES = 4; // where it is weaker than can be sensed or drown another
    if (rangeM > 0 && frame.gain <= 1)
    {
        burst.reachSquaredM2 = DISTURBED_RANGES * DISTURBED_RANGES * rangeM * rangeM;
    }
    else
    {
        burst.reachSquaredM2 = rangeM == 0 && m_air->Log().IsDivided()
                                   ? energy.GetReachSquaredM2(burst.amplifierJPerBit) * ROUNDING
                                   : std::numeric_limits<double>::infinity();
    }
}

bool
RadioChannel::FallsShort(const Transceiver& sender,
                         const Transceiver& receiver,
                         double powerW) const
{
    return powerW < sensitivityW ||
           (rangeM > 0 && sender.frame.gain <= 1 &&
            DistanceSquaredM2(sender.burst.origin, receiver.GetPosition()) > rangeM * rangeM);
}

const std::vector<Transceiver*>&
RadioChannel::FindInRange(Transceiver& radio) const
{
    if (!radio.inRange)
    {
        radio.inRange.emplace();
        for (std::size_t other = 0; other < m_places.size(); ++other)
        {
            if (other != radio.address &&
                DistanceSquaredM2(m_places[radio.address], m_places[other]) <= rangeM * rangeM)
            {
                radio.inRange->push_back(m_radios[other]);
            }
        }
    }
    return *radio.inRange;
}

void
RadioChannel::ChargeListeners(const Burst& burst)
{
    for (int code = 0; code <= m_highestCode; ++code)
    {
        // Backwards, since a radio that dies of the charge gives its place to the last.
        for (std::size_t i = m_listeners[code].size(); i-- > 0;)
        {
            Transceiver& radio = *m_listeners[code][i].radio;
            const int64_t from =
                std::max({burst.start, radio.paidUntil, radio.sending ? radio.burst.end : 0});
            if (from < burst.end && m_air->GetPowerW(burst, radio, sensitivityW) >= sensitivityW)
            {
                radio.paidUntil = burst.end;
                const double chips = (burst.end - from) / m_ticksPerSecond * bitRateBps;
                radio.meter.SpendAtOnce(chips * radio.meter.Model().GetElectronicsJPerBit());
            }
        }
    }
}

void
RadioChannel::OfferToListeners(Transceiver& sender)
{
    const Frame& frame = sender.frame;
    if (rangeM > 0 && frame.gain <= 1 && !m_anyMoves)
    {
        // A destination that is not among them is out of range.
        if (frame.destination != BROADCAST && m_radios[frame.destination]->listeningCode)
        {
            sender.miss = GetDistanceM(sender.address, frame.destination) > rangeM
                              ? LossCause::OutOfRange
                              : sender.miss;
        }
        const std::vector<Transceiver*>& inRange = FindInRange(sender);
        if (m_radios.size() > RADIOS_IN_CACHE)
        {
            PrefetchListeners(inRange);
        }
        for (Transceiver* radio : inRange)
        {
            if (radio->listeningCode == frame.code)
            {
                Offer(sender, *radio);
            }
        }
        return;
    }
    const double reachSquaredM2 =
        m_anyMoves ? std::numeric_limits<double>::infinity() : sender.burst.reachSquaredM2;
    const Transceiver* destination =
        frame.destination == BROADCAST ? nullptr : m_radios[frame.destination];
    const Vector origin = sender.burst.origin;
    for (const Listener& listener : m_listeners[frame.code])
    {
        if (listener.radio == destination ||
            DistanceSquaredM2(origin, listener.position) <= reachSquaredM2)
        {
            Offer(sender, *listener.radio);
        }
    }
}

void
RadioChannel::Offer(Transceiver& sender, Transceiver& listener)
{
    if (listener.sending || listener.heard != nullptr)
    {
        NoteMiss(sender,
                 listener,
                 listener.sending ? LossCause::ReceiverBusy : LossCause::Collision);
        return;
    }
    const Burst& burst = sender.burst;
    const double powerW = m_air->GetPowerW(burst, listener, sensitivityW);
    if (FallsShort(sender, listener, powerW))
    {
        NoteMiss(sender, listener, LossCause::OutOfRange);
        return;
    }
    listener.heard = &sender;
    listener.signalW = powerW;
    sender.receivers.push_back(&listener);
    const double chips = sender.frame.free || overhearCodes
                             ? 0
                             : 8.0 * sender.frame.packet->GetSize() * spreadingFactor;
    listener.meter.Begin(chips * listener.meter.Model().GetElectronicsJPerBit(),
                         burst.start,
                         burst.end - burst.start);
}

void
RadioChannel::TakeOffAir(Transceiver& sender)
{
    m_air->Remove(sender.burst);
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
    const Frame& frame = sender->frame;
    std::vector<Transceiver*>& receivers = sender->receivers;
    std::size_t intact = 0;
    for (Transceiver* receiver : receivers)
    {
        if (receiver->heard != sender)
        {
            continue;
        }
        receiver->heard = nullptr;
        receiver->meter.Complete();
        NoteMiss(*sender, *receiver, receiver->dead ? LossCause::NodeDied : LossCause::Collision);
        const bool wanted = frame.destination == BROADCAST ||
                            frame.destination == receiver->address || receiver->overhears;
        if ((!wanted && !receiver->promiscuous) || receiver->dead || frame.noise ||
            m_air->Garbles(sender->burst, *receiver, receiver->signalW))
        {
            continue;
        }
        if (wanted)
        {
            receivers[intact++] = receiver;
        }
        else
        {
            receiver->device->Overhear(frame); // past the error model, whose draws it would shift
        }
    }
    uint32_t arrivals =
        sender->demodulator != nullptr && Demodulate(*sender, *sender->demodulator) ? 1 : 0;
    for (std::size_t i = 0; i < intact; ++i)
    {
        Transceiver& receiver = *receivers[i];
        arrivals += receiver.device->Receive(frame, receiver.signalW) ? 1 : 0;
        NoteMiss(*sender, receiver, LossCause::ChannelError);
    }
    sender->meter.Complete();
    const bool done = arrivals > 0 || frame.destination == BROADCAST;
    Conclude(*sender, arrivals, done ? std::nullopt : std::optional(sender->miss));
}

bool
RadioChannel::Demodulate(Transceiver& sender, Transceiver& receiver)
{
    const Burst& burst = sender.burst;
    const double powerW = m_air->GetPowerW(burst, receiver);
    if (receiver.burst.Overlaps(burst))
    {
        sender.miss = LossCause::ReceiverBusy;
    }
    else if (FallsShort(sender, receiver, powerW))
    {
        sender.miss = LossCause::OutOfRange;
    }
    else if (m_air->Garbles(burst, receiver, powerW))
    {
        sender.miss = LossCause::Collision;
    }
    else
    {
        sender.miss = LossCause::ChannelError;
        return receiver.device->Receive(sender.frame, powerW);
    }
    return false;
}

void
RadioChannel::Conclude(Transceiver& sender,
                       uint32_t receivers,
                       std::optional<LossCause> cause) const
{
    const Burst& burst = sender.burst;
    if ((cause == LossCause::Collision || cause == LossCause::OutOfRange) && !sender.frame.contend)
    {
        const Transceiver& receiver = *m_radios[sender.frame.destination];
        if (receiver.receivesAllCodes &&
            m_air->GetPowerW(burst, receiver) * carrierSenseRatio >= sensitivityW)
        {
            receiver.device->AnnounceGarbled(sender.address);
        }
    }
    const double powerW = burst.amplifierJPerBit * bitRateBps * GetOutputRatio();
    sender.device->OnTransmissionEnd({TimeStep(burst.start), powerW, receivers, cause});
}

void
RadioChannel::Kill(Transceiver& radio)
{
    radio.dead = true;
    Tune(radio, std::nullopt);
    if (radio.sending)
    {
        TakeOffAir(radio);
        m_air->Log().CutShort(radio.burst, Simulator::Now().GetTimeStep());
        for (Transceiver* receiver : radio.receivers)
        {
            if (receiver->heard == &radio)
            {
                LetGo(*receiver, LossCause::NodeDied);
            }
        }
        Conclude(radio, 0, LossCause::NodeDied);
    }
}

} // namespace ns3::wsn
