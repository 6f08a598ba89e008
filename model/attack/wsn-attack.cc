// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-attack.h"

#include "model/attack/conspiracy.h"
#include "model/attack/lies.h"
#include "model/network/named-types.h"
#include "support/scramble.h"

#include "ns3/wsn-battery.h"
#include "ns3/wsn-compat.h"
#include "ns3/wsn-error.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/node.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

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
                          MakeUintegerChecker<uint32_t>(1, MAX_ROUNDS))
            .AddAttribute("StopRound",
                          "The last round in which it acts.",
                          UintegerValue(MAX_ROUNDS),
                          MakeUintegerAccessor(&Attack::m_stopRound),
                          MakeUintegerChecker<uint32_t>(1, MAX_ROUNDS))
            .AddAttribute("HeadProbability",
                          "Its chance of making itself head in a round, from 0 to 1. -1: it is "
                          "elected like anyone.",
                          DoubleValue(-1),
                          MakeDoubleAccessor(&Attack::m_headProbability),
                          MakeDoubleChecker<double>(-1, 1))
            .AddAttribute("TakeoverRound",
                          "From this round on it makes itself head in every round; 0 for never.",
                          UintegerValue(0),
                          MakeUintegerAccessor(&Attack::m_takeoverRound),
                          MakeUintegerChecker<uint32_t>(0, MAX_ROUNDS))
            .AddAttribute("BatteryJ",
                          "Its energy at the start, in joules. 0: what it would have if honest.",
                          DoubleValue(0),
                          MakeDoubleAccessor(&Attack::m_batteryJ),
                          MakeDoubleChecker<double>(0, 1e6))
            .AddAttribute(
                "OnRounds",
                "On-off: it acts for this many rounds, then behaves for OffRounds, and so on.",
                UintegerValue(1),
                MakeUintegerAccessor(&Attack::m_onRounds),
                MakeUintegerChecker<uint32_t>(1, MAX_ROUNDS))
            .AddAttribute("OffRounds",
                          "On-off: the rounds for which it behaves in between; 0 for none.",
                          UintegerValue(0),
                          MakeUintegerAccessor(&Attack::m_offRounds),
                          MakeUintegerChecker<uint32_t>(0, MAX_ROUNDS))
            .AddAttribute("Lies",
                          "What it falsifies in its reports: none, self (it claims honest "
                          "counters), frame (it joins others in accusing honest heads), or both. "
                          "Lies turn reports on.",
                          EnumValue(NO_LIES),
                          MakeEnumMemberAccessor(&Attack::m_lies),
                          MakeEnumChecker(NO_LIES,
                                          "none",
                                          LIES_ABOUT_SELF,
                                          "self",
                                          FRAMING_LIES,
                                          "frame",
                                          ALL_LIES,
                                          "both"))
            .AddAttribute("Adaptive",
                          "Whether it seeks the most harm that goes unpunished. It starts faintly, "
                          "grows bolder up to its other settings, and backs off when it or a "
                          "fellow is alerted against or listed.",
                          BooleanValue(false),
                          MakeBooleanAccessor(&Attack::m_adaptive),
                          MakeBooleanChecker())
            .AddTraceSource("CarriedOut",
                            "The attack acts, for the first time in this round.",
                            MakeTraceSourceAccessor(&Attack::m_carriedOutTrace),
                            "ns3::wsn::Attack::CarriedOutTracedCallback");
    return tid;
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
Attack::RequireTarget(const Election& election, bool routed) const
{
    if (NeedsRouting() && !routed)
    {
        throw Error(fmt::format("the {} attack needs routing. Set routing.name = \"rpl\", or start "
                                "from the scenario rpl.",
                                GetLabel()));
    }
    if (NeedsHeads() && !election.FormsClusters() && !(routed && ActsOnRouting()))
    {
        throw Error(fmt::format(
            "{} needs cluster heads, and the protocol {} has none. Choose "
            "another protocol, or {}.",
            m_lies == FRAMING_LIES ? "framing others" : "the " + GetLabel() + " attack",
            election.GetName(),
            ActsOnRouting() ? "set routing.name = \"rpl\"" : "an attack such as dos or jamming"));
    }
}

std::vector<IdleKeys>
Attack::FindIdleKeys() const
{
    std::vector<IdleKeys> idle;
    if (m_offRounds == 0)
    {
        idle.push_back(
            {{"on_rounds"}, {"off_rounds"}, "the attack never pauses", "Set off_rounds"});
    }
    if (m_takeoverRound > 0 && m_takeoverRound <= m_startRound)
    {
        idle.push_back({{"head_probability"},
                        {"takeover_round", "start_round"},
                        "the attacker takes over from its first round",
                        "Make takeover_round later"});
    }
    return idle;
}

bool
Attack::NeedsHeads() const
{
    return m_lies == FRAMING_LIES;
}

bool
HeadAttack::NeedsHeads() const
{
    return true;
}

bool
HeadAttack::ActsOnRouting() const
{
    return false;
}

std::vector<std::string>
Attack::ListRoutingKeys() const
{
    return {};
}

bool
Attack::NeedsRouting() const
{
    return false;
}

bool
RoutingAttack::NeedsRouting() const
{
    return true;
}

Router&
RoutingAttack::GetRouter() const
{
    return *GetSensor().GetRouter();
}

bool
Attack::ActsOnRouting() const
{
    return true;
}

bool
Attack::NeedsReports() const
{
    return m_lies != NO_LIES;
}

void
Attack::RequireFit(const Radio& /*radio*/) const
{
}

void
Attack::Compromise(Ptr<LeachSensor> sensor)
{
    Validate();
    RequireFit(sensor->GetRadio());
    RequireTarget(*sensor->GetNetwork()->GetElection(), sensor->GetRouter() != nullptr);
    if (sensor->IsCompromised())
    {
        throw Error(
            fmt::format("node {} is given two attacks. A node has at most one.", sensor->GetId()));
    }
    if (m_batteryJ > 0)
    {
        const Ptr<Battery> battery = sensor->GetNode()->GetObject<Battery>();
        if (!battery || !battery->SetAttributeFailSafe("InitialJ", DoubleValue(m_batteryJ)))
        {
            throw Error(fmt::format("node {} cannot be given a battery of {} J: it has none, or "
                                    "that is too little. Leave the attack's battery out.",
                                    sensor->GetId(),
                                    m_batteryJ));
        }
    }
    if (NeedsReports())
    {
        sensor->GetNetwork()->EnableReports();
    }
    m_sensor = sensor;
    sensor->Compromise(GetLabel());
    sensor->GetNode()->AggregateObject(this);
    sensor->GetNetwork()->TraceConnectWithoutContext("RoundStart",
                                                     MakeCallback(&Attack::OnRoundStart, this));
    if (m_adaptive)
    {
        if (!sensor->GetNetwork()->GetObject<Conspiracy>())
        {
            sensor->GetNetwork()->AggregateObject(CreateObject<Conspiracy>());
        }
        sensor->GetNetwork()->TraceConnectWithoutContext("RoundEnd",
                                                         MakeCallback(&Attack::TakeStock, this));
    }
}

void
Attack::Steer(Order order)
{
    m_order = order;
}

bool
Attack::IsDue() const
{
    const uint32_t round = m_sensor->GetNetwork()->GetRound();
    return round >= m_startRound && round <= m_stopRound &&
           (round - m_startRound) % (m_onRounds + m_offRounds) < m_onRounds;
}

void
Attack::OnRoundStart(uint32_t /*round*/)
{
    if (m_adaptive)
    {
        m_boldness =
            m_listed ? 0 : m_sensor->GetNetwork()->GetObject<Conspiracy>()->GetBoldness(GetLabel());
    }
    const bool active = m_order ? m_order != Order::Behave
                                : IsDue() && m_boldness > 0 && (PacesItself() || DrawBoldly());
    m_roundEnd = Simulator::Now() + m_sensor->GetNetwork()->GetRoundDuration();
    m_sensor->SetConduct(active ? this : nullptr);
    if (active && m_sensor->IsAlive())
    {
        OnActiveRound();
    }
}

void
Attack::TakeStock(uint32_t /*round*/)
{
    const std::vector<RadioAddress>& listed = m_sensor->GetHeardBlacklist();
    const bool wasListed = std::exchange(
        m_listed,
        std::binary_search(listed.begin(), listed.end(), m_sensor->GetRadio().GetRadioAddress()));
    const bool acted = m_sensor->IsAttacking();
    m_sensor->GetNetwork()->GetObject<Conspiracy>()->Tell(
        GetLabel(),
        IsDue(),
        (m_listed && !wasListed) || (acted && m_sensor->GetCounters().alerted));
}

bool
Attack::IsAdaptive() const
{
    return m_adaptive;
}

bool
Attack::DrawBoldly() const
{
    return !m_adaptive || m_leadRandom->GetValue() < m_boldness;
}

bool
Attack::Dares() const
{
    return !(m_adaptive && m_sensor->GetCounters().alerted) && DrawBoldly();
}

bool
Attack::PacesItself() const
{
    return false;
}

void
Attack::OnActiveRound()
{
}

bool
Attack::ShouldReport(Report& report)
{
    if (m_lies == LIES_ABOUT_SELF || m_lies == ALL_LIES)
    {
        PassAsHonest(report, *m_sensor);
    }
    if (m_lies == FRAMING_LIES || m_lies == ALL_LIES)
    {
        FrameHonestHeads(report, *m_sensor, *m_random);
    }
    return true;
}

bool
Attack::ShouldReportRouting(RoutingReport& report)
{
    if (m_lies == LIES_ABOUT_SELF || m_lies == ALL_LIES)
    {
        PassAsHonest(report, *m_sensor);
    }
    if (m_lies == FRAMING_LIES || m_lies == ALL_LIES)
    {
        FrameHonestRelays(report, *m_sensor);
    }
    return true;
}

void
Attack::Repeat(Time period, Time end, const std::function<bool()>& step)
{
    const auto key = static_cast<uint64_t>(m_random->GetValue() * 0x1p53);
    RepeatFrom(Simulator::Now(), {Max(period, TimeStep(1)), end, key, step});
}

void
Attack::SkipSteps(Time span)
{
    m_skipUntil = Simulator::Now() + span;
}

void
Attack::RepeatInRound(Time period, std::function<void()> step)
{
    Repeat(period, m_roundEnd, [this, step = std::move(step)] {
        if (m_sensor->GetRouter()->IsOpen())
        {
            step();
        }
        return m_sensor->IsAlive();
    });
}

void
Attack::RepeatFrom(Time start, const Repetition& repetition)
{
    const Time first = Min(std::exchange(m_skipUntil, Time()), repetition.end);
    const int64_t ticks = repetition.period.GetTimeStep();
    start += TimeStep(std::max<int64_t>(0, (first - start).GetTimeStep()) / ticks * ticks);
    Time next;
    do
    {
        next = start + TimeStep(ScrambleBelow(repetition.key + start.GetTimeStep(), ticks));
        start += repetition.period;
    } while (next < first);
    if (next < repetition.end)
    {
        Simulator::Schedule(next - Simulator::Now(), &Attack::RunRepeated, this, start, repetition);
    }
}

void
Attack::RunRepeated(Time next, const Repetition& repetition)
{
    if (repetition.step())
    {
        RepeatFrom(next, repetition);
    }
}

bool
Attack::ShouldHeedBlacklist() const
{
    return false;
}

bool
Attack::ShouldLead(bool elected)
{
    if (m_order)
    {
        return elected || SeizesLead() || m_order == Order::Seize;
    }
    if (PacesItself() && !DrawBoldly())
    {
        return elected;
    }
    if (m_takeoverRound > 0 && m_sensor->GetNetwork()->GetRound() >= m_takeoverRound)
    {
        return true;
    }
    return HasHeadProbability() ? m_leadRandom->GetValue() < m_headProbability
                                : elected || SeizesLead();
}

bool
Attack::SeizesLead() const
{
    return false;
}

void
Attack::MarkCarriedOut()
{
    const uint32_t round = m_sensor->GetNetwork()->GetRound();
    if (!m_sensor->IsAttacking())
    {
        NS_LOG_INFO("sensor " << m_sensor->GetId() << " attacks in round " << round << ": "
                              << GetLabel());
        m_sensor->MarkAttacking();
        m_carriedOutTrace(round);
    }
}

int64_t
Attack::AssignStreams(int64_t stream)
{
    m_leadRandom->SetStream(stream);
    m_random->SetStream(stream + 1);
    return STREAMS;
}

void
Attack::MarkImpersonated(RadioAddress identity) const
{
    const LeachNetwork& network = *m_sensor->GetNetwork();
    if (const std::optional<uint32_t> victim = network.FindSensor(identity))
    {
        network.GetSensors()[*victim]->MarkImpersonated();
    }
}

Time
Attack::GetTimeLeftInRound() const
{
    return m_roundEnd - Simulator::Now();
}

bool
Attack::StartsWith(const Attack& other) const
{
    return m_startRound == other.m_startRound;
}

bool
Attack::HasHeadProbability() const
{
    return m_headProbability >= 0;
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
    return FindTypesByName(&Attack::GetLabel);
}

} // namespace ns3::wsn
