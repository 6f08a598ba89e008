// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-leach-network.h"

#include "ns3/wsn-compat.h"
#include "ns3/wsn-error.h"
#include "ns3/wsn-leach-base-station.h"
#include "ns3/wsn-leach-sensor.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/mobility-model.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace ns3::wsn
{

NS_LOG_COMPONENT_DEFINE("WsnLeachNetwork");
NS_OBJECT_ENSURE_REGISTERED(LeachNetwork);

TypeId
LeachNetwork::GetTypeId()
{
    using Self = LeachNetwork;
    constexpr const char* ROUND_CALLBACK = "ns3::wsn::LeachNetwork::RoundTracedCallback";
    static const TypeId tid =
        TypeId("ns3::wsn::LeachNetwork")
            .SetParent<Object>()
            .SetGroupName("WsnIds")
            .AddConstructor<Self>()
            .AddAttribute("Rounds",
                          "Rounds to run, unless the network dies first.",
                          UintegerValue(60),
                          MakeUintegerAccessor(&Self::m_rounds),
                          MakeUintegerChecker<uint32_t>(1, MAX_ROUNDS))
            .AddAttribute("MinAlive",
                          "The run ends after a round that leaves fewer sensors alive than this.",
                          UintegerValue(1),
                          MakeUintegerAccessor(&Self::m_minAlive),
                          MakeUintegerChecker<uint32_t>(1, 65534))
            .AddAttribute("HeadFraction",
                          "P: the share of the sensors that should be head in a round.",
                          DoubleValue(0.05),
                          MakeDoubleAccessor(&Self::m_headFraction),
                          MakeDoubleChecker<double>(1e-6, 1))
            .AddAttribute("Election",
                          "classic: all lead once in ceil(1/P) rounds. mit: as many heads are "
                          "sought however few sensors live.",
                          EnumValue(CLASSIC_ELECTION),
                          MakeEnumMemberAccessor(&Self::m_election),
                          MakeEnumChecker(CLASSIC_ELECTION, "classic", MIT_ELECTION, "mit"))
            .AddAttribute("Fusion",
                          "timer: a head sends after each frame in which it got anything. "
                          "last-member: only when its last member's packet arrives.",
                          EnumValue(TIMER_FUSION),
                          MakeEnumMemberAccessor(&Self::m_fusion),
                          MakeEnumChecker(TIMER_FUSION, "timer", LAST_MEMBER_FUSION, "last-member"))
            .AddAttribute("RoundDuration",
                          "A whole round: set-up, data and reports.",
                          TimeValue(Seconds(50)),
                          MakeTimeAccessor(&Self::m_roundDuration),
                          MakeTimeChecker(MilliSeconds(1), Seconds(3600)))
            .AddAttribute("SetupDuration",
                          "Adverts, joins and schedules. 0: 1.013 s for each 100 sensors, at least "
                          "that, and at most half a round.",
                          TimeValue(Seconds(0)),
                          MakeTimeAccessor(&Self::m_setupDuration),
                          MakeTimeChecker(Seconds(0), Seconds(3600)))
            .AddAttribute("Reports",
                          "Whether sensors report to the base station, and listen for its "
                          "blacklist. A detector that needs them turns them on.",
                          BooleanValue(false),
                          MakeBooleanAccessor(&Self::m_reports),
                          MakeBooleanChecker())
            .AddAttribute("ReportDuration",
                          "The end of a round, which is kept free of data. With reports, it grows "
                          "to give each sensor a slot.",
                          TimeValue(MilliSeconds(336)),
                          MakeTimeAccessor(&Self::m_reportDuration),
                          MakeTimeChecker(Seconds(0), Seconds(3600)))
            .AddAttribute("SensingInterval",
                          "The time between two readings of a sensor.",
                          TimeValue(MilliSeconds(100)),
                          MakeTimeAccessor(&Self::m_sensingInterval),
                          MakeTimeChecker(MicroSeconds(100), Seconds(3600)))
            .AddAttribute(
                "DirectInterval",
                "The time between two packets of a sensor that has neither head nor members.",
                TimeValue(MilliSeconds(3360)),
                MakeTimeAccessor(&Self::m_directInterval),
                MakeTimeChecker(MilliSeconds(1), Seconds(3600)))
            .AddAttribute(
                "ListenAlone",
                "Whether a sensor with neither head nor members stays awake on the common "
                "code, and so pays for all that it overhears, as in WSN-DS.",
                BooleanValue(false),
                MakeBooleanAccessor(&Self::m_listenAlone),
                MakeBooleanChecker())
            .AddAttribute("SpareSlots",
                          "Slots of a TDMA frame beyond the members', in which the head forwards.",
                          UintegerValue(5),
                          MakeUintegerAccessor(&Self::m_spareSlots),
                          MakeUintegerChecker<uint32_t>(1, 1000000))
            .AddAttribute("ClusterCodes",
                          "Spreading codes that the clusters take in turn.",
                          UintegerValue(15),
                          MakeUintegerAccessor(&Self::m_clusterCodes),
                          MakeUintegerChecker<uint32_t>(1, 255))
            .AddAttribute("DataBytes",
                          "The payload of a data packet, fused or not.",
                          UintegerValue(500),
                          MakeUintegerAccessor(&Self::m_dataBytes),
                          MakeUintegerChecker<uint32_t>(0, 60000))
            .AddAttribute("HeaderBytes",
                          "The header of every packet, and the whole of an advert or a join.",
                          UintegerValue(25),
                          MakeUintegerAccessor(&Self::m_headerBytes),
                          MakeUintegerChecker<uint32_t>(LeachHeader::FIELD_BYTES, 1000))
            .AddAttribute(
                "ControlRangeM",
                "The reach of adverts, joins and schedules. 0: the diagonal of the field.",
                DoubleValue(0),
                MakeDoubleAccessor(&Self::m_controlRangeM),
                MakeDoubleChecker<double>(0, 1e7))
            .AddTraceSource("RoundStart",
                            "A round begins; its election is next.",
                            MakeTraceSourceAccessor(&Self::m_roundStartTrace),
                            ROUND_CALLBACK)
            .AddTraceSource("ReportPhase",
                            "A round's data has ended, and its time for reports begins.",
                            MakeTraceSourceAccessor(&Self::m_reportPhaseTrace),
                            ROUND_CALLBACK)
            .AddTraceSource("RoundEnd",
                            "A round is over; the sensors' counters still hold it.",
                            MakeTraceSourceAccessor(&Self::m_roundEndTrace),
                            ROUND_CALLBACK)
            .AddTraceSource("Finished",
                            "The last round is over.",
                            MakeTraceSourceAccessor(&Self::m_finishedTrace),
                            ROUND_CALLBACK)
            .AddTraceSource("Death",
                            "A sensor's battery is empty, or its application was stopped.",
                            MakeTraceSourceAccessor(&Self::m_deathTrace),
                            "ns3::wsn::LeachNetwork::DeathTracedCallback");
    return tid;
}

LeachNetwork::LeachNetwork() = default;
LeachNetwork::~LeachNetwork() = default;

void
LeachNetwork::DoDispose()
{
    m_sensors.clear();
    m_baseStation = nullptr;
    Object::DoDispose();
}

void
LeachNetwork::AddSensor(Ptr<LeachSensor> sensor)
{
    const auto id = static_cast<uint32_t>(m_sensors.size());
    sensor->Enrol(this, id);
    m_sensors.push_back(sensor);
    const std::size_t address = sensor->GetRadio().GetRadioAddress();
    m_sensorIds.resize(std::max(m_sensorIds.size(), address + 1));
    m_sensorIds[address] = id;
}

void
LeachNetwork::SetBaseStation(LeachBaseStation* sink, Radio* radio)
{
    m_sink = sink;
    m_baseStation = radio;
}

void
LeachNetwork::EnableReports()
{
    m_reports = true;
    Validate();
}

void
LeachNetwork::ReserveReportTime()
{
    if (!m_reports)
    {
        EnableReports();
        m_reportDuration = GetPhaseDuration(Phase::Reports) + GetPhaseDuration(Phase::Blacklist);
        m_reports = false;
    }
}

bool
LeachNetwork::HasReports() const
{
    return m_reports;
}

void
LeachNetwork::Validate() const
{
    const Time leastSteady = GetSlot() * (static_cast<int64_t>(m_spareSlots) + 1);
    if (GetSteadyDuration() < leastSteady)
    {
        throw Error(fmt::format(
            "a round of {:g} s has no room for data: set-up takes {:g} s, reports {:g} "
            "s, and the shortest TDMA frame {:g} s. Make the round longer.",
            m_roundDuration.GetSeconds(),
            GetSetupDuration().GetSeconds(),
            (GetPhaseDuration(Phase::Reports) + GetPhaseDuration(Phase::Blacklist)).GetSeconds(),
            leastSteady.GetSeconds()));
    }
}

void
LeachNetwork::Start()
{
    Validate();
    if (m_controlRangeM == 0)
    {
        m_controlRangeM = MeasureDiagonalM();
    }
    // An event of its own, so that sensors that start at this same instant take part.
    Simulator::ScheduleNow(&LeachNetwork::Enter, this, Phase::Blacklist);
}

void
LeachNetwork::Stop()
{
    m_stopping = true;
}

void
LeachNetwork::Enter(Phase phase)
{
    if (phase == Phase::Between)
    {
        EndRound();
        return;
    }
    m_phase = phase;
    const Time duration = GetPhaseDuration(phase);
    m_phaseEnd = Simulator::Now() + duration;
    if (phase == Phase::Blacklist)
    {
        ++m_round;
        m_aliveAtElection = GetAlive();
        NS_LOG_INFO("round " << m_round << " starts with " << m_aliveAtElection
                             << " sensors alive");
        m_roundStartTrace(m_round);
    }
    for (const Ptr<LeachSensor>& sensor : m_sensors)
    {
        sensor->Enter(phase);
    }
    if (phase == Phase::Reports)
    {
        m_reportPhaseTrace(m_round);
    }
    Simulator::Schedule(duration,
                        &LeachNetwork::Enter,
                        this,
                        static_cast<Phase>(static_cast<int>(phase) + 1));
}

void
LeachNetwork::EndRound()
{
    m_phase = Phase::Between;
    for (const Ptr<LeachSensor>& sensor : m_sensors)
    {
        sensor->Enter(Phase::Between);
    }
    m_roundEndTrace(m_round);
    if (m_stopping || m_round >= m_rounds || GetAlive() < m_minAlive)
    {
        m_finishedTrace(m_round);
    }
    else
    {
        Enter(Phase::Blacklist);
    }
}

void
LeachNetwork::NotifyDeath(uint32_t sensor)
{
    ++m_dead;
    m_deathTrace(sensor, m_round);
}

void
LeachNetwork::NotifyLoss(const Readings& readings, LossCause cause)
{
    m_ledger.lost[static_cast<std::size_t>(cause)] += readings;
}

Time
LeachNetwork::GetSetupDuration() const
{
    if (!m_setupDuration.IsZero())
    {
        return m_setupDuration;
    }
    constexpr uint64_t MICROSECONDS_A_SENSOR = 10130; // WSN-DS: 1.013 s for 100
    const Time scaled =
        MicroSeconds(MICROSECONDS_A_SENSOR * std::max<uint64_t>(100, m_sensors.size()));
    return Min(scaled, TimeStep(m_roundDuration.GetTimeStep() / 2));
}

Time
LeachNetwork::GetSteadyDuration() const
{
    return m_roundDuration - GetPhaseDuration(Phase::Blacklist) - GetSetupDuration() -
           GetPhaseDuration(Phase::Reports);
}

Time
LeachNetwork::GetPhaseDuration(Phase phase) const
{
    const Time setup = GetSetupDuration();
    Time advertsOrSchedules = TimeStep(setup.GetTimeStep() / 4);
    switch (phase)
    {
    case Phase::Blacklist: {
        const auto longest = static_cast<uint32_t>(m_headerBytes + 2 + 2 * m_sensors.size());
        return m_reports ? m_baseStation->GetAirtime(longest) * BLACKLIST_COPIES : Time(0);
    }
    case Phase::Adverts:
    case Phase::Schedules:
        return advertsOrSchedules;
    case Phase::Joins:
        return setup - advertsOrSchedules - advertsOrSchedules;
    case Phase::Steady:
        return GetSteadyDuration();
    default:
        return m_reports ? Max(m_reportDuration, GetReportTime(m_sensors.size()))
                         : m_reportDuration;
    }
}

Time
LeachNetwork::GetSlot() const
{
    return m_baseStation->GetAirtime(m_headerBytes + m_dataBytes);
}

Time
LeachNetwork::GetReportTime(std::size_t sensor) const
{
    // The first data slot is left empty, for a head's last packet to end in.
    return GetSlot() + m_baseStation->GetAirtime(m_headerBytes + Report::MAX_BYTES) *
                           static_cast<int64_t>(sensor);
}

uint32_t
LeachNetwork::CountFrames(uint32_t members) const
{
    return static_cast<uint32_t>(
        GetSteadyDuration().GetTimeStep() /
        (GetSlot().GetTimeStep() * (static_cast<int64_t>(members) + m_spareSlots)));
}

uint32_t
LeachNetwork::CountDirectPackets() const
{
    // As in WSN-DS, where 14 intervals fit and 13 packets are sent; but never none.
    const int64_t intervals = GetSteadyDuration().GetTimeStep() / m_directInterval.GetTimeStep();
    return static_cast<uint32_t>(std::max<int64_t>(1, intervals - 1));
}

double
LeachNetwork::MeasureDiagonalM() const
{
    constexpr double FAR = std::numeric_limits<double>::infinity();
    Vector low(FAR, FAR, FAR);
    Vector high(-FAR, -FAR, -FAR);
    for (const Ptr<LeachSensor>& sensor : m_sensors)
    {
        const Vector at = sensor->GetNode()->GetObject<MobilityModel>()->GetPosition();
        low = Vector(std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z));
        high = Vector(std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z));
    }
    // A hair more, so that rounding cannot part two sensors in opposite corners.
    return std::sqrt(DistanceSquaredM2(low, high)) * (1 + 1e-12);
}

Ptr<Packet>
LeachNetwork::MakePacket(const LeachHeader& header, const Header* body) const
{
    const uint32_t payload = header.type == LeachHeader::Type::Data ? m_dataBytes : 0;
    Ptr<Packet> packet = Create<Packet>(m_headerBytes - LeachHeader::FIELD_BYTES + payload);
    if (body != nullptr)
    {
        packet->AddHeader(*body);
    }
    packet->AddHeader(header);
    return packet;
}

const std::vector<Ptr<LeachSensor>>&
LeachNetwork::GetSensors() const
{
    return m_sensors;
}

uint32_t
LeachNetwork::GetSensorId(RadioAddress address) const
{
    return m_sensorIds.at(address);
}

RadioAddress
LeachNetwork::GetBaseStation() const
{
    return m_baseStation->GetRadioAddress();
}

LeachBaseStation&
LeachNetwork::GetSink() const
{
    return *m_sink;
}

uint32_t
LeachNetwork::GetCycleRounds() const
{
    return m_election == CLASSIC_ELECTION ? ClassicCycleRounds(m_headFraction) : 0;
}

double
LeachNetwork::GetControlRangeM() const
{
    return m_controlRangeM;
}

uint32_t
LeachNetwork::GetRound() const
{
    return m_round;
}

uint32_t
LeachNetwork::GetPlannedRounds() const
{
    return m_rounds;
}

uint32_t
LeachNetwork::GetAlive() const
{
    return static_cast<uint32_t>(m_sensors.size()) - m_dead;
}

Ledger
LeachNetwork::GetLedger() const
{
    Ledger ledger = m_ledger;
    for (const Ptr<LeachSensor>& sensor : m_sensors)
    {
        ledger.sensed += sensor->GetSensed();
        ledger.pending += sensor->GetPending();
    }
    return ledger;
}

uint64_t
LeachNetwork::GetFramesSent() const
{
    return m_framesSent;
}

RoundTiming
LeachNetwork::GetTiming() const
{
    return {m_roundDuration.GetSeconds(),
            GetSteadyDuration().GetSeconds(),
            GetSlot().GetSeconds(),
            static_cast<int>(m_spareSlots),
            static_cast<int>(CountDirectPackets())};
}

Time
LeachNetwork::GetPhaseEnd() const
{
    return m_phaseEnd;
}

} // namespace ns3::wsn
