// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-leach-network.h"

#include "model/leach/timetable.h"

#include "ns3/wsn-compat.h"
#include "ns3/wsn-leach-base-station.h"
#include "ns3/wsn-leach-sensor.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/mobility-model.h"
#include "ns3/node.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <utility>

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
                          MakeUintegerAccessor(&Self::rounds),
                          MakeUintegerChecker<uint32_t>(1, MAX_ROUNDS))
            .AddAttribute("MinAlive",
                          "The run ends after a round that leaves fewer sensors alive than this.",
                          UintegerValue(1),
                          MakeUintegerAccessor(&Self::minAlive),
                          MakeUintegerChecker<uint32_t>(1, 65534))
            .AddAttribute("HeadFraction",
                          "P: the share of the sensors that should be head in a round.",
                          DoubleValue(0.05),
                          MakeDoubleAccessor(&Self::headFraction),
                          MakeDoubleChecker<double>(1e-6, 1))
            .AddAttribute("PacketsPerRound",
                          "The data packets that each sensor has to send in a round, under any "
                          "protocol. 0: it always has data, and under direct it sends as many as "
                          "LEACH's sensors would on average.",
                          UintegerValue(0),
                          MakeUintegerAccessor(&Self::packetsPerRound),
                          MakeUintegerChecker<uint32_t>(0, 1000000))
            .AddAttribute("Uplink",
                          "slots: each sender has a slot and a code for the base station, if its "
                          "radio receives several codes at once. contention: all sense the carrier "
                          "on one code, as in WSN-DS.",
                          EnumValue(SLOTTED_UPLINK),
                          MakeEnumMemberAccessor(&Self::uplink),
                          MakeEnumChecker(SLOTTED_UPLINK, "slots", CONTENDED_UPLINK, "contention"))
            .AddAttribute("CodeChoice",
                          "free: a head takes a code that no other advert has claimed. "
                          "advert-order: it counts the adverts before its own, as in WSN-DS.",
                          EnumValue(FREE_CODE),
                          MakeEnumMemberAccessor(&Self::codeChoice),
                          MakeEnumChecker(FREE_CODE, "free", ADVERT_ORDER_CODE, "advert-order"))
            .AddAttribute("PowerControl",
                          "measured: a sender sets its power by the strength of its head's "
                          "schedule, or of the base station's beacon. distance: it knows the true "
                          "distance, and there is no beacon, as in WSN-DS.",
                          EnumValue(MEASURED_POWER),
                          MakeEnumMemberAccessor(&Self::powerControl),
                          MakeEnumChecker(MEASURED_POWER, "measured", DISTANCE_POWER, "distance"))
            .AddAttribute("Fusion",
                          "timer: a head sends after each frame in which it got anything. "
                          "last-member: only when its last member's packet arrives.",
                          EnumValue(TIMER_FUSION),
                          MakeEnumMemberAccessor(&Self::fusion),
                          MakeEnumChecker(TIMER_FUSION, "timer", LAST_MEMBER_FUSION, "last-member"))
            .AddAttribute("RoundDuration",
                          "A whole round: set-up, data and reports.",
                          TimeValue(Seconds(50)),
                          MakeTimeAccessor(&Self::roundDuration),
                          MakeTimeChecker(MilliSeconds(1), Seconds(3600)))
            .AddAttribute(
                "SetupDuration",
                "Beacons, adverts, joins and schedules. 0: 1.013 s for each 100 sensors that "
                "share the air, at least that, more on a slower radio, and at most half a round.",
                TimeValue(Seconds(0)),
                MakeTimeAccessor(&Self::setupDuration),
                MakeTimeChecker(Seconds(0), Seconds(3600)))
            .AddAttribute("Reports",
                          "Whether sensors report to the base station, and listen for its "
                          "blacklist. A detector that needs them turns them on.",
                          BooleanValue(false),
                          MakeBooleanAccessor(&Self::reports),
                          MakeBooleanChecker())
            .AddAttribute("ReportDuration",
                          "The end of a round, which is kept free of data. With reports, it grows "
                          "to give each sensor a slot.",
                          TimeValue(MilliSeconds(336)),
                          MakeTimeAccessor(&Self::reportDuration),
                          MakeTimeChecker(Seconds(0), Seconds(3600)))
            .AddAttribute("SensingInterval",
                          "The time between two readings of a sensor.",
                          TimeValue(MilliSeconds(100)),
                          MakeTimeAccessor(&Self::sensingInterval),
                          MakeTimeChecker(MicroSeconds(100), Seconds(3600)))
            .AddAttribute(
                "DirectInterval",
                "The time between two packets of a sensor that has neither head nor members. 0: as "
                "PacketsPerRound has it, or else 3.36 s under a protocol with heads.",
                TimeValue(Seconds(0)),
                MakeTimeAccessor(&Self::directInterval),
                MakeTimeChecker(Seconds(0), Seconds(3600)))
            .AddAttribute(
                "ListenAlone",
                "Whether a sensor with neither head nor members stays awake on the common "
                "code, and so pays for all that it overhears, as in WSN-DS.",
                BooleanValue(false),
                MakeBooleanAccessor(&Self::listenAlone),
                MakeBooleanChecker())
            .AddAttribute("SpareSlots",
                          "Slots of a TDMA frame beyond the members', in which the head forwards.",
                          UintegerValue(5),
                          MakeUintegerAccessor(&Self::spareSlots),
                          MakeUintegerChecker<uint32_t>(1, 1000000))
            .AddAttribute("ClusterCodes",
                          "Spreading codes that the clusters take, for each base station, as far "
                          "as the radio has them.",
                          UintegerValue(255),
                          MakeUintegerAccessor(&Self::clusterCodes),
                          MakeUintegerChecker<uint32_t>(1, 255))
            .AddAttribute("DataBytes",
                          "The payload of a data packet, fused or not. 0: 500, or what the radio "
                          "carries if that is less.",
                          UintegerValue(0),
                          MakeUintegerAccessor(&Self::dataBytes),
                          MakeUintegerChecker<uint32_t>(0, 60000))
            .AddAttribute("HeaderBytes",
                          "The header of every packet, and the whole of an advert or a join. The "
                          "fields need 7 bytes, which a smaller header takes from the data.",
                          UintegerValue(25),
                          MakeUintegerAccessor(&Self::headerBytes),
                          MakeUintegerChecker<uint32_t>(0, 1000))
            .AddAttribute("ControlRangeM",
                          "The reach of adverts, joins and schedules. 0: the diagonal of the "
                          "field; with several base stations, as far as eight heads on average.",
                          DoubleValue(0),
                          MakeDoubleAccessor(&Self::controlRangeM),
                          MakeDoubleChecker<double>(0, 1e7))
            .AddAttribute("FreeControl",
                          "Whether all but data costs no energy, as in the first paper on LEACH.",
                          BooleanValue(false),
                          MakeBooleanAccessor(&Self::freeControl),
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
    sensor->Enrol(this, static_cast<uint32_t>(m_sensors.size()));
    Register(sensor->GetRadio(), m_sensors.size());
    m_sensors.push_back(sensor);
}

void
LeachNetwork::AddBaseStation(LeachBaseStation* application, Radio* radio)
{
    Register(*radio, m_stations.size());
    m_stations.push_back({application, radio, {}});
}

void
LeachNetwork::Register(const Radio& radio, std::size_t number)
{
    const std::size_t address = radio.GetRadioAddress();
    m_numbers.resize(std::max(m_numbers.size(), address + 1));
    m_numbers[address] = static_cast<uint32_t>(number);
}

void
LeachNetwork::Organise(Ptr<Election> election)
{
    m_election = election;
    reports = reports || election->NeedsReports();
    if (dataBytes == 0)
    {
        constexpr std::size_t WSN_DS_BYTES = 500;
        dataBytes = static_cast<uint32_t>(
            std::min(WSN_DS_BYTES, CountFitting(GetAnyRadio().GetMaxPacketBytes(), 0, 1)));
    }
    Survey();
    MakeTimetable();
}

void
LeachNetwork::Survey()
{
    std::vector<Vector> sensorsM;
    std::vector<Vector> stationsM;
    for (const Ptr<LeachSensor>& sensor : m_sensors)
    {
        sensorsM.push_back(sensor->GetPositionM());
    }
    for (Station& station : m_stations)
    {
        station.positionM =
            station.application->GetNode()->GetObject<MobilityModel>()->GetPosition();
        stationsM.push_back(station.positionM);
    }
    m_plan = std::make_unique<SitePlan>(*this, GetAnyRadio(), sensorsM, stationsM);
}

Timetable
LeachNetwork::MakeTimetable() const
{
    return {*this, *m_plan, GetAnyRadio(), *m_election};
}

const Radio&
LeachNetwork::GetAnyRadio() const
{
    return *m_stations.front().radio;
}

void
LeachNetwork::EnableReports()
{
    reports = true;
    MakeTimetable(); // which throws if they leave no room
}

void
LeachNetwork::ReserveReportTime()
{
    reportTimeReserved = true;
    MakeTimetable();
}

bool
LeachNetwork::HasReports() const
{
    return reports;
}

void
LeachNetwork::Start()
{
    Survey(); // a program may have placed nodes or set attributes since it installed them
    for (uint32_t station = 0; station < m_stations.size(); ++station)
    {
        m_stations[station].radio->Listen(m_plan->GetStationCode(station));
    }
    // An event of its own, so that sensors that start at this same instant take part.
    Simulator::ScheduleNow(&LeachNetwork::Enter, this, Phase::Beacons);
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
    const auto next = static_cast<Phase>(static_cast<int>(phase) + 1);
    if (phase == Phase::Beacons)
    {
        m_timetable = std::make_unique<Timetable>(MakeTimetable());
    }
    const Time duration = m_timetable->GetDuration(phase);
    if (duration.IsZero() && (phase == Phase::Blacklist || phase == Phase::Appointments))
    {
        Enter(next);
        return;
    }
    const Phase before = std::exchange(m_phase, phase);
    m_phaseEnd = Simulator::Now() + duration;
    if (phase == Phase::Beacons)
    {
        ++m_round;
        NS_LOG_INFO("round " << m_round << " starts with " << GetAlive() << " sensors alive");
        m_roundStartTrace(m_round);
    }
    else if (phase == (m_election->NeedsReports() ? Phase::Appointments : Phase::Adverts))
    {
        HoldElection();
    }
    for (const Ptr<LeachSensor>& sensor : m_sensors)
    {
        sensor->Enter(phase, before);
    }
    for (const Station& station : m_stations)
    {
        station.application->Enter(phase);
    }
    if (phase == Phase::Reports)
    {
        m_reportPhaseTrace(m_round);
    }
    Simulator::Schedule(duration, &LeachNetwork::Enter, this, next);
}

void
LeachNetwork::HoldElection()
{
    Ballot ballot{m_round, headFraction, static_cast<uint32_t>(m_sensors.size()), 0, {}};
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
    m_appointed.clear();
    const bool central = m_election->NeedsReports();
    for (const Nominee& nominee : ballot.nominees)
    {
        LeachSensor& sensor = *m_sensors[nominee.sensor];
        sensor.m_elected = nominee.elected && !central; // else it has yet to hear of it
        if (nominee.elected && central)
        {
            m_appointed.push_back(sensor.GetRadio().GetRadioAddress());
        }
    }
}

void
LeachNetwork::EndRound()
{
    m_phase = Phase::Between;
    for (const Ptr<LeachSensor>& sensor : m_sensors)
    {
        sensor->Enter(Phase::Between, Phase::Reports);
    }
    m_roundEndTrace(m_round);
    if (m_stopping || m_round >= rounds || GetAlive() < minAlive)
    {
        m_finishedTrace(m_round);
    }
    else
    {
        Enter(Phase::Beacons);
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
    const uint32_t bytes =
        header.type == LeachHeader::Type::Data ? DataPacketBytes() : ControlPacketBytes();
    // An advert's code takes the place of padding. Schedules and lists come on top.
    const uint32_t fields = header.type == LeachHeader::Type::Advert ? header.GetSerializedSize()
                                                                     : LeachHeader::FIELD_BYTES;
    Ptr<Packet> packet = Create<Packet>(bytes - std::min(bytes, fields));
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
    return m_numbers.at(address);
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
    return m_election->GetCycleRounds(headFraction);
}

const SitePlan&
LeachNetwork::GetSitePlan() const
{
    return *m_plan;
}

double
LeachNetwork::GetControlRangeM() const
{
    return m_plan->controlRangeM;
}

std::size_t
LeachNetwork::CountReportable() const
{
    return std::min(
        Report::MAX_HEARD,
        CountFitting(GetAnyRadio().GetMaxPacketBytes(), Report::FIXED_BYTES, Report::HEARD_BYTES));
}

uint32_t
LeachNetwork::GetRound() const
{
    return m_round;
}

uint32_t
LeachNetwork::GetPlannedRounds() const
{
    return rounds;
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
    return m_timetable ? m_timetable->Summarise() : MakeTimetable().Summarise();
}

Time
LeachNetwork::GetPhaseEnd() const
{
    return m_phaseEnd;
}

} // namespace ns3::wsn
