// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/leach/reports/evidence.h"

#include "datasets/table/lists.h"
#include "model/leach/reports/energy-bound.h"

#include "ns3/wsn-compat.h"
#include "ns3/wsn-records.h"
#include "ns3/wsn-statistics.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>

namespace ns3::wsn
{
namespace
{

/// The lower median of `values` and that many zeros.
uint32_t
Median(std::vector<uint32_t> values, std::size_t zeros = 0)
{
    const std::size_t count = values.size() + zeros;
    if (count == 0 || (count - 1) / 2 < zeros)
    {
        return 0;
    }
    const auto middle = values.begin() + static_cast<std::ptrdiff_t>((count - 1) / 2 - zeros);
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

double
MedianCounter(const std::vector<const Report*>& reports, std::size_t counter)
{
    return ValueAtShare(
        Transformed(reports, [&](const Report* report) { return report->counters[counter]; }),
        0.5);
}

/// What the members of one head say of it.
struct Testimony
{
    explicit Testimony(const std::vector<const Report*>& members)
        : witnesses(static_cast<uint32_t>(members.size()))
    {
        std::vector<uint32_t> sizes;
        std::set<uint32_t> slots;
        for (const Report* member : members)
        {
            sizes.push_back(member->clusterSize);
            slots.insert(member->slot);
            toldAlone += member->toldAlone ? 1 : 0;
            keptAwake += member->keptAwake ? 1 : 0;
            dataSent += member->dataSent;
        }
        // No lie can make a cluster smaller than the number who claim to be in it.
        clusterSize = std::max(witnesses, Median(sizes));
        inSharedSlots = witnesses - static_cast<uint32_t>(slots.size());
    }

    double Share(uint32_t count) const
    {
        return witnesses == 0 ? 0 : static_cast<double>(count) / witnesses;
    }

    uint32_t witnesses;
    uint32_t clusterSize{0};
    uint32_t toldAlone{0};
    uint32_t keptAwake{0};
    uint32_t inSharedSlots{0};
    double dataSent{0};
};

} // namespace

Evidence::Evidence(const LeachNetwork& network, uint32_t cycleRounds)
    : m_network(network),
      m_counters(network.ListAppendedCounters()),
      m_dossiers(network.GetSensors().size()),
      m_cycleRounds(cycleRounds),
      m_turnsInCycle(m_dossiers.size()),
      m_lastReported(m_dossiers.size()),
      m_lastLeftJ(m_dossiers.size())
{
}

Evidence::Dossier*
Evidence::Find(RadioAddress address)
{
    const std::optional<uint32_t> node = m_network.FindSensor(address);
    return node ? &m_dossiers[*node] : nullptr;
}

void
Evidence::HearAdvert(RadioAddress sender)
{
    if (Dossier* dossier = Find(sender))
    {
        ++dossier->advertsHeard;
    }
}

void
Evidence::HearData(RadioAddress sender)
{
    if (Dossier* dossier = Find(sender))
    {
        ++dossier->dataHeard;
    }
}

void
Evidence::HearReport(RadioAddress sender, const Packet& body)
{
    if (Dossier* dossier = Find(sender))
    {
        Report& report = dossier->report.emplace();
        report.counters.resize(m_counters.size());
        body.PeekHeader(report);
    }
}

void
Evidence::WeighTestimony(const Deployment& deployment)
{
    // A report from within a sender's range that leaves it out says that it sent no advert, unless
    // its list is full.
    const auto couldList = [&](const Dossier& witness, const Dossier& sender) {
        const std::optional<Vector>& here = deployment.positionsM[&witness - m_dossiers.data()];
        const std::optional<Vector>& there = deployment.positionsM[&sender - m_dossiers.data()];
        return &witness != &sender && witness.report && here && there &&
               witness.report->heard.size() < deployment.mostHeard &&
               DistanceSquaredM2(*here, *there) <=
                   deployment.advertRangeM * deployment.advertRangeM;
    };
    for (const Dossier& witness : m_dossiers)
    {
        if (!witness.report)
        {
            continue;
        }
        for (const Report::Heard& heard : witness.report->heard)
        {
            if (Dossier* sender = Find(heard.sender))
            {
                sender->advertsWitnessed.push_back(heard.adverts);
                sender->listedByNeighbours += couldList(witness, *sender) ? 1 : 0;
            }
        }
    }
    for (Dossier& dossier : m_dossiers)
    {
        const std::size_t neighbours =
            dossier.advertsWitnessed.empty()
                ? 0
                : std::count_if(m_dossiers.begin(), m_dossiers.end(), [&](const Dossier& witness) {
                      return couldList(witness, dossier);
                  });
        const std::size_t denials = neighbours - std::min(neighbours, dossier.listedByNeighbours);
        dossier.adverts = std::max(dossier.advertsHeard, Median(dossier.advertsWitnessed, denials));
        if (dossier.adverts == 0 && dossier.report)
        {
            dossier.adverts = dossier.report->advertsSent; // nobody could hear it
        }
    }

    // A witness that is caught in one lie is not believed on its cluster either.
    const auto isSlander = [&](const Report::Heard& heard) {
        const Dossier* sender = Find(heard.sender);
        return sender != nullptr && sender->adverts <= 1 && heard.adverts > 2;
    };
    for (Dossier& witness : m_dossiers)
    {
        if (const std::optional<Report>& report = witness.report)
        {
            witness.outvoted = std::any_of(report->heard.begin(), report->heard.end(), isSlander);
            if (Dossier* head = Find(report->head); head != nullptr && !witness.outvoted)
            {
                head->members.push_back(&*report);
            }
            if (witness.adverts > 0 && !witness.outvoted)
            {
                TakeCounts(witness, *report);
            }
        }
    }
}

void
Evidence::TakeCounts(const Dossier& head, const Report& report)
{
    for (const Report::Excess& excess : report.excesses)
    {
        Dossier* member = Find(excess.member);
        if (member != nullptr && (!member->report || Find(member->report->head) == &head))
        {
            member->counted = excess.packets;
        }
    }
}

double
Evidence::FindSpentJ(std::size_t node, uint32_t round) const
{
    // Its battery also shows what it spent after its last report, as far as single precision does.
    const Report& report = m_dossiers[node].report.value();
    const double roundingJ = m_lastLeftJ[node] * std::numeric_limits<float>::epsilon();
    return std::fmax(
        report.energySpentJ,
        m_lastReported[node] + 1 == round ? m_lastLeftJ[node] - report.energyLeftJ - roundingJ : 0);
}

void
Evidence::AddRow(std::size_t node, uint32_t round, Table& records)
{
    const Dossier& dossier = m_dossiers[node];
    const Report* own = dossier.report ? &*dossier.report : nullptr;
    const bool isHead = dossier.adverts > 0;
    const Testimony testimony(isHead ? dossier.members : std::vector<const Report*>());
    const Dossier* head = own != nullptr && !isHead ? Find(own->head) : nullptr;

    const auto put = [&](const std::string& name, double value) {
        records.Get(name).values.push_back(value);
    };
    const auto word = [&](auto Report::*field) {
        return own != nullptr ? static_cast<double>(own->*field) : NAN;
    };
    const auto asHead = [&](double value) { return isHead ? value : 0; };
    const auto asMember = [&](double value) { return isHead ? 0 : value; };

    const bool witnessed = testimony.witnesses > 0;
    const double members =
        witnessed || own == nullptr ? testimony.clusterSize : asHead(own->joinsReceived);
    const double witnessedSchedules = 2 * testimony.toldAlone > testimony.witnesses ? members : 1;
    const double schedules = witnessed        ? witnessedSchedules
                             : own != nullptr ? asHead(own->schedulesSent)
                                              : 0;

    put("node", node);
    put("head_id",
        isHead                                 ? node
        : head != nullptr && head->adverts > 0 ? head - m_dossiers.data()
                                               : static_cast<double>(NO_HEAD_ID));
    put("is_head", asHead(1));
    put("dist_to_head_m", asMember(word(&Report::distanceM)));
    put("adv_sent", dossier.adverts);
    put("adv_received", word(&Report::advertsReceived));
    put("join_sent", asMember(word(&Report::joinSent)));
    put("join_received", members);
    put("schedule_sent", schedules);
    put("schedule_received", asMember(word(&Report::scheduleReceived)));
    put("rank", asMember(word(&Report::slot)));
    put("data_sent",
        asMember(dossier.counted > 0 ? std::fmax(dossier.counted, word(&Report::dataSent))
                                     : word(&Report::dataSent)));
    put("data_received", own != nullptr ? own->dataReceived : testimony.dataSent);
    put("data_sent_to_bs", dossier.dataHeard);
    put("dist_head_to_bs_m", word(&Report::distToBaseStationM));
    put("send_code", asMember(word(&Report::code)));
    put("energy_spent_j", word(&Report::energySpentJ));
    put("rssi_dbm", asMember(word(&Report::advertPowerDbm)));
    put("max_dist_to_head_m", asHead(word(&Report::maxDistanceM)));
    put("mean_dist_to_head_m", asHead(word(&Report::distanceM)));
    put("energy_left_j", word(&Report::energyLeftJ));
    for (std::size_t i = 0; i < m_counters.size(); ++i)
    {
        const std::string& name = m_counters[i]->column.name;
        put(name,
            name == CLUSTERED_COLUMN && witnessed ? MedianCounter(dossier.members, i)
            : own != nullptr                      ? own->counters[i]
                                                  : NAN);
    }

    // Losses make witnesses count too few adverts, but hardly half as many as another.
    const auto isOutvoted = [&](const Report::Heard& heard) {
        const Dossier* sender = Find(heard.sender);
        return sender != nullptr && heard.adverts > 2 * std::max(1U, sender->adverts);
    };
    const bool disputed =
        own != nullptr && (own->joinsReceived != members || own->schedulesSent != schedules ||
                           own->advertsSent < dossier.adverts || own->dataSent < dossier.counted ||
                           std::any_of(own->heard.begin(), own->heard.end(), isOutvoted));
    put(REPORTED_COLUMN, own != nullptr ? 1 : 0);
    put("witnesses", testimony.witnesses);
    put("disputed", disputed ? 1 : 0);
    put("shared_slot_share", testimony.Share(testimony.inSharedSlots));
    put("kept_awake_share", testimony.Share(testimony.keptAwake));
    put("outvoted", dossier.outvoted ? 1 : 0);
    put("energy_share",
        own != nullptr ? FindSpentJ(node, round) / BoundEnergyJ(m_network, *own) : NAN);
    put("repeat_turns", isHead && m_cycleRounds > 0 ? m_turnsInCycle[node]++ : 0);
}

void
Evidence::EndRound(uint32_t round, double timeS, const Deployment& deployment, Table& records)
{
    if (m_cycleRounds > 0 && (round - 1) % m_cycleRounds == 0)
    {
        std::fill(m_turnsInCycle.begin(), m_turnsInCycle.end(), 0);
    }
    WeighTestimony(deployment);
    constexpr uint32_t RECENT_ROUNDS = 5;   // after these, a silent sensor is taken for dead
    std::map<RadioAddress, double> uplinks; // by station
    double arrived = 0;
    double expected = 0;
    for (std::size_t node = 0; node < m_dossiers.size(); ++node)
    {
        AddRow(node, round, records);
        uplinks[deployment.stations[node]] += m_dossiers[node].dataHeard;
        if (m_dossiers[node].report)
        {
            ++arrived;
            m_lastReported[node] = round;
            m_lastLeftJ[node] = m_dossiers[node].report->energyLeftJ;
        }
        expected += round - m_lastReported[node] <= RECENT_ROUNDS ? 1 : 0;
    }
    std::vector<double>& uplink = records.Get("uplink_packets").values;
    for (std::size_t node = 0; node < m_dossiers.size(); ++node)
    {
        uplink.push_back(m_dossiers[node].adverts > 0 ? uplinks[deployment.stations[node]] : 0);
    }
    records.Get("reports_share")
        .values.assign(m_dossiers.size(), arrived / std::max(1.0, expected));
    records.Get("run").values.assign(m_dossiers.size(), 0);
    records.Get("round").values.assign(m_dossiers.size(), round);
    records.Get("time_s").values.assign(m_dossiers.size(), timeS);
    m_dossiers.assign(m_dossiers.size(), {});
}

} // namespace ns3::wsn
