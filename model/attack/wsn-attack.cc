// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-attack.h"

#include "ns3/wsn-error.h"

#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/node.h"
#include "ns3/object-factory.h"
#include "ns3/uinteger.h"

#include <fmt/format.h>

namespace ns3::wsn
{

NS_LOG_COMPONENT_DEFINE("WsnAttack");
NS_OBJECT_ENSURE_REGISTERED(Attack);

TypeId
Attack::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::Attack")
            .SetParent<Object>()
            .SetGroupName("WsnIds")
            .AddAttribute("StartRound",
                          "The first round in which it acts; rounds count from 1.",
                          UintegerValue(1),
                          MakeUintegerAccessor(&Attack::m_startRound),
                          MakeUintegerChecker<uint32_t>(1, 1000000))
            .AddAttribute("StopRound",
                          "The last round in which it acts.",
                          UintegerValue(1000000),
                          MakeUintegerAccessor(&Attack::m_stopRound),
                          MakeUintegerChecker<uint32_t>(1, 1000000))
            .AddAttribute("HeadProbability",
                          "Its chance of making itself head in a round, from 0 to 1. -1: it is "
                          "elected like anyone.",
                          DoubleValue(-1),
                          MakeDoubleAccessor(&Attack::m_headProbability),
                          MakeDoubleChecker<double>(-1, 1))
            .AddTraceSource("CarriedOut",
                            "The attack acts, for the first time in this round.",
                            MakeTraceSourceAccessor(&Attack::m_carriedOutTrace),
                            "ns3::wsn::Attack::CarriedOutTracedCallback");
    return tid;
}

Ptr<Attack>
Attack::Of(const LeachSensor& sensor)
{
    return sensor.IsCompromised() ? sensor.GetNode()->GetObject<Attack>() : nullptr;
}

void
Attack::Validate() const
{
    if (m_stopRound < m_startRound)
    {
        throw Error(
            fmt::format("the attack stops in round {}, before it starts in round {}. Swap the two.",
                        m_stopRound,
                        m_startRound));
    }
    if (m_headProbability < 0 && m_headProbability != -1)
    {
        throw Error(
            fmt::format("the head probability is {}. Give one from 0 to 1, or leave it out.",
                        m_headProbability));
    }
}

void
Attack::Compromise(Ptr<LeachSensor> sensor)
{
    Validate();
    if (sensor->IsCompromised())
    {
        throw Error(
            fmt::format("node {} is given two attacks. A node has at most one.", sensor->GetId()));
    }
    m_sensor = sensor;
    sensor->MarkCompromised();
    sensor->GetNode()->AggregateObject(this);
    sensor->GetNetwork()->TraceConnectWithoutContext("RoundStart",
                                                     MakeCallback(&Attack::OnRoundStart, this));
}

void
Attack::OnRoundStart(uint32_t round)
{
    m_sensor->SetConduct(round >= m_startRound && round <= m_stopRound ? this : nullptr);
}

bool
Attack::ShouldLead(bool elected)
{
    return m_headProbability < 0 ? elected : m_leadRandom->GetValue() < m_headProbability;
}

void
Attack::MarkCarriedOut()
{
    const uint32_t round = m_sensor->GetCounters().round;
    if (m_carriedOutIn != round)
    {
        NS_LOG_INFO("sensor " << m_sensor->GetId() << " attacks in round " << round << ": "
                              << GetLabel());
        m_carriedOutIn = round;
        m_carriedOutTrace(round);
    }
}

bool
Attack::WasCarriedOutIn(uint32_t round) const
{
    return m_carriedOutIn == round;
}

int64_t
Attack::AssignStreams(int64_t stream)
{
    m_leadRandom->SetStream(stream);
    m_random->SetStream(stream + 1);
    return STREAMS;
}

LeachSensor&
Attack::GetSensor() const
{
    return *m_sensor;
}

UniformRandomVariable&
Attack::GetRandom() const
{
    return *m_random;
}

void
Attack::DoDispose()
{
    m_sensor = nullptr;
    Object::DoDispose();
}

std::map<std::string, TypeId>
FindAttackTypes()
{
    std::map<std::string, TypeId> types;
    for (uint16_t i = 0; i < TypeId::GetRegisteredN(); ++i)
    {
        const TypeId type = TypeId::GetRegistered(i);
        if (type.HasConstructor() && type.IsChildOf(Attack::GetTypeId()))
        {
            ObjectFactory factory;
            factory.SetTypeId(type);
            types.emplace(factory.Create<Attack>()->GetLabel(), type);
        }
    }
    return types;
}

} // namespace ns3::wsn
