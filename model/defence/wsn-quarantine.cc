// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-quarantine.h"

#include "ns3/wsn-error.h"

#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/uinteger.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace ns3::wsn
{

NS_LOG_COMPONENT_DEFINE("WsnQuarantine");
NS_OBJECT_ENSURE_REGISTERED(Quarantine);

TypeId
Quarantine::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::Quarantine")
            .SetParent<Object>()
            .SetGroupName("WsnIds")
            .AddConstructor<Quarantine>()
            .AddAttribute("EvidenceThreshold",
                          "The evidence that lists a sensor. A round adds at most 1, or 2 if a "
                          "conclusive sign backs the accusation.",
                          DoubleValue(1.2),
                          MakeDoubleAccessor(&Quarantine::m_threshold),
                          MakeDoubleChecker<double>(LEAST_THRESHOLD, MOST_THRESHOLD))
            .AddAttribute(
                "EvidenceHalfLifeRounds",
                "The rounds in which evidence fades to half. Evidence against a head fades only "
                "when it has a blameless turn, by the rounds since its last, or 20 at most.",
                DoubleValue(60),
                MakeDoubleAccessor(&Quarantine::m_halfLifeRounds),
                MakeDoubleChecker<double>(0.1, 1e6))
            .AddAttribute("BanRounds",
                          "The length of a first ban. Each further one is twice the last.",
                          UintegerValue(40),
                          MakeUintegerAccessor(&Quarantine::m_banRounds),
                          MakeUintegerChecker<uint32_t>(1, MAX_ROUNDS))
            .AddAttribute(
                "MaxSuspectShare",
                "While a greater share of the sensors have a quarter of the evidence that lists "
                "one, the detector is taken to be wrong, and nobody is listed.",
                DoubleValue(0.5),
                MakeDoubleAccessor(&Quarantine::m_maxSuspectShare),
                MakeDoubleChecker<double>(0, 1))
            .AddTraceSource("Listed",
                            "A sensor is put on the blacklist, from the next round on.",
                            MakeTraceSourceAccessor(&Quarantine::m_listedTrace),
                            "ns3::wsn::Quarantine::ListedTracedCallback");
    return tid;
}

void
Quarantine::Guard(Ptr<SensorNetwork> network)
{
    network->SetBlacklist({});
    network->AggregateObject(this);
    network->TraceConnectWithoutContext("Response", MakeCallback(&Quarantine::OnResponse, this));
    network->TraceConnectWithoutContext("RoundStart",
                                        MakeCallback(&Quarantine::OnRoundStart, this));
}

void
Quarantine::Accuse(uint32_t node, double weight)
{
    m_accusations.emplace_back(node, weight);
}

std::vector<std::pair<uint32_t, double>>&
Quarantine::Accusations()
{
    return m_accusations;
}

void
Quarantine::NoteHead(uint32_t node)
{
    m_heads.insert(node);
}

void
Quarantine::Suspend(std::string reason)
{
    m_suspension = std::move(reason);
}

const Notes&
Quarantine::GetNotes() const
{
    return m_notes;
}

uint32_t
Quarantine::GetSuspendedRounds() const
{
    return m_suspendedRounds;
}

void
Quarantine::Fade(uint32_t round)
{
    constexpr uint32_t MOST_ROUNDS_A_TURN = 20; // one cycle at LEACH's usual 5% of heads
    std::set<uint32_t> accused;
    for (const auto& [node, weight] : m_accusations)
    {
        accused.insert(node);
    }
    for (auto& [node, one] : m_cases)
    {
        uint32_t rounds = 1;
        if (one.lastTurn > 0)
        {
            const bool led = m_heads.count(node) > 0;
            rounds = led && accused.count(node) == 0
                         ? std::min(round - one.lastTurn, MOST_ROUNDS_A_TURN)
                         : 0;
            one.lastTurn = led ? round : one.lastTurn;
        }
        one.evidence *= std::exp2(-(rounds / m_halfLifeRounds));
    }
}

void
Quarantine::Weigh(uint32_t round, uint32_t node, double weight)
{
    if (node >= GetObject<SensorNetwork>()->GetSensors().size() || std::isnan(weight))
    {
        throw Error("the accusation of node " + std::to_string(node) +
                    " has no weight, or there is no such sensor.");
    }
    Case& accused = m_cases[node];
    accused.evidence += weight;
    accused.lastTurn = m_heads.count(node) > 0 ? round : 0;
}

void
Quarantine::CheckPlausible()
{
    const auto suspects = std::count_if(m_cases.begin(), m_cases.end(), [&](const auto& one) {
        return one.second.evidence >= m_threshold / 4;
    });
    const std::size_t sensors = GetObject<SensorNetwork>()->GetSensors().size();
    if (m_suspension.empty() && suspects > m_maxSuspectShare * sensors)
    {
        Suspend(fmt::format(
            "the detector suspects {} of the {} sensors, which is more likely its own fault than "
            "theirs. Train it on a network like this one, or raise max_suspect_share",
            suspects,
            sensors));
    }
}

void
Quarantine::Ban(uint32_t round, uint32_t node)
{
    constexpr uint32_t MOST_DOUBLINGS = 20;
    Case& accused = m_cases[node];
    const uint64_t rounds = uint64_t{m_banRounds} << std::min(accused.bans++, MOST_DOUBLINGS);
    accused.bannedUntil = static_cast<uint32_t>(std::min<uint64_t>(round + rounds, UINT32_MAX));
    NS_LOG_INFO("sensor " << node << " is listed until round " << accused.bannedUntil);
    m_listedTrace(node, round, accused.bannedUntil);
}

void
Quarantine::OnResponse(uint32_t round)
{
    Fade(round);
    const auto accusations = std::exchange(m_accusations, {});
    for (const auto& [node, weight] : accusations)
    {
        Weigh(round, node, weight);
    }
    m_heads.clear();
    CheckPlausible();
    if (const std::string reason = std::exchange(m_suspension, ""); !reason.empty())
    {
        if (m_suspendedRounds++ == 0)
        {
            m_notes.push_back(
                fmt::format("the blacklist was suspended in round {}, since {}.", round, reason));
        }
        return;
    }
    for (const auto& [node, weight] : accusations)
    {
        if (m_cases[node].evidence >= m_threshold && m_cases[node].bannedUntil <= round)
        {
            Ban(round, node);
        }
    }
}

void
Quarantine::OnRoundStart(uint32_t round)
{
    std::vector<uint32_t> listed;
    for (const auto& [node, one] : m_cases)
    {
        if (one.bannedUntil >= round)
        {
            listed.push_back(node);
        }
    }
    GetObject<SensorNetwork>()->SetBlacklist(listed);
}

} // namespace ns3::wsn
