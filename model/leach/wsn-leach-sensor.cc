// SPDX-License-Identifier: GPL-2.0-or-later

// A sensor's life, and what it counts.

#include "ns3/wsn-leach-sensor.h"

#include "model/leach/timetable.h"
#include "model/radio/decibels.h"

#include "ns3/wsn-leach-base-station.h"

#include "ns3/mobility-model.h"
#include "ns3/node.h"
#include "ns3/pointer.h"
#include "ns3/random-variable-stream.h"
#include "ns3/simulator.h"

#include <utility>

namespace ns3::wsn
{
namespace
{

Conduct g_honestConduct;

} // namespace

double
RoundCounters::AdvertPowerDbm() const
{
    return advertPowerW > 0 ? WToDbm(advertPowerW) : 0;
}

double
RoundCounters::MeanMemberDistanceM() const
{
    return sumMemberDistanceM / std::max(1U, joinsReceived);
}

NS_OBJECT_ENSURE_REGISTERED(LeachSensor);

TypeId
LeachSensor::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::LeachSensor")
            .SetParent<Application>()
            .SetGroupName("WsnIds")
            .AddConstructor<LeachSensor>()
            .AddTraceSource("Elected",
                            "The sensor is head this round.",
                            MakeTraceSourceAccessor(&LeachSensor::m_electedTrace),
                            "ns3::wsn::LeachSensor::ElectedTracedCallback")
            .AddTraceSource("Joined",
                            "A head has given the sensor a slot.",
                            MakeTraceSourceAccessor(&LeachSensor::m_joinedTrace),
                            "ns3::wsn::LeachSensor::JoinedTracedCallback");
    return tid;
}

LeachSensor::LeachSensor()
    : m_conduct(&g_honestConduct),
      m_electionRandom(CreateObject<UniformRandomVariable>()),
      m_timingRandom(CreateObject<UniformRandomVariable>())
{
}

LeachSensor::~LeachSensor() = default;

void
LeachSensor::DoDispose()
{
    m_network = nullptr;
    m_mobility = nullptr;
    m_veto.Nullify();
    Application::DoDispose();
}

void
LeachSensor::SetRadio(Radio* radio)
{
    m_radio = radio;
    m_radio->SetUser(this, LEACH_PROTOCOL);
    m_radio->Sleep();
}

void
LeachSensor::SetConduct(Conduct* conduct)
{
    m_conduct = conduct != nullptr ? conduct : &g_honestConduct;
}

void
LeachSensor::SetVeto(Callback<bool, uint32_t> veto)
{
    m_veto = veto;
}

void
LeachSensor::MarkCompromised()
{
    m_compromised = true;
}

int64_t
LeachSensor::FixStreams(int64_t stream)
{
    m_electionRandom->SetStream(stream);
    m_timingRandom->SetStream(stream + 1);
    return 2;
}

void
LeachSensor::Enrol(Ptr<LeachNetwork> network, uint32_t id)
{
    m_network = network;
    m_id = id;
    m_nodeId = GetNode()->GetId();
    m_workingSet.Add(this);
    m_radio->AddTo(m_workingSet);
    m_mobility = GetNode()->GetObject<MobilityModel>();
}

void
LeachSensor::StartApplication()
{
    m_alive = true;
    m_born = Simulator::Now();
}

void
LeachSensor::StopApplication()
{
    if (!m_alive)
    {
        return;
    }
    Readings held = TakeReadings();
    held += std::exchange(m_fused, {});
    m_network->NotifyLoss(held, LossCause::NodeDied);
    m_alive = false;
    m_died = Simulator::Now();
    m_radio->DropQueued();
    m_radio->Sleep();
    m_network->NotifyDeath(m_id);
}

void
LeachSensor::OnBatteryEmpty()
{
    StopApplication();
}

bool
LeachSensor::TakesPart() const
{
    return m_alive && m_counters.round == m_network->m_round;
}

void
LeachSensor::Enter(Phase phase, Phase before)
{
    const bool reports = m_network->reports;
    if (m_alive && (phase != Phase::Reports || reports || m_network->reportTimeReserved))
    {
        m_radio->DropQueued(); // a head's last packet may run over into a report phase that is idle
    }
    if (phase == Phase::Beacons ? !m_alive : !TakesPart())
    {
        return;
    }
    const double spentJ = m_radio->GetEnergySpentJ();
    if (reports && (before == Phase::Blacklist || before == Phase::Reports))
    {
        m_defenceEnergyJ += spentJ - m_spentAtPhaseStartJ;
    }
    m_spentAtPhaseStartJ = spentJ;

    switch (phase)
    {
    case Phase::Beacons:
        StartRound();
        FindStation();
        break;
    case Phase::Blacklist:
    case Phase::Appointments:
        phase == Phase::Appointments || m_network->GetSink().HasBlacklist()
            ? m_radio->Listen(m_network->GetSitePlan().GetStationCode(m_station))
            : m_radio->Sleep();
        break;
    case Phase::Adverts:
        TakeRole();
        break;
    case Phase::Joins:
        if (!m_counters.isHead)
        {
            m_radio->Sleep();
            After(Jitter(m_network->m_timetable->GetDuration(phase)), &LeachSensor::Join);
        }
        break;
    case Phase::Schedules:
        if (!m_members.empty())
        {
            After(Jitter(m_network->m_timetable->GetDuration(phase) / 2),
                  &LeachSensor::SendSchedule);
        }
        m_chosenHead ? m_radio->Listen(COMMON_CODE) : m_radio->Sleep();
        break;
    case Phase::Steady:
        StartSteadyState();
        break;
    case Phase::Reports:
        m_radio->Sleep();
        if (reports)
        {
            After(m_network->m_timetable->GetReportTime(m_id), &LeachSensor::SendReport);
        }
        break;
    case Phase::Between:
        m_network->NotifyLoss(std::exchange(m_fused, {}), LossCause::Unfused);
        m_fusedPackets = 0;
        break;
    }
}

void
LeachSensor::StartRound()
{
    m_counters = {};
    m_counters.round = m_network->m_round;
    m_counters.energySpentBeforeJ = m_radio->GetEnergySpentJ();
    m_chosenHead.reset();
    m_headDistanceM = m_sumMemberDistanceM = m_maxMemberDistanceM = 0;
    m_members.clear();
    m_heard.clear();
    m_blacklistParts.clear();
}

Frame
LeachSensor::MakeFrame(LeachHeader& header, RadioAddress destination, const Header* body) const
{
    header.sender = m_radio->GetRadioAddress();
    header.round = m_counters.round;
    Frame frame;
    frame.packet = m_network->MakePacket(header, body);
    frame.protocol = LEACH_PROTOCOL;
    frame.destination = destination;
    if (m_network->powerControl == MEASURED_POWER)
    {
        frame.rangeM = destination == m_chosenHead ? m_headDistanceM : GetStationDistanceM();
    }
    frame.free = m_network->freeControl && header.type != LeachHeader::Type::Data;
    return frame;
}

void
LeachSensor::OnSent(const Frame& frame)
{
    ++m_network->m_framesSent;
    switch (LeachHeader::PeekType(*frame.packet))
    {
    case LeachHeader::Type::Advert:
        ++m_counters.advertsSent;
        m_codeChoice.NoteOwnAdvert();
        break;
    case LeachHeader::Type::Join:
        ++m_counters.joinsSent;
        break;
    case LeachHeader::Type::Schedule:
        ++m_counters.schedulesSent;
        break;
    case LeachHeader::Type::Data:
        m_counters.dataSent += m_counters.isHead ? 0 : 1;
        if (!m_counters.head)
        {
            ++m_counters.dataSentToBaseStation;
            m_counters.distToBaseStationM = m_radio->GetDistanceM(frame.destination);
        }
        break;
    default:
        break;
    }
}

void
LeachSensor::OnReceived(const Frame& frame, double powerW)
{
    using Type = LeachHeader::Type;
    LeachHeader header;
    frame.packet->PeekHeader(header);
    const Phase phase = m_network->m_phase;
    if (header.type == Type::Data)
    {
        HearData(frame);
    }
    else if (header.type == Type::Advert && phase == Phase::Adverts)
    {
        HearAdvert(header, frame, powerW);
    }
    else if (header.type == Type::Join && phase == Phase::Joins)
    {
        HearJoin(frame, powerW);
    }
    else if (header.type == Type::Schedule && phase == Phase::Schedules)
    {
        HearSchedule(header, frame, powerW);
    }
    else if (header.type == Type::Blacklist && phase == Phase::Blacklist)
    {
        HearBlacklist(header);
    }
    else if (header.type == Type::Beacon && phase == Phase::Beacons)
    {
        HearBeacon(frame, powerW);
    }
    else if (header.type == Type::Appointments && phase == Phase::Appointments)
    {
        HearAppointments(header);
    }
}

void
LeachSensor::OnLost(const Frame& frame, LossCause cause)
{
    m_network->NotifyLoss(frame.readings, cause);
}

void
LeachSensor::After(Time delay, void (LeachSensor::*step)())
{
    Simulator::ScheduleWithContext(m_nodeId, delay, step, this);
}

Time
LeachSensor::Jitter(Time span)
{
    constexpr double USED_SHARE = 0.8; // the rest is left for back-offs and airtime
    return TimeStep(
        static_cast<uint64_t>(m_timingRandom->GetValue() * USED_SHARE * span.GetTimeStep()));
}

uint32_t
LeachSensor::GetId() const
{
    return m_id;
}

Radio&
LeachSensor::GetRadio() const
{
    return *m_radio;
}

Vector
LeachSensor::GetPositionM() const
{
    return m_mobility->GetPosition();
}

uint32_t
LeachSensor::GetStation() const
{
    return m_station;
}

RadioAddress
LeachSensor::GetBaseStation() const
{
    return m_network->m_stations[m_station].radio->GetRadioAddress();
}

double
LeachSensor::GetStationDistanceM() const
{
    return m_network->powerControl == DISTANCE_POWER
               ? m_radio->GetDistanceM(GetBaseStation())
               : m_stationDistanceM.value_or(m_network->GetSitePlan().cells[m_station].rangeM);
}

Ptr<LeachNetwork>
LeachSensor::GetNetwork() const
{
    return m_network;
}

bool
LeachSensor::IsAlive() const
{
    return m_alive;
}

bool
LeachSensor::IsCompromised() const
{
    return m_compromised;
}

double
LeachSensor::GetDefenceEnergyJ() const
{
    return m_defenceEnergyJ;
}

const RoundCounters&
LeachSensor::GetCounters() const
{
    return m_counters;
}

} // namespace ns3::wsn
