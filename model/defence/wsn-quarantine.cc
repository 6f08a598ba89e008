// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-quarantine.h"

#include "ns3/wsn-error.h"

#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/uinteger.h"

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
                          "The evidence that lists a sensor. A round adds at most 1, so above 1 no "
                          "single round is enough.",
                          DoubleValue(1.2),
                          MakeDoubleAccessor(&Quarantine::m_threshold),
                          MakeDoubleChecker<double>(0.01, 1000))
            .AddAttribute("EvidenceHalfLifeRounds",
                          "The rounds in which evidence fades to half. An elected attacker shows "
                          "itself only once a cycle.",
                          DoubleValue(60),
                          MakeDoubleAccessor(&Quarantine::m_halfLifeRounds),
                          MakeDoubleChecker<double>(0.1, 1e6))
            .AddAttribute("BanRounds",
                          "The length of a first ban. Each further one is twice the last.",
                          UintegerValue(40),
                          MakeUintegerAccessor(&Quarantine::m_banRounds),
                          MakeUintegerChecker<uint32_t>(1, MAX_ROUNDS))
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
Quarantine::OnResponse(uint32_t round)
{
    for (const auto& [node, weight] : std::exchange(m_accusations, {}))
    {
        if (node >= GetObject<SensorNetwork>()->GetSensors().size() || std::isnan(weight))
        {
            throw Error("the accusation of node " + std::to_string(node) +
                        " has no weight, or there is no such sensor.");
        }
        Case& accused = m_cases[node];
        accused.evidence =
            accused.evidence * std::exp2(-((round - accused.lastAccused) / m_halfLifeRounds)) +
            weight;
        accused.lastAccused = round;
        if (accused.evidence >= m_threshold && accused.bannedUntil <= round)
        {
            constexpr uint32_t MOST_DOUBLINGS = 20;
            const uint64_t rounds = uint64_t{m_banRounds}
                                    << std::min(accused.bans++, MOST_DOUBLINGS);
            accused.bannedUntil =
                static_cast<uint32_t>(std::min<uint64_t>(round + rounds, UINT32_MAX));
            NS_LOG_INFO("sensor " << node << " is listed until round " << accused.bannedUntil);
            m_listedTrace(node, round, accused.bannedUntil);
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
