// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-leach-sensor.h"

#include "model/leach/reroute/parcels.h"
#include "model/leach/sensor/detour.h"
#include "model/leach/sensor/neighbour-watch.h"
#include "model/leach/sensor/reporter.h"

#include "ns3/log.h"
#include "ns3/node.h"

namespace ns3::wsn
{
namespace
{

Conduct g_honestConduct;

} // namespace

struct LeachSensor::Parts
{
    Parts(const SensorContext& context, Evasion& evasion)
        : data(context),
          blacklist(context),
          setup(context, blacklist),
          reporter(context, setup, data)
    {
        if (context.network.GetParcels() != nullptr)
        {
            detour = std::make_unique<Detour>(context, setup, data, evasion);
        }
        if (const auto election = DynamicCast<ObservingElection>(context.network.GetElection()))
        {
            watch = std::make_unique<NeighbourWatch>(context, setup, election->GetWatchedFrames());
            election->AddObserver(watch->GetNeighbours());
        }
    }

    DataPath data;
    LocalBlacklist blacklist;
    ClusterSetup setup;
    Reporter reporter;
    std::unique_ptr<NeighbourWatch> watch; ///< null unless the election asks for it
    std::unique_ptr<Detour> detour;        ///< null unless the network reroutes
};

NS_LOG_COMPONENT_DEFINE("WsnLeachSensor");
NS_OBJECT_ENSURE_REGISTERED(LeachSensor);

TypeId
LeachSensor::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::LeachSensor")
            .SetParent<Sensor>()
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
LeachSensor::Enrol(Ptr<SensorNetwork> network, uint32_t id, Radio* radio)
{
    Sensor::Enrol(network, id, radio);
    m_parts = std::make_unique<Parts>(SensorContext{*this,
                                                    *GetNetwork(),
                                                    *radio,
                                                    m_counters,
                                                    m_evasion,
                                                    *m_timingRandom,
                                                    GetNode()->GetId()},
                                      m_evasion);
}

void
LeachSensor::DoDispose()
{
    if (m_parts)
    {
        SetVeto({});
    }
    Sensor::DoDispose();
}

int64_t
LeachSensor::AssignStreams(int64_t stream)
{
    m_electionRandom->SetStream(stream);
    m_timingRandom->SetStream(stream + 1);
    return 2;
}

void
LeachSensor::StartRound()
{
    GetRadio().DropQueued();
    Sensor::StartRound();
    m_counters = {};
}

void
LeachSensor::Enter(Phase phase)
{
    const LeachNetwork& network = *GetNetwork();
    const LeachSettings& settings = network.GetSettings();
    Radio& radio = GetRadio();
    // A head's last packet may run over into a report phase that is idle.
    if (IsAlive() && (phase != Phase::Reports || settings.reports || settings.reportTimeReserved))
    {
        radio.DropQueued();
    }
    if (BeganRound() && (phase == Phase::Copies || phase == Phase::Between))
    {
        m_parts->data.DropUnfused();
    }
    if (!TakesPart())
    {
        return;
    }
    auto& [data, blacklist, setup, reporter, watch, detour] = *m_parts;
    reporter.MeterEnergy(phase);
    switch (phase)
    {
    case Phase::Beacons:
        blacklist.StartRound();
        reporter.StartRound();
        setup.StartRound();
        break;
    case Phase::Blacklist:
    case Phase::Appointments:
        phase == Phase::Appointments || network.GetBlacklist()
            ? radio.Listen(m_evasion.Shift(network.GetSitePlan().GetStationCode(setup.GetStation()),
                                           radio.GetLastCode()))
            : radio.Sleep();
        break;
    case Phase::Adverts:
        setup.TakeRole();
        if (m_counters.isHead)
        {
            NS_LOG_INFO("sensor " << GetId() << " is head in round " << network.GetRound());
            m_electedTrace(network.GetRound());
        }
        break;
    case Phase::Joins:
        setup.StartJoins();
        break;
    case Phase::Schedules:
        setup.StartSchedules();
        break;
    case Phase::Steady:
        data.Start(setup);
        if (watch)
        {
            watch->StartWatching();
        }
        if (detour)
        {
            detour->StartChecks();
        }
        m_conduct->OnSteadyState();
        break;
    case Phase::Copies:
        detour ? detour->StartCopies() : radio.Sleep();
        break;
    case Phase::Relaying:
        radio.Sleep(); // unless routing keeps it awake
        break;
    case Phase::Reports:
        reporter.StartReports();
        break;
    case Phase::Between:
        break;
    }
}

void
LeachSensor::OnSent(const Frame& frame)
{
    Sensor::OnSent(frame);
    if (frame.kind != Frame::Kind::Plain || frame.repeated)
    {
        return;
    }
    switch (LeachHeader::PeekType(*frame.packet))
    {
    case LeachHeader::Type::Advert:
        ++m_counters.advertsSent;
        m_parts->setup.NoteOwnAdvert();
        break;
    case LeachHeader::Type::Join:
        ++m_counters.joinsSent;
        Observe(frame.destination, &Observations::joinsSent);
        break;
    case LeachHeader::Type::Schedule:
        ++m_counters.schedulesSent;
        break;
    case LeachHeader::Type::Data:
        m_counters.CountData(GetRadio(), frame.destination);
        break;
    default:
        break;
    }
}

void
LeachSensor::OnReceived(const Frame& frame, double powerW)
{
    using Type = LeachHeader::Type;
    auto& [data, blacklist, setup, reporter, watch, detour] = *m_parts;
    if (frame.destination != BROADCAST && LeachHeader::PeekType(*frame.packet) == Type::Data)
    {
        Observe(frame.source, &Observations::dataReceived);
        data.HearData(frame);
        return;
    }
    // Other packets count only in their own phase, and from a node of the kind that sends them.
    const auto& network = static_cast<const LeachNetwork&>(*m_network);
    const LeachHeader& header = network.ReadHeader(frame);
    const std::optional<uint32_t> sensor = network.FindSensor(header.sender);
    const std::optional<uint32_t> station = network.FindStation(header.sender);
    const auto is = [&](Type type, Phase phase) {
        return header.type == type && network.GetPhase() == phase;
    };
    if (sensor && is(Type::Advert, Phase::Adverts))
    {
        if (watch)
        {
            watch->HearAdvert(header.sender, powerW);
        }
        reporter.WitnessAdvert(header.sender);
        setup.HearAdvert(header, frame, powerW);
    }
    else if (sensor && is(Type::Join, Phase::Joins))
    {
        Observe(header.sender, &Observations::joinsReceived);
        setup.HearJoin(header, frame, powerW);
    }
    else if (sensor && is(Type::Schedule, Phase::Schedules))
    {
        if (setup.HearSchedule(header, frame, powerW))
        {
            Observe(header.sender, &Observations::slotsGiven);
            m_joinedTrace(network.GetRound(), *sensor, m_counters.slot);
        }
    }
    else if (station && is(Type::Blacklist, Phase::Blacklist))
    {
        blacklist.HearPart(header);
    }
    else if (station && is(Type::Beacon, Phase::Beacons))
    {
        setup.HearBeacon(*station, frame, powerW);
    }
    else if (station && is(Type::Appointments, Phase::Appointments))
    {
        setup.HearAppointments(header);
    }
    else if (station && is(Type::Alert, Phase::Steady))
    {
        detour->HearAlert(header);
    }
}

void
LeachSensor::OnLost(const Frame& frame, LossCause cause)
{
    Sensor::OnLost(frame, cause);
    if (m_parts->detour && LeachHeader::PeekType(*frame.packet) == LeachHeader::Type::Data)
    {
        GetNetwork()->GetParcels()->NoteLoss(frame.consignment, cause);
    }
}

void
LeachSensor::OnOverheard(const Frame& frame, double /*powerW*/)
{
    if (m_parts->watch)
    {
        m_parts->watch->Overhear(frame);
    }
}

void
LeachSensor::Observe(RadioAddress neighbour, uint32_t Observations::*count)
{
    if (m_parts->watch)
    {
        m_parts->watch->Count(neighbour, count);
    }
}

void
LeachSensor::SetConduct(Conduct* conduct)
{
    m_conduct = conduct != nullptr ? conduct : &g_honestConduct;
    if (Router* router = GetRouter())
    {
        router->SetConduct(conduct);
    }
}

Conduct&
LeachSensor::GetConduct() const
{
    return *m_conduct;
}

void
LeachSensor::SetVeto(Callback<bool, uint32_t> veto)
{
    m_parts->blacklist.SetVeto(veto);
}

bool
LeachSensor::SendEmptyData()
{
    return m_parts->data.SendEmpty();
}

void
LeachSensor::SendUrgentData()
{
    m_parts->data.SendUrgent();
}

double
LeachSensor::DrawLot()
{
    return m_electionRandom->GetValue();
}

void
LeachSensor::TakeElectionResult(bool elected, std::vector<uint32_t> shunned)
{
    m_parts->blacklist.SetDistrusted(std::move(shunned));
    m_parts->setup.SetElected(elected);
}

Ptr<LeachNetwork>
LeachSensor::GetNetwork() const
{
    return StaticCast<LeachNetwork>(m_network);
}

Router*
LeachSensor::GetRouter() const
{
    const Routing* routing = static_cast<const LeachNetwork&>(*m_network).GetRouting();
    return routing != nullptr ? &routing->GetRouter(GetId()) : nullptr;
}

RadioAddress
LeachSensor::GetBaseStation() const
{
    return m_parts->setup.GetStationAddress();
}

double
LeachSensor::GetStationDistanceM() const
{
    return m_parts->setup.GetStationDistanceM();
}

const RoundCounters&
LeachSensor::GetCounters() const
{
    return m_counters;
}

const Neighbours&
LeachSensor::GetNeighbours() const
{
    static const Neighbours none;
    return m_parts->watch ? m_parts->watch->GetNeighbours() : none;
}

const std::vector<RadioAddress>&
LeachSensor::GetHeardBlacklist() const
{
    const Router* router = GetRouter();
    return router != nullptr ? router->GetHeardBlacklist() : m_parts->blacklist.GetListed();
}

const Evasion&
LeachSensor::GetEvasion() const
{
    return m_evasion;
}

bool
LeachSensor::TakesPart() const
{
    return IsAlive() && BeganRound();
}

double
LeachSensor::GetDefenceEnergyJ() const
{
    return m_parts->reporter.GetEnergyJ() + (m_parts->detour ? m_parts->detour->GetEnergyJ() : 0);
}

bool
LeachSensor::CanHarm() const
{
    const Router* router = GetRouter();
    return !m_counters.isHead || m_counters.joinsReceived > 0 ||
           (router != nullptr && router->Describe().counters.relayReceived > 0);
}

} // namespace ns3::wsn
