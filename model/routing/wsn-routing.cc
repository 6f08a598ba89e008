// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-routing.h"

#include "model/radio/link-layer.h"
#include "model/routing/consignments.h"
#include "model/routing/routing-evidence.h"
#include "model/routing/rpl-header.h"

#include "ns3/wsn-compat.h"
#include "ns3/wsn-error.h"
#include "ns3/wsn-records.h"

#include "ns3/uinteger.h"

#include <algorithm>

namespace ns3::wsn
{

namespace
{

/// The transmissions that share the air of the busiest root, if each sensor sends one packet.
double
CountBusiestHops(const SensorNetwork& network)
{
    constexpr double HOPS_SENSED = 4;
    constexpr double PROGRESS = 0.7; // of a hop, in ranges
    const double rangeM = network.GetStations().front()->GetRadio().GetRangeM();
    std::vector<Vector> stationsM;
    for (const Ptr<BaseStation>& station : network.GetStations())
    {
        stationsM.push_back(station->GetPositionM());
    }
    std::vector<double> hops(stationsM.size());
    for (const Ptr<Sensor>& sensor : network.GetSensors())
    {
        const auto squaredM2 = [at = sensor->GetPositionM()](const Vector& station) {
            return DistanceSquaredM2(at, station);
        };
        const auto nearest =
            std::min_element(stationsM.begin(), stationsM.end(), [&](const auto& a, const auto& b) {
                return squaredM2(a) < squaredM2(b);
            });
        const double ranges = rangeM > 0 ? std::sqrt(squaredM2(*nearest)) / rangeM : HOPS_SENSED;
        hops[nearest - stationsM.begin()] +=
            std::clamp(std::ceil(ranges / PROGRESS), 1.0, HOPS_SENSED);
    }
    return *std::max_element(hops.begin(), hops.end());
}

} // namespace

NS_OBJECT_ENSURE_REGISTERED(Routing);

TypeId
Routing::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::Routing")
            .SetParent<Object>()
            .SetGroupName("WsnIds")
            .AddConstructor<Routing>()
            .AddAttribute("MinInterval",
                          "Trickle's least interval between two DIOs.",
                          TimeValue(MilliSeconds(4096)),
                          MakeTimeAccessor(&Routing::minInterval),
                          MakeTimeChecker(MilliSeconds(8), Seconds(600)))
            .AddAttribute("Doublings",
                          "How often that interval doubles while nothing changes.",
                          UintegerValue(8),
                          MakeUintegerAccessor(&Routing::doublings),
                          MakeUintegerChecker<uint32_t>(0, 20))
            .AddAttribute("Redundancy",
                          "Trickle's k: a node that has heard this many DIOs in an interval leaves "
                          "out its own. 0: it never does.",
                          UintegerValue(0),
                          MakeUintegerAccessor(&Routing::redundancy),
                          MakeUintegerChecker<uint32_t>(0, 255))
            .AddAttribute("SolicitInterval",
                          "The time between two DISs of a node without a parent.",
                          TimeValue(Seconds(30)),
                          MakeTimeAccessor(&Routing::solicitInterval),
                          MakeTimeChecker(Seconds(1), Seconds(86400)))
            .AddAttribute("ProbeInterval",
                          "The longest time between two unicast DIOs, by which a node measures its "
                          "links to possible parents.",
                          TimeValue(Seconds(90)),
                          MakeTimeAccessor(&Routing::probeInterval),
                          MakeTimeChecker(Seconds(1), Seconds(86400)))
            .AddAttribute("SwitchThreshold",
                          "The gain in rank for which a node changes its parent at once. A perfect "
                          "link costs 128.",
                          UintegerValue(192),
                          MakeUintegerAccessor(&Routing::switchThreshold),
                          MakeUintegerChecker<uint32_t>(0, 32768))
            .AddAttribute("Patience",
                          "It also changes for a gain of 64 that has lasted this long.",
                          TimeValue(Seconds(600)),
                          MakeTimeAccessor(&Routing::patience),
                          MakeTimeChecker(Seconds(0), Seconds(1e6)))
            .AddAttribute(
                "RepairRounds",
                "The roots begin a new version of the tree every this many rounds. 0: only "
                "when they hear of a version that is ahead of theirs.",
                UintegerValue(0),
                MakeUintegerAccessor(&Routing::repairRounds),
                MakeUintegerChecker<uint32_t>(0, MAX_ROUNDS))
            .AddAttribute("QueueLength",
                          "Packets that may wait in a node for their next hop.",
                          UintegerValue(64),
                          MakeUintegerAccessor(&Routing::queueLength),
                          MakeUintegerChecker<uint32_t>(1, 100000));
    return tid;
}

Routing::Routing() = default;
Routing::~Routing() = default;

void
Routing::DoDispose()
{
    m_evidence.reset();
    m_routers.clear(); // while the ledger is there for the packets that they hold
    Object::DoDispose();
}

void
Routing::Install(Ptr<SensorNetwork> network)
{
    m_network = PeekPointer(network);
    m_sensors = network->GetSensors().size();
    m_consignments = std::make_unique<Consignments>(network->Bookkeeping());
    for (Radio* radio : network->GetRadios())
    {
        auto* link = dynamic_cast<LinkLayer*>(radio);
        if (link == nullptr)
        {
            throw Error("routing needs radios with a link layer. Set their attribute Retries.");
        }
        m_routers.push_back(std::make_unique<Router>(*this, *network, *link));
    }
    m_busiestHops = CountBusiestHops(*network);
    DeclareCounters();
    network->AggregateObject(this);
    network->TraceConnectWithoutContext("Death", MakeCallback(&Routing::OnDeath, this));
    network->TraceConnectWithoutContext("Finished", MakeCallback(&Routing::OnFinished, this));
}

void
Routing::DeclareCounters()
{
    // They are not `reported` in the protocol's report, since routing has one of its own.
    const Table columns{RoutingColumns()};
    const auto add = [&](const char* name, std::function<double(const Sensor&)> read) {
        m_network->AddCounter({columns.Get(name), false, std::move(read)});
    };
    add("parent_id", [this](const Sensor& sensor) {
        return NumberOf(*m_network, GetRouter(sensor.GetId()).Describe().parent);
    });
    for (const RoutingCounters::Field& field : RoutingCounters::Fields())
    {
        add(field.column, [this, value = field.value](const Sensor& sensor) {
            return GetRouter(sensor.GetId()).Describe().counters.*value;
        });
    }
    add("impersonated", &Sensor::IsImpersonated);
    add("tunnel_id", [this](const Sensor& sensor) {
        const std::optional<uint32_t> end = GetRouter(sensor.GetId()).GetConduct().GetTunnelEnd();
        return end ? static_cast<double>(*end) : -1;
    });
}

int64_t
Routing::AssignStreams(int64_t stream)
{
    int64_t used = 0;
    for (const std::unique_ptr<Router>& router : m_routers)
    {
        used += router->AssignStreams(stream + used);
    }
    return used;
}

void
Routing::StartRound()
{
    for (const std::unique_ptr<Router>& router : m_routers)
    {
        router->StartRound();
    }
    const uint32_t past = m_network->GetRound() - 1;
    if (repairRounds > 0 && past > 0 && past % repairRounds == 0)
    {
        Repair(m_routers.back()->GetPlace().version + 1);
    }
}

void
Routing::Repair(uint8_t version)
{
    for (std::size_t root = m_sensors; root < m_routers.size(); ++root)
    {
        m_routers[root]->Repair(version);
    }
}

void
Routing::SetOpen(bool open)
{
    for (std::size_t node = 0; node < m_routers.size(); ++node)
    {
        m_routers[node]->SetOpen(
            open && (node >= m_sensors || m_network->GetSensors()[node]->BeganRound()));
    }
    if (open && m_evidence)
    {
        IssueBlacklist();
    }
}

void
Routing::IssueBlacklist()
{
    std::vector<RadioAddress> listed;
    for (const uint32_t sensor : m_network->GetBlacklist().value_or(std::vector<uint32_t>()))
    {
        listed.push_back(GetRouter(sensor).GetAddress());
    }
    std::sort(listed.begin(), listed.end());
    for (std::size_t root = m_sensors; root < m_routers.size(); ++root)
    {
        m_routers[root]->IssueBlacklist(listed);
    }
}

void
Routing::OnDeath(uint32_t sensor, uint32_t /*round*/)
{
    GetRouter(sensor).Stop();
}

void
Routing::OnFinished(uint32_t /*round*/)
{
    for (const std::unique_ptr<Router>& router : m_routers)
    {
        router->Stop();
    }
}

void
Routing::Deliver(const LinkLayer& link, const Frame& frame)
{
    Frame arrived = frame;
    if (!m_consignments->Deliver(arrived))
    {
        return; // a repeat, as its origin and sequence number would show the roots
    }
    const Ptr<Packet> payload = frame.packet->Copy();
    RplHeader header;
    payload->RemoveHeader(header);
    if (m_evidence)
    {
        m_evidence->HearPacket(header, *payload);
    }
    if (header.type == RplHeader::Type::Payload)
    {
        arrived.packet = payload;
        arrived.hops = RplHeader::FIRST_HOP_LIMIT - header.hopLimit + 1;
        link.PassUp(arrived);
    }
}

void
Routing::EnableReports()
{
    if (!m_evidence)
    {
        m_evidence = std::make_unique<RoutingEvidence>(*m_network);
        for (const std::unique_ptr<Router>& router : m_routers)
        {
            router->EnableReports();
        }
    }
}

void
Routing::StartReports(Time span)
{
    EnableReports();
    for (std::size_t sensor = 0; sensor < m_sensors; ++sensor)
    {
        m_routers[sensor]->ReportWithin(span);
    }
}

Time
Routing::GetLongestAirtime(uint32_t bytes) const
{
    const Radio& radio = m_network->GetStations().front()->GetRadio();
    return radio.GetAirtime(
        std::min(radio.GetMaxPacketBytes(), std::max(HEADER_BYTES + bytes, MAX_OWN_BYTES)));
}

Time
Routing::EstimateAirTime(uint32_t bytes) const
{
    const auto& link = static_cast<const LinkLayer&>(m_network->GetStations().front()->GetRadio());
    return Seconds(link.GetTryTime(HEADER_BYTES + bytes).GetSeconds() * m_busiestHops);
}

Time
Routing::EstimateReportTime(uint32_t protocolBytes) const
{
    RoutingReport full;
    full.neighbours.resize(RoutingReport::MAX_NEIGHBOURS);
    full.Shorten(m_network->GetStations().front()->GetRadio().GetMaxPacketBytes() - HEADER_BYTES);
    const Time air = EstimateAirTime(protocolBytes) + EstimateAirTime(full.GetSerializedSize());
    constexpr double LEEWAY = 2.5; // for back-offs and retries
    return Seconds(1 + air.GetSeconds() * LEEWAY);
}

std::vector<Column>
Routing::ListReportedColumns()
{
    std::vector<Column> columns;
    for (const std::vector<Column>& part : {RoutingColumns(), RoutingEvidenceColumns()})
    {
        std::copy_if(part.begin(),
                     part.end(),
                     std::back_inserter(columns),
                     [](const Column& column) { return column.role != Role::Truth; });
    }
    return columns;
}

void
Routing::WeighReports(Table& records)
{
    EnableReports();
    for (std::size_t root = m_sensors; root < m_routers.size(); ++root)
    {
        m_evidence->HearReport(m_routers[root]->GetAddress(), m_routers[root]->MakeReport());
    }
    m_evidence->EndRound(records);
}

std::optional<std::size_t>
Routing::GetFrameType(const Packet& packet)
{
    RplHeader header;
    packet.PeekHeader(header);
    return header.type == RplHeader::Type::Payload
               ? std::nullopt
               : std::optional(
                     std::min(static_cast<std::size_t>(header.type), FRAME_TYPES.size() - 1));
}

Router&
Routing::GetRouter(uint32_t sensor) const
{
    return *m_routers.at(sensor);
}

Readings
Routing::GetPending() const
{
    return m_consignments->GetPending();
}

double
Routing::GetRangeM() const
{
    constexpr double NOMINAL_M = 40; // measured links have no length, but sending has a cost
    const double rangeM = m_network->GetStations().front()->GetRadio().GetRangeM();
    return rangeM > 0 ? rangeM : NOMINAL_M;
}

RadioAddress
Routing::GetRootAddress() const
{
    return m_routers[m_sensors]->GetAddress();
}

Consignments&
Routing::GetConsignments() const
{
    return *m_consignments;
}

} // namespace ns3::wsn
