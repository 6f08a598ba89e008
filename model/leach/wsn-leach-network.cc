// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-leach-network.h"

#include "model/leach/bursts.h"
#include "model/leach/reports/report-monitor.h"
#include "model/leach/reroute/alerter.h"
#include "model/leach/reroute/parcels.h"
#include "model/leach/timetable.h"
#include "model/network/slot-scheduler.h"

#include "ns3/wsn-compat.h"
#include "ns3/wsn-leach-base-station.h"
#include "ns3/wsn-leach-sensor.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/log.h"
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
    static const TypeId tid =
        TypeId("ns3::wsn::LeachNetwork")
            .SetParent<SensorNetwork>()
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
                          MakeDoubleAccessor(Own(&Self::headFraction)),
                          MakeDoubleChecker<double>(1e-6, 1))
            .AddAttribute("PacketsPerRound",
                          "The data packets that each sensor has to send in a round, under any "
                          "protocol. 0: it always has data, and under direct it sends as many as "
                          "LEACH's sensors would on average. With routing, 0 is 1.",
                          UintegerValue(0),
                          MakeUintegerAccessor(Own(&Self::packetsPerRound)),
                          MakeUintegerChecker<uint32_t>(0, 1000000))
            .AddAttribute("BurstProbability",
                          "The chance that something happens at a random sensor in a round. All "
                          "sensors near it then send urgent packets, outside their slots.",
                          DoubleValue(0),
                          MakeDoubleAccessor(Own(&Self::burstProbability)),
                          MakeDoubleChecker<double>(0, 1))
            .AddAttribute("BurstRadiusM",
                          "How near to it those sensors are.",
                          DoubleValue(20),
                          MakeDoubleAccessor(Own(&Self::burstRadiusM)),
                          MakeDoubleChecker<double>(0, 1e7))
            .AddAttribute("BurstPackets",
                          "The urgent packets that each of them sends.",
                          UintegerValue(10),
                          MakeUintegerAccessor(Own(&Self::burstPackets)),
                          MakeUintegerChecker<uint32_t>(1, 1000))
            .AddAttribute("Uplink",
                          "slots: each sender has a slot and a code for the base station, if its "
                          "radio receives several codes at once. contention: all sense the carrier "
                          "on one code, as in WSN-DS.",
                          EnumValue(SLOTTED_UPLINK),
                          MakeEnumMemberAccessor(Own(&Self::uplink)),
                          MakeEnumChecker(SLOTTED_UPLINK, "slots", CONTENDED_UPLINK, "contention"))
            .AddAttribute("CodeChoice",
                          "free: a head takes a code that no other advert has claimed. "
                          "advert-order: it counts the adverts before its own, as in WSN-DS.",
                          EnumValue(FREE_CODE),
                          MakeEnumMemberAccessor(Own(&Self::codeChoice)),
                          MakeEnumChecker(FREE_CODE, "free", ADVERT_ORDER_CODE, "advert-order"))
            .AddAttribute("PowerControl",
                          "measured: a sender sets its power by the strength of its head's "
                          "schedule, or of the base station's beacon. distance: it knows the true "
                          "distance, and there is no beacon, as in WSN-DS.",
                          EnumValue(MEASURED_POWER),
                          MakeEnumMemberAccessor(Own(&Self::powerControl)),
                          MakeEnumChecker(MEASURED_POWER, "measured", DISTANCE_POWER, "distance"))
            .AddAttribute("Fusion",
                          "timer: a head sends after each frame in which it got anything. "
                          "last-member: only when its last member's packet arrives.",
                          EnumValue(TIMER_FUSION),
                          MakeEnumMemberAccessor(Own(&Self::fusion)),
                          MakeEnumChecker(TIMER_FUSION, "timer", LAST_MEMBER_FUSION, "last-member"))
            .AddAttribute("RoundDuration",
                          "A whole round: set-up, data and reports.",
                          TimeValue(Seconds(50)),
                          MakeTimeAccessor(&Self::m_roundDuration),
                          MakeTimeChecker(MilliSeconds(1), Seconds(3600)))
            .AddAttribute(
                "SetupDuration",
                "Beacons, adverts, joins and schedules. 0: 1.013 s for each 100 sensors that "
                "share the air, at least that, more on a slower radio, and at most half a round.",
                TimeValue(Seconds(0)),
                MakeTimeAccessor(Own(&Self::setupDuration)),
                MakeTimeChecker(Seconds(0), Seconds(3600)))
            .AddAttribute("Reports",
                          "Whether sensors report to the base station, and listen for its "
                          "blacklist. A detector that needs them turns them on.",
                          BooleanValue(false),
                          MakeBooleanAccessor(Own(&Self::reports)),
                          MakeBooleanChecker())
            .AddAttribute("Reroute",
                          "Whether base stations alert the members of a failing head within the "
                          "round, and move the network off a jammed code. The response reroute "
                          "turns it on. It has no effect with routing.",
                          BooleanValue(false),
                          MakeBooleanAccessor(Own(&Self::reroutes)),
                          MakeBooleanChecker())
            .AddAttribute("ReportDuration",
                          "The end of a round, which is kept free of data. With reports, it grows "
                          "to give each sensor a slot.",
                          TimeValue(MilliSeconds(336)),
                          MakeTimeAccessor(Own(&Self::reportDuration)),
                          MakeTimeChecker(Seconds(0), Seconds(3600)))
            .AddAttribute("SensingInterval",
                          "The time between two readings of a sensor.",
                          TimeValue(MilliSeconds(100)),
                          MakeTimeAccessor(&Self::m_sensingInterval),
                          MakeTimeChecker(MicroSeconds(100), Seconds(3600)))
            .AddAttribute(
                "DirectInterval",
                "The time between two packets of a sensor that has neither head nor members. 0: as "
                "PacketsPerRound has it, or else 3.36 s under a protocol with heads.",
                TimeValue(Seconds(0)),
                MakeTimeAccessor(Own(&Self::directInterval)),
                MakeTimeChecker(Seconds(0), Seconds(3600)))
            .AddAttribute(
                "ListenAlone",
                "Whether a sensor with neither head nor members stays awake on the common "
                "code, and so pays for all that it overhears, as in WSN-DS.",
                BooleanValue(false),
                MakeBooleanAccessor(Own(&Self::listenAlone)),
                MakeBooleanChecker())
            .AddAttribute("SpareSlots",
                          "Slots of a TDMA frame beyond the members', in which the head forwards.",
                          UintegerValue(5),
                          MakeUintegerAccessor(Own(&Self::spareSlots)),
                          MakeUintegerChecker<uint32_t>(1, 1000000))
            .AddAttribute("ClusterCodes",
                          "Spreading codes that the clusters take, for each base station, as far "
                          "as the radio has them.",
                          UintegerValue(255),
                          MakeUintegerAccessor(Own(&Self::clusterCodes)),
                          MakeUintegerChecker<uint32_t>(1, 255))
            .AddAttribute("DataBytes",
                          "The payload of a data packet, fused or not. 0: 500, or what the radio "
                          "carries if that is less.",
                          UintegerValue(0),
                          MakeUintegerAccessor(Own(&Self::dataBytes)),
                          MakeUintegerChecker<uint32_t>(0, 60000))
            .AddAttribute("HeaderBytes",
                          "The header of every packet, and the whole of an advert or a join. The "
                          "fields need 7 bytes, which a smaller header takes from the data.",
                          UintegerValue(25),
                          MakeUintegerAccessor(Own(&Self::headerBytes)),
                          MakeUintegerChecker<uint32_t>(0, 1000))
            .AddAttribute("ControlRangeM",
                          "The reach of adverts, joins and schedules. 0: the diagonal of the "
                          "field; with several base stations, as far as eight heads on average.",
                          DoubleValue(0),
                          MakeDoubleAccessor(Own(&Self::controlRangeM)),
                          MakeDoubleChecker<double>(0, 1e7))
            .AddAttribute("FreeControl",
                          "Whether all but data costs no energy, as in the first paper on LEACH.",
                          BooleanValue(false),
                          MakeBooleanAccessor(Own(&Self::freeControl)),
                          MakeBooleanChecker())
            .AddTraceSource("ReportPhase",
                            "A round's data has ended, and its time for reports begins.",
                            MakeTraceSourceAccessor(&Self::m_reportPhaseTrace),
                            "ns3::wsn::SensorNetwork::RoundTracedCallback");
    return tid;
}

LeachNetwork::LeachNetwork()
    : SensorNetwork(LEACH_PROTOCOL)
{
    RoundCounters::DeclareStandard(*this);
    m_standardCounters = GetDeclaredCounters().size();
    // A further counter of LEACH is one AddCounter here, and a Sensor::Count where it counts.
    for (const Counter& counter : GetRegisteredCounters())
    {
        AddCounter(counter);
    }
}

LeachNetwork::~LeachNetwork() = default;

void
LeachNetwork::DoDispose()
{
    m_leachSensors.clear();
    m_election = nullptr;
    m_reportedRecords = nullptr;
    SensorNetwork::DoDispose();
}

void
LeachNetwork::Organise(const std::vector<Radio*>& sensors,
                       const std::vector<Radio*>& stations,
                       Ptr<Election> election,
                       Ptr<Routing> routing)
{
    SlotScheduler::Install();
    m_election = election;
    if (reroutes && !routing)
    {
        EnableRerouting();
    }
    for (Radio* radio : stations)
    {
        AddBaseStation(CreateObject<LeachBaseStation>(), radio);
    }
    for (Radio* radio : sensors)
    {
        AddSensor(m_leachSensors.emplace_back(CreateObject<LeachSensor>()), radio);
    }
    if (routing)
    {
        m_routing = PeekPointer(routing);
        routing->Install(this);
        packetsPerRound = packetsPerRound == 0 && directInterval.IsZero() ? 1 : packetsPerRound;
    }
    static_cast<LeachSettings&>(*this) = FitSettings(GetSink().GetRadio(), *election);
    Survey();
    GetTiming(); // which throws if there is no room
}

void
LeachNetwork::RequireRoom(const Radio& radio,
                          const Election& election,
                          const std::vector<Vector>& sensorsM,
                          const std::vector<Vector>& stationsM) const
{
    const LeachSettings settings = FitSettings(radio, election);
    const SitePlan plan(settings, radio, sensorsM, stationsM);
    const Timetable timetable(*this, settings, plan, radio, election); // which throws
}

LeachSettings
LeachNetwork::FitSettings(const Radio& radio, const Election& election) const
{
    LeachSettings settings = GetSettings();
    settings.reports = reports || election.NeedsReports();
    if (dataBytes == 0)
    {
        constexpr std::size_t WSN_DS_BYTES = 500;
        const uint32_t routingBytes = m_routing != nullptr ? Routing::HEADER_BYTES : 0;
        settings.dataBytes = static_cast<uint32_t>(
            std::min(WSN_DS_BYTES, CountFitting(radio.GetMaxPacketBytes(), routingBytes, 1)));
    }
    return settings;
}

void
LeachNetwork::EnableRerouting()
{
    m_alerter = std::make_unique<Alerter>(*this);
    m_parcels = std::make_unique<Parcels>();
    AddCounter({ReroutingColumn(), true, [](const Sensor& sensor) {
                    return static_cast<const LeachSensor&>(sensor).GetCounters().clusteredShare;
                }});
}

void
LeachNetwork::Survey()
{
    std::vector<Vector> sensorsM;
    std::vector<Vector> stationsM;
    for (const Ptr<LeachSensor>& sensor : m_leachSensors)
    {
        sensorsM.push_back(sensor->GetPositionM());
    }
    for (const Ptr<BaseStation>& station : GetStations())
    {
        stationsM.push_back(station->GetPositionM());
    }
    m_plan = std::make_unique<SitePlan>(GetSettings(), GetSink().GetRadio(), sensorsM, stationsM);
}

void
LeachNetwork::EnableReports()
{
    if (!std::exchange(reports, true))
    {
        GetTiming();
    }
}

void
LeachNetwork::ReserveReportTime()
{
    reportTimeReserved = true;
    GetTiming();
}

void
LeachNetwork::ReserveRerouteTime()
{
    rerouteTimeReserved = true;
    GetTiming();
}

void
LeachNetwork::SetBlacklist(std::vector<uint32_t> sensors)
{
    EnableReports();
    SensorNetwork::SetBlacklist(std::move(sensors));
}

void
LeachNetwork::Start()
{
    Survey(); // a program may have placed nodes or set attributes since it installed them
    for (uint32_t station = 0; station < GetStations().size(); ++station)
    {
        GetStations()[station]->GetRadio().Listen(m_plan->GetStationCode(station));
    }
    SensorNetwork::Start();
}

void
LeachNetwork::StartRound()
{
    m_timetable = std::make_unique<Timetable>(*this, GetSettings());
    Enter(Phase::Beacons);
}

void
LeachNetwork::Enter(Phase phase)
{
    const auto next = static_cast<Phase>(static_cast<int>(phase) + 1);
    const Time duration = phase == Phase::Between ? Time(0) : m_timetable->GetDuration(phase);
    if (duration.IsZero() && (phase == Phase::Blacklist || phase == Phase::Appointments ||
                              phase == Phase::Copies || phase == Phase::Relaying))
    {
        Enter(next);
        return;
    }
    m_phase = phase;
    m_phaseEnd = Simulator::Now() + duration;
    if (phase == Phase::Beacons)
    {
        SensorNetwork::StartRound();
        NS_LOG_INFO("round " << GetRound() << " starts with " << GetAlive() << " sensors alive");
    }
    else if (phase == (m_election->NeedsReports() ? Phase::Appointments : Phase::Adverts))
    {
        HoldElection();
    }
    for (const Ptr<LeachSensor>& sensor : m_leachSensors)
    {
        sensor->Enter(phase);
    }
    for (const Ptr<BaseStation>& station : GetStations())
    {
        static_cast<LeachBaseStation&>(*station).Enter(phase);
    }
    if (m_routing != nullptr)
    {
        SteerRouting(phase);
    }
    if (m_alerter && phase == Phase::Steady)
    {
        m_parcels->StartRound();
        m_alerter->StartChecks();
    }
    if (burstProbability > 0 && phase == Phase::Steady)
    {
        PlanBurst(*this, GetBurstRandom());
    }
    if (phase == Phase::Reports)
    {
        m_reportPhaseTrace(GetRound());
    }
    if (phase == Phase::Between)
    {
        EndRound();
    }
    else
    {
        Simulator::Schedule(duration, &LeachNetwork::Enter, this, next);
    }
}

void
LeachNetwork::SteerRouting(Phase phase)
{
    // Clusters need the radio from the start of a round to the end of their last slot.
    const bool clustered = m_election->FormsClusters();
    if (phase == Phase::Beacons)
    {
        if (reports)
        {
            m_routing->EnableReports();
        }
        m_routing->StartRound();
        if (!clustered)
        {
            m_routing->SetOpen(true);
        }
        // It stops in time for its last frames to end, and so be paid for, within the round.
        const Time guard = m_routing->GetLongestAirtime(DataPacketBytes()) * 2;
        Simulator::Schedule(Max(GetRoundDuration() - guard, Time(0)),
                            &Routing::SetOpen,
                            m_routing,
                            false);
    }
    else if (phase == Phase::Relaying)
    {
        m_routing->SetOpen(true);
    }
    else if (phase == Phase::Reports && reports)
    {
        m_routing->StartReports(m_timetable->GetSendingSpan(phase));
    }
}

UniformRandomVariable&
LeachNetwork::GetBurstRandom()
{
    // Made late, so that a network without bursts takes no stream for them.
    m_burstRandom = m_burstRandom ? m_burstRandom : CreateObject<UniformRandomVariable>();
    return *m_burstRandom;
}

Readings
LeachNetwork::GetRouted() const
{
    return m_routing != nullptr ? m_routing->GetPending() : Readings();
}

Routing*
LeachNetwork::GetRouting() const
{
    return m_routing;
}

void
LeachNetwork::HoldElection()
{
    const std::vector<uint32_t> listed = GetBlacklist().value_or(std::vector<uint32_t>());
    Ballot ballot{GetRound(), headFraction, static_cast<uint32_t>(m_leachSensors.size()), 0, {}};
    for (const Ptr<LeachSensor>& sensor : m_leachSensors)
    {
        const Radio& radio = sensor->GetRadio();
        const double initialJ = radio.GetEnergySpentJ() + radio.GetEnergyLeftJ();
        ballot.meanInitialJ += initialJ / ballot.sensors;
        if (sensor->TakesPart())
        {
            // One draw a round, needed or not, keeps a run's elections in step with its clean
            // twin's.
            ballot.nominees.push_back(
                {sensor->GetId(),
                 sensor->DrawLot(),
                 sensor->GetPositionM(),
                 initialJ,
                 radio.GetEnergyLeftJ(),
                 std::count(listed.begin(), listed.end(), sensor->GetId()) > 0});
        }
    }
    m_election->Elect(ballot);
    m_appointed.clear();
    const bool central = m_election->NeedsReports();
    for (Nominee& nominee : ballot.nominees)
    {
        LeachSensor& sensor = *m_leachSensors[nominee.sensor];
        // Under a central election it has yet to hear that it is head.
        sensor.TakeElectionResult(nominee.elected && !central, std::move(nominee.shunned));
        if (nominee.elected && central)
        {
            m_appointed.push_back(sensor.GetRadio().GetRadioAddress());
        }
    }
}

const LeachHeader&
LeachNetwork::ReadHeader(const Frame& frame) const
{
    if (m_readPacket != frame.packet)
    {
        m_readPacket = frame.packet;
        m_readHeader = {};
        frame.packet->PeekHeader(m_readHeader);
    }
    return m_readHeader;
}

Frame
LeachNetwork::MakeFrame(const Radio& sender, LeachHeader& header, const Header* body) const
{
    header.sender = header.sender != BROADCAST ? header.sender : sender.GetRadioAddress();
    header.round = GetRound();
    const bool data =
        header.type == LeachHeader::Type::Data || header.type == LeachHeader::Type::Copy;
    const uint32_t bytes = data ? DataPacketBytes() : ControlPacketBytes();
    // An advert's code and a head's tally take the place of padding. Schedules and lists come on
    // top.
    const uint32_t fields = data || header.type == LeachHeader::Type::Advert
                                ? header.GetSerializedSize()
                                : LeachHeader::FIELD_BYTES;
    const Ptr<Packet> packet = Create<Packet>(bytes - std::min(bytes, fields));
    if (body != nullptr)
    {
        packet->AddHeader(*body);
    }
    packet->AddHeader(header);
    Frame frame;
    frame.packet = packet;
    frame.protocol = LEACH_PROTOCOL;
    frame.free = freeControl && !data;
    return frame;
}

std::vector<const Counter*>
LeachNetwork::ListAppendedCounters() const
{
    std::vector<const Counter*> appended;
    for (std::size_t i = m_standardCounters; i < GetDeclaredCounters().size(); ++i)
    {
        if (GetDeclaredCounters()[i].reported)
        {
            appended.push_back(&GetDeclaredCounters()[i]);
        }
    }
    return appended;
}

Table
LeachNetwork::GetRecordSchema() const
{
    Table schema = SensorNetwork::GetRecordSchema();
    GetTiming().Store(schema);
    return schema;
}

Ptr<RecordSource>
LeachNetwork::GetReportedRecords()
{
    if (!m_reportedRecords)
    {
        EnableReports();
        m_reportedRecords = CreateObject<ReportMonitor>(*this);
    }
    return m_reportedRecords;
}

std::vector<std::string>
LeachNetwork::GetPacketTypes() const
{
    std::vector<std::string> types(LeachHeader::TYPE_NAMES.begin(), LeachHeader::TYPE_NAMES.end());
    if (m_routing != nullptr)
    {
        types.insert(types.end(), Routing::FRAME_TYPES.begin(), Routing::FRAME_TYPES.end());
    }
    return types;
}

std::size_t
LeachNetwork::GetPacketType(const Packet& packet) const
{
    if (LeachHeader::Begins(packet))
    {
        return static_cast<std::size_t>(LeachHeader::PeekType(packet));
    }
    const std::optional<std::size_t> type = Routing::GetFrameType(packet);
    return type ? LeachHeader::TYPE_NAMES.size() + *type
                : GetPacketType(*packet.CreateFragment(Routing::HEADER_BYTES, 1));
}

RoundTiming
LeachNetwork::GetTiming() const
{
    return m_timetable ? m_timetable->Summarise() : Timetable(*this, GetSettings()).Summarise();
}

const LeachSettings&
LeachNetwork::GetSettings() const
{
    return *this;
}

const std::vector<Ptr<LeachSensor>>&
LeachNetwork::GetSensors() const
{
    return m_leachSensors;
}

LeachBaseStation&
LeachNetwork::GetSink() const
{
    return static_cast<LeachBaseStation&>(*PeekPointer(GetStations().front()));
}

Ptr<Election>
LeachNetwork::GetElection() const
{
    return m_election;
}

Phase
LeachNetwork::GetPhase() const
{
    return m_phase;
}

Time
LeachNetwork::GetPhaseEnd() const
{
    return m_phaseEnd;
}

double
LeachNetwork::GetControlRangeM() const
{
    return m_plan->controlRangeM;
}

const SitePlan&
LeachNetwork::GetSitePlan() const
{
    return *m_plan;
}

const Timetable&
LeachNetwork::GetTimetable() const
{
    return *m_timetable;
}

Alerter*
LeachNetwork::GetAlerter() const
{
    return m_alerter.get();
}

Parcels*
LeachNetwork::GetParcels() const
{
    return m_parcels.get();
}

const std::vector<RadioAddress>&
LeachNetwork::GetAppointed() const
{
    return m_appointed;
}

} // namespace ns3::wsn
