// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/routing/routing-evidence.h"

#include "datasets/table/numbers.h"

#include "ns3/simulator.h"

#include <algorithm>
#include <map>

namespace ns3::wsn
{

namespace
{

/// Over the sightings for which `valueOf` is not NaN; `otherwise` if there is none.
template <typename ValueOf>
double
MedianSeen(const std::vector<Sighting>& sightings, double otherwise, const ValueOf& valueOf)
{
    std::vector<double> values;
    for (const Sighting& sighting : sightings)
    {
        if (const double value = valueOf(sighting.seen); !std::isnan(value))
        {
            values.push_back(value);
        }
    }
    return values.empty() ? otherwise : Quantile(values, 0.5);
}

double
KnownRank(double rank)
{
    return rank > 0 && rank < INFINITE_RANK ? rank : NAN;
}

} // namespace

double
RoutingEvidence::Dossier::ArrivedShare() const
{
    return arrived == 0 ? 0 : static_cast<double>(arrived) / std::max(arrived, numbered);
}

double
RoutingEvidence::Dossier::RankOverParent() const
{
    return (rank - parentRank) / HOP_RANK;
}

RoutingEvidence::RoutingEvidence(const SensorNetwork& network)
    : m_network(network),
      m_sensors(network.GetSensors().size()),
      m_identities(network),
      m_dossiers(m_sensors + network.GetStations().size()),
      m_highestSequences(m_dossiers.size()),
      m_parents(m_dossiers.size(), -1),
      m_pastRanksOverParent(m_sensors, NAN)
{
}

RoutingEvidence::Dossier*
RoutingEvidence::Find(RadioAddress address)
{
    const int64_t node = NumberOf(m_network, address);
    return node < 0 ? nullptr : &m_dossiers[node];
}

void
RoutingEvidence::HearPacket(const RplHeader& header, const Packet& payload)
{
    Dossier* dossier = Find(header.source);
    if (dossier == nullptr)
    {
        return;
    }
    ++dossier->arrived;
    uint16_t& highest = m_highestSequences[dossier - m_dossiers.data()];
    if (const auto lead = static_cast<int16_t>(header.sequence - highest); lead > 0)
    {
        dossier->numbered += lead;
        highest = header.sequence;
    }
    if (header.type != RplHeader::Type::Payload)
    {
        RoutingReport report;
        payload.PeekHeader(report);
        HearReport(header.source, report);
    }
}

void
RoutingEvidence::HearReport(RadioAddress sender, const RoutingReport& report)
{
    Dossier* dossier = Find(sender);
    if (dossier != nullptr && report.round == static_cast<uint8_t>(m_network.GetRound()))
    {
        dossier->report = report;
    }
}

void
RoutingEvidence::GatherSightings()
{
    std::vector<Sighting> sightings;
    for (std::size_t witness = 0; witness < m_dossiers.size(); ++witness)
    {
        const std::optional<RoutingReport>& report = m_dossiers[witness].report;
        for (std::size_t i = 0; report && i < report->neighbours.size(); ++i)
        {
            if (const int64_t named = NumberOf(m_network, report->neighbours[i].address);
                named >= 0)
            {
                sightings.push_back(
                    {witness, static_cast<std::size_t>(named), report->neighbours[i]});
            }
        }
    }
    m_identities.Examine(sightings);

    for (const Sighting& sighting : sightings)
    {
        Dossier& witness = m_dossiers[sighting.witness];
        if (witness.report && witness.report->parent == sighting.seen.address)
        {
            witness.parentRank = KnownRank(sighting.seen.rank);
            m_parents[sighting.witness] = sighting.impostor
                                              ? static_cast<int64_t>(*sighting.impostor)
                                          : sighting.tooFar ? -1
                                                            : static_cast<int64_t>(sighting.named);
        }
        if (sighting.tooFar)
        {
            ++m_dossiers[sighting.named].farWitnesses;
        }
        else if (!sighting.doubtful)
        {
            m_dossiers[sighting.named].sightings.push_back(sighting);
        }
    }
    // What an impostor did under another's name is its own deed.
    for (const Sighting& forged : sightings)
    {
        if (forged.impostor)
        {
            Dossier& impostor = m_dossiers[*forged.impostor];
            ++impostor.forgeryWitnesses;
            for (Sighting& own : impostor.sightings)
            {
                own.seen.taken += own.witness == forged.witness ? forged.seen.taken : 0;
                own.seen.dios += own.witness == forged.witness ? forged.seen.dios : 0;
            }
        }
    }
}

void
RoutingEvidence::PlaceInTree()
{
    for (std::size_t node = 0; node < m_dossiers.size(); ++node)
    {
        Dossier& dossier = m_dossiers[node];
        const double ownWord = dossier.report ? KnownRank(dossier.report->counters.rank) : NAN;
        const auto rankOf = [](const auto& seen) { return KnownRank(seen.rank); };
        dossier.rank = node < m_sensors ? MedianSeen(dossier.sightings, ownWord, rankOf) : HOP_RANK;
    }
    for (std::size_t node = 0; node < m_sensors; ++node)
    {
        Dossier& dossier = m_dossiers[node];
        const auto isParent = [&](const Sighting& sighting) { return sighting.seen.child; };
        const auto claim =
            std::find_if(dossier.sightings.begin(), dossier.sightings.end(), isParent);
        const auto isNamed = [&](const Sighting& sighting) {
            return sighting.seen.child && static_cast<int64_t>(sighting.witness) == m_parents[node];
        };
        if (claim != dossier.sightings.end() &&
            !(dossier.report && std::any_of(claim, dossier.sightings.end(), isNamed)))
        {
            m_parents[node] = static_cast<int64_t>(claim->witness);
            dossier.parentRank = m_dossiers[claim->witness].rank;
        }
        if (m_parents[node] >= 0)
        {
            Dossier& parent = m_dossiers[m_parents[node]];
            ++parent.children;
            parent.childrenArrived += dossier.ArrivedShare();
        }
    }
}

void
RoutingEvidence::TraceVersions()
{
    using Adoption = RoutingReport::Adoption;
    std::map<std::pair<uint8_t, RadioAddress>, std::vector<uint32_t>>
        timesMs; // by version and source
    for (const Dossier& witness : m_dossiers)
    {
        for (const Adoption& one :
             witness.report ? witness.report->adoptions : std::vector<Adoption>())
        {
            timesMs[{one.version, one.from}].push_back(one.timeMs);
        }
    }
    // A liar can backdate its own adoption, so it takes a second witness to make a sensor the
    // first.
    std::map<uint8_t, std::pair<uint32_t, RadioAddress>> firsts;
    for (auto& [key, times] : timesMs)
    {
        std::sort(times.begin(), times.end());
        const std::size_t sure = m_network.FindStation(key.second) ? 0 : 1;
        if (sure < times.size())
        {
            const std::pair spread(times[sure], key.second);
            auto& first = firsts.emplace(key.first, spread).first->second;
            first = std::min(first, spread);
        }
    }
    for (const auto& entry : timesMs)
    {
        const uint8_t version = entry.first.first;
        const RadioAddress from = entry.first.second;
        const uint32_t timeMs = entry.second[entry.second.size() > 1 ? 1 : 0];
        Dossier* source = Find(from);
        if (source == nullptr || timeMs < m_roundStartMs)
        {
            continue;
        }
        source->versionsFirst +=
            firsts.count(version) > 0 && firsts.at(version).second == from ? 1 : 0;
        const auto explains = [&](const Adoption& own) {
            return own.version == version && own.timeMs <= timeMs;
        };
        const std::optional<RoutingReport>& report = source->report;
        if (report && std::none_of(report->adoptions.begin(), report->adoptions.end(), explains))
        {
            ++source->versionsUnexplained;
        }
    }
}

void
RoutingEvidence::AddRow(std::size_t node, Table& records) const
{
    const Dossier& dossier = m_dossiers[node];
    const auto put = [&](const char* name, double value) {
        records.Get(name).values.push_back(value);
    };
    const auto witnessed = [&](double otherwise, const auto& valueOf) {
        return MedianSeen(dossier.sightings, otherwise, valueOf);
    };

    RoutingCounters counters;
    for (const RoutingCounters::Field& field : RoutingCounters::Fields())
    {
        counters.*field.value = dossier.report ? dossier.report->counters.*field.value : NAN;
    }
    counters.rank = std::isnan(dossier.rank) ? counters.rank : std::round(dossier.rank);
    counters.rankOverParent = dossier.RankOverParent();
    counters.diosSent =
        std::floor(witnessed(counters.diosSent, [](const auto& seen) { return seen.dios; }));
    counters.solicitationsSent = std::floor(
        witnessed(counters.solicitationsSent, [](const auto& seen) { return seen.solicitations; }));
    put("parent_id", static_cast<double>(m_parents[node]));
    for (const RoutingCounters::Field& field : RoutingCounters::Fields())
    {
        put(field.column, counters.*field.value);
    }

    double bestRank = NAN;
    for (const Sighting& sighting : dossier.sightings)
    {
        bestRank = std::fmin(bestRank, m_dossiers[sighting.witness].rank);
    }
    const int64_t parent = m_parents[node];
    const bool relayed = parent >= 0 && parent < static_cast<int64_t>(m_sensors);
    put("routing_reported", dossier.report ? 1 : 0);
    put("relay_missing", counters.relayReceived - counters.relaySent - counters.queued);
    put("relay_witnesses", static_cast<double>(dossier.sightings.size()));
    put("seen_taking", witnessed(0, [](const auto& seen) { return seen.taken; }));
    put("seen_keeping",
        witnessed(0, [](const auto& seen) { return 1.0 * seen.taken - seen.relayed; }));
    put("relayed_share", witnessed(1, [](const auto& seen) {
            return seen.taken + seen.relayed > 0
                       ? 1.0 * seen.relayed / std::max(seen.relayed, seen.taken)
                       : NAN;
        }));
    put("sequence_gap", std::max(0.0, 1.0 * dossier.numbered - dossier.arrived));
    put("arrived_share", dossier.ArrivedShare());
    put("rpl_children", dossier.children);
    put("children_arrived_share",
        dossier.children > 0 ? dossier.childrenArrived / dossier.children : 1);
    put("parent_arrived_share", relayed ? m_dossiers[parent].ArrivedShare() : 1);
    put("lasting_rank_over_parent",
        std::fmax(dossier.RankOverParent(), m_pastRanksOverParent[node]));
    put("rank_over_best", (dossier.rank - bestRank) / HOP_RANK);
    put("parent_over_best", (dossier.parentRank - bestRank) / HOP_RANK);
    put("far_witnesses", dossier.farWitnesses);
    put("forgery_witnesses", dossier.forgeryWitnesses);
    put("versions_first", dossier.versionsFirst);
    put("versions_unexplained", dossier.versionsUnexplained);
}

void
RoutingEvidence::EndRound(Table& records)
{
    GatherSightings();
    PlaceInTree();
    TraceVersions();
    for (std::size_t node = 0; node < m_sensors; ++node)
    {
        AddRow(node, records);
        m_pastRanksOverParent[node] = m_dossiers[node].RankOverParent();
    }
    m_dossiers.assign(m_dossiers.size(), {});
    m_roundStartMs = Simulator::Now().GetMilliSeconds();
}

} // namespace ns3::wsn
