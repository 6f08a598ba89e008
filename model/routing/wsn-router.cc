// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-router.h"

#include "model/routing/blacklist-gossip.h"
#include "model/routing/forwarder.h"
#include "model/routing/relay-watch.h"

namespace ns3::wsn
{

namespace
{

RelayConduct g_honestRelay;

} // namespace

struct Router::Parts : LinkUser
{
    Parts(Router& router, Routing& routing, SensorNetwork& network, LinkLayer& link)
        : context{router, routing, network, link, counters, *random}
    {
        link.SetLinkUser(this);
    }

    bool AnswersTo(RadioAddress address) const override
    {
        return context.router.IsOpen() && context.router.GetConduct().AnswersTo(address);
    }

    void OnHeard(const Frame& frame, double powerW) override
    {
        if (watch)
        {
            watch->Hear(frame, powerW);
        }
    }

    void OnRouted(const Frame& frame) override
    {
        RplHeader header;
        frame.packet->PeekHeader(header);
        if (context.router.HasStopped())
        {
            return;
        }
        if (header.IsRouted())
        {
            context.router.IsRoot() ? context.routing.Deliver(context.link, frame)
                                    : Relay(frame, header);
        }
        else if (header.type == RplHeader::Type::Dio)
        {
            dodag.HearDio(header);
        }
        else if (header.type == RplHeader::Type::Dis)
        {
            dodag.HearDis(header);
        }
        else if (gossip.Hear(header))
        {
            dodag.Reconsider();
        }
        forwarder.Serve();
    }

    void Relay(const Frame& frame, RplHeader& header)
    {
        RelayPlan plan{header.source, frame.destination, &context.router};
        if (!forwarder.Admit(frame, header))
        {
            return;
        }
        if (context.router.GetConduct().ShouldRelay(plan))
        {
            plan.through->m_parts->forwarder.Take(frame, header);
        }
        else
        {
            Consignments::Copy(context.routing.GetConsignments(), frame.consignment)
                .Blame(LossCause::Dropped);
        }
    }

    void OnExchanged(const Frame& frame, const Exchange& exchange) override
    {
        if (!context.router.HasStopped())
        {
            dodag.NoteExchange(frame.destination, exchange);
        }
        if (frame.kind == Frame::Kind::Routed)
        {
            forwarder.OnExchanged(frame, exchange);
        }
        if (exchange.end != Exchange::End::Abandoned)
        {
            forwarder.Serve();
        }
    }

    RoutingCounters counters;
    Ptr<UniformRandomVariable> random{CreateObject<UniformRandomVariable>()};
    RouterContext context;
    Dodag dodag{context};
    BlacklistGossip gossip{context};
    Forwarder forwarder{context, dodag, gossip};
    std::optional<RelayWatch> watch; ///< nothing while there are no reports
};

Router::Router(Routing& routing, SensorNetwork& network, LinkLayer& link)
    : m_parts(std::make_unique<Parts>(*this, routing, network, link)),
      m_conduct(&g_honestRelay),
      m_root(network.FindStation(link.GetRadioAddress()))
{
}

Router::~Router() = default;

int64_t
Router::AssignStreams(int64_t stream)
{
    m_parts->random->SetStream(stream);
    int64_t used = 1 + m_parts->dodag.AssignStreams(stream + 1);
    return used + m_parts->gossip.AssignStreams(stream + used);
}

void
Router::SetConduct(RelayConduct* conduct)
{
    m_conduct = conduct != nullptr ? conduct : &g_honestRelay;
}

RelayConduct&
Router::GetConduct() const
{
    return *m_conduct;
}

void
Router::EnableReports()
{
    LinkLayer& link = m_parts->context.link;
    m_parts->watch.emplace(GetAddress(), link.GetMaxPacketBytes() - Routing::HEADER_BYTES);
    link.EnableOverhearing();
}

void
Router::StartRound()
{
    m_parts->counters = {};
    m_parts->forwarder.DropStale();
}

void
Router::SetOpen(bool open)
{
    m_open = open && !m_stopped;
    m_parts->context.link.KeepAwake(m_open);
    if (!m_open)
    {
        m_parts->context.link.DropQueued();
    }
    else
    {
        m_parts->dodag.Resume();
        m_parts->gossip.Resume();
        m_parts->dodag.Reconsider(); // its conduct may have changed
        m_conduct->OnRouting();
        Simulator::ScheduleNow(&Forwarder::Serve, &m_parts->forwarder); // once all are awake
    }
}

void
Router::Stop()
{
    m_stopped = true;
    SetOpen(false);
    m_parts->dodag.Stop();
    m_parts->gossip.Stop();
    m_parts->forwarder.DropAll(LossCause::NodeDied);
}

void
Router::Send(const Frame& frame, Time delay)
{
    m_parts->forwarder.Originate(RplHeader::Type::Payload, frame, delay);
}

void
Router::Advertise(const Advertisement& advertisement)
{
    m_parts->dodag.Send(advertisement, BROADCAST);
}

void
Router::Solicit()
{
    m_parts->dodag.Solicit();
}

RoutingReport
Router::Describe() const
{
    RoutingReport report;
    report.round = static_cast<uint8_t>(m_parts->context.network.GetRound());
    report.counters = m_parts->counters;
    report.counters.queued = static_cast<double>(m_parts->forwarder.CountQueued());
    m_parts->dodag.Describe(report);
    return report;
}

RoutingReport
Router::MakeReport()
{
    RoutingReport report = Describe();
    if (m_parts->watch)
    {
        m_parts->watch->Testify(report);
    }
    return report;
}

void
Router::ReportWithin(Time span)
{
    const double share = m_parts->random->GetValue();
    Simulator::Schedule(Seconds(span.GetSeconds() * share), &Router::SendReport, this);
}

void
Router::SendReport()
{
    RoutingReport report = MakeReport();
    if (m_open && m_conduct->ShouldReportRouting(report))
    {
        report.Shorten(m_parts->context.link.GetMaxPacketBytes() - Routing::HEADER_BYTES);
        const Ptr<Packet> packet = Create<Packet>();
        packet->AddHeader(report);
        // Whoever has seen a relay keep packets cannot count on the tree to carry that news.
        const auto keeps = [&](const RoutingReport::Neighbour& neighbour) {
            return neighbour.KeepsPackets() &&
                   !m_parts->context.network.FindStation(neighbour.address);
        };
        const bool alarm =
            !GetParent() || std::any_of(report.neighbours.begin(), report.neighbours.end(), keeps);
        m_parts->forwarder.Originate(alarm ? RplHeader::Type::Alarm : RplHeader::Type::Report,
                                     {packet},
                                     Time(0));
    }
}

void
Router::IssueBlacklist(const std::vector<RadioAddress>& listed)
{
    m_parts->gossip.Issue(listed);
}

void
Router::Repair(uint8_t version)
{
    m_parts->dodag.Repair(version);
}

RadioAddress
Router::GetAddress() const
{
    return m_parts->context.link.GetRadioAddress();
}

bool
Router::IsRoot() const
{
    return m_root;
}

bool
Router::IsOpen() const
{
    return m_open;
}

bool
Router::HasStopped() const
{
    return m_stopped;
}

Advertisement
Router::GetPlace() const
{
    return {GetAddress(), m_parts->dodag.GetParents().GetVersion(), m_parts->dodag.GetRank()};
}

std::optional<RadioAddress>
Router::GetParent() const
{
    return m_parts->dodag.GetParents().GetParent();
}

std::vector<Advertisement>
Router::ListCandidates() const
{
    return m_parts->dodag.GetParents().ListCandidates();
}

const std::vector<RadioAddress>&
Router::GetHeardBlacklist() const
{
    return m_parts->gossip.GetListed();
}

bool
Router::Shuns(RadioAddress other) const
{
    const std::vector<RadioAddress>& listed = GetHeardBlacklist();
    return !listed.empty() && m_conduct->ShouldHeedBlacklist() &&
           (std::binary_search(listed.begin(), listed.end(), other) ||
            (m_parts->watch && m_parts->watch->IsAliasOfAny(other, listed)));
}

} // namespace ns3::wsn
