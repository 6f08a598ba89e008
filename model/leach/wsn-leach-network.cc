// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-leach-network.h"

#include "ns3/wsn-compat.h"
#include "ns3/wsn-leach-base-station.h"
#include "ns3/wsn-leach-sensor.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <cmath>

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
                          "Adverts, joins and schedules. 0: 1.013 s for each 100 sensors that "
                          "share the air, at least that, and at most half a round.",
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
                          "Spreading codes that the clusters take, for each base station, as far "
                          "as the radio has them.",
                          UintegerValue(15),
                          MakeUintegerAccessor(&Self::m_clusterCodes),
                          MakeUintegerChecker<uint32_t>(1, 255))
            .AddAttribute("DataBytes",
                          "The payload of a data packet, fused or not. 0: 500, or what the radio "
                          "carries if that is less.",
                          UintegerValue(0),
                          MakeUintegerAccessor(&Self::m_dataBytes),
                          MakeUintegerChecker<uint32_t>(0, 60000))
            .AddAttribute("HeaderBytes",
                          "The header of every packet, and the whole of an advert or a join.",
                          UintegerValue(25),
                          MakeUintegerAccessor(&Self::m_headerBytes),
                          MakeUintegerChecker<uint32_t>(LeachHeader::FIELD_BYTES, 1000))
            .AddAttribute("ControlRangeM",
                          "The reach of adverts, joins and schedules. 0: the diagonal of the "
                          "field; with several base stations, as far as eight heads on average.",
                          DoubleValue(0),
                          MakeDoubleAccessor(&Self::m_controlRangeM),
                          MakeDoubleChecker<double>(0, 1e7))
            .AddAttribute("FreeControl",
                          "Whether all but data costs no energy, as in the first paper on LEACH.",
                          BooleanValue(false),
                          MakeBooleanAccessor(&Self::m_freeControl),
                          MakeBooleanChecker())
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
    m_stations.clear();
    m_election = nullptr;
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
LeachNetwork::EnableReports()
{
    m_reports = true;
    Validate();
}

bool
LeachNetwork::HasReports() const
{
    return m_reports;
}

void
LeachNetwork::Start()
{
    Validate();
    if (m_controlRangeM == 0)
    {
        // A hair more, so that rounding cannot part two sensors in opposite corners.
        m_controlRangeM = std::sqrt(DistanceSquaredM2({}, MeasureFieldM())) * (1 + 1e-12);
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
        AssignStations();
        NS_LOG_INFO("round " << m_round << " starts with " << GetAlive() << " sensors alive");
        m_roundStartTrace(m_round);
    }
    else if (phase == Phase::Adverts)
    {
        HoldElection();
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
LeachNetwork::HoldElection()
{
    Ballot ballot{m_round, m_headFraction, static_cast<uint32_t>(m_sensors.size()), 0, {}};
    for (const Ptr<LeachSensor>& sensor : m_sensors)
    {
        const Radio& radio = sensor->GetRadio();
        const double initialJ = radio.GetEnergySpentJ() + radio.GetEnergyLeftJ();
        ballot.meanInitialJ += initialJ / m_sensors.size();
        if (sensor->TakesPart())
        {
            // One draw a round, needed or not, keeps a run's elections in step with its clean
            // twin's.
            ballot.nominees.push_back({sensor->GetId(),
                                       sensor->DrawLot(),
                                       sensor->GetPositionM(),
                                       initialJ,
                                       radio.GetEnergyLeftJ(),
                                       GetSink().IsListed(radio.GetRadioAddress())});
        }
    }
    m_election->Elect(ballot);
    for (const Nominee& nominee : ballot.nominees)
    {
        m_sensors[nominee.sensor]->m_elected = nominee.elected;
    }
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

const std::vector<Station>&
LeachNetwork::GetStations() const
{
    return m_stations;
}

std::vector<Radio*>
LeachNetwork::GetRadios() const
{
    std::vector<Radio*> radios;
    radios.reserve(m_sensors.size() + m_stations.size());
    for (const Ptr<LeachSensor>& sensor : m_sensors)
    {
        radios.push_back(&sensor->GetRadio());
    }
    for (const Station& station : m_stations)
    {
        radios.push_back(station.radio);
    }
    return radios;
}

Ptr<Election>
LeachNetwork::GetElection() const
{
    return m_election;
}

LeachBaseStation&
LeachNetwork::GetSink() const
{
    return *m_stations.front().application;
}

uint32_t
LeachNetwork::GetCycleRounds() const
{
    return m_election->GetCycleRounds(m_headFraction);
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

Time
LeachNetwork::GetPhaseEnd() const
{
    return m_phaseEnd;
}

} // namespace ns3::wsn
