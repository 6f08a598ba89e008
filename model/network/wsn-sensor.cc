// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-sensor.h"

#include "support/interruption.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-sensor-network.h"

#include "ns3/mobility-model.h"
#include "ns3/node.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <utility>

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(Sensor);

TypeId
Sensor::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::Sensor").SetParent<ns3::Application>().SetGroupName("WsnIds");
    return tid;
}

Sensor::Sensor() = default;
Sensor::~Sensor() = default;

void
Sensor::DoDispose()
{
    m_network = nullptr;
    m_mobility = nullptr;
    Application::DoDispose();
}

void
Sensor::Enrol(Ptr<SensorNetwork> network, uint32_t id, Radio* radio)
{
    m_network = network;
    m_id = id;
    m_mobility = GetNode()->GetObject<MobilityModel>();
    m_radio = radio;
    m_radio->SetUser(this, network->GetProtocol());
    m_radio->Sleep();
}

void
Sensor::StartApplication()
{
    m_alive = true;
    m_born = Simulator::Now();
}

void
Sensor::StopApplication()
{
    if (!m_alive)
    {
        return;
    }
    Readings lost = TakeReadings();
    lost += TakeHeld();
    m_network->Bookkeeping().Lose(lost, LossCause::NodeDied);
    m_alive = false;
    m_died = Simulator::Now();
    m_radio->DropQueued();
    m_radio->Sleep();
    m_network->NotifyDeath(m_id);
}

void
Sensor::StartRound()
{
    m_round = m_network->GetRound();
    m_spentBeforeJ = m_radio->GetEnergySpentJ();
}

void
Sensor::OnBatteryEmpty()
{
    StopApplication();
}

void
Sensor::OnSent(const Frame& /*frame*/)
{
    if (constexpr uint64_t FRAMES_PER_CHECK = 1024;
        ++m_network->Bookkeeping().framesSent % FRAMES_PER_CHECK == 0)
    {
        Interruption::Check(); // a round of a large network takes seconds
    }
}

void
Sensor::OnLost(const Frame& frame, LossCause cause)
{
    m_network->Bookkeeping().Lose(frame.readings, cause);
}

uint64_t
Sensor::CountSensed() const
{
    // Readings are counted from the clock, not by events, so they cost nothing.
    const int64_t end = m_alive ? Simulator::Now().GetTimeStep() : m_died.GetTimeStep();
    return static_cast<uint64_t>((end - m_born.GetTimeStep()) /
                                 m_network->GetSensingInterval().GetTimeStep());
}

Readings
Sensor::ReadingsAfter(uint64_t first, uint64_t most) const
{
    const uint64_t count = std::min(CountSensed() - first, most);
    const uint64_t last = first + count;
    if (IsCompromised())
    {
        return {0, count};
    }
    const double meanTime = m_born.GetTimeStep() + m_network->GetSensingInterval().GetTimeStep() *
                                                       0.5 * (first + 1 + last);
    return {count, 0, count * meanTime};
}

Readings
Sensor::TakeReadings(uint64_t most)
{
    const Readings readings = ReadingsAfter(m_taken, most);
    m_taken += readings.All();
    return readings;
}

Readings
Sensor::GetPending() const
{
    Readings pending = ReadingsAfter(m_taken);
    pending += m_held;
    pending += m_radio->GetReadingsInTransit();
    return pending;
}

uint64_t
Sensor::CountWaiting() const
{
    return CountSensed() - m_taken;
}

Readings
Sensor::GetSensed() const
{
    return ReadingsAfter(0);
}

void
Sensor::Hold(const Readings& readings)
{
    m_held += readings;
}

Readings
Sensor::TakeHeld()
{
    return std::exchange(m_held, {});
}

void
Sensor::Count(const std::string& counter, double amount)
{
    const std::vector<Counter>& known = m_network->GetDeclaredCounters();
    if (m_counts.count(counter) == 0 &&
        std::none_of(known.begin(), known.end(), [&](const Counter& one) {
            return one.column.name == counter && !one.read;
        }))
    {
        throw Error("there is no counter '" + counter + "' to add to. Declare it with AddCounter.");
    }
    m_counts[counter] += amount;
}

double
Sensor::Read(const Counter& counter) const
{
    if (counter.read)
    {
        return counter.read(*this);
    }
    const auto count = m_counts.find(counter.column.name);
    return count != m_counts.end() ? count->second : 0;
}

void
Sensor::ClearCounts()
{
    m_counts.clear();
}

double
Sensor::GetRoundEnergyJ() const
{
    return m_radio->GetEnergySpentJ() - m_spentBeforeJ;
}

double
Sensor::GetDefenceEnergyJ() const
{
    return 0;
}

void
Sensor::Compromise(std::string attack)
{
    m_attack = std::move(attack);
}

bool
Sensor::IsCompromised() const
{
    return !m_attack.empty();
}

const std::string&
Sensor::GetAttack() const
{
    return m_attack;
}

void
Sensor::MarkAttacking()
{
    m_attackRound = m_network->GetRound();
}

bool
Sensor::IsAttacking() const
{
    return IsCompromised() && m_attackRound == m_network->GetRound();
}

void
Sensor::MarkImpersonated()
{
    m_impersonated = true;
}

bool
Sensor::IsImpersonated() const
{
    return m_impersonated;
}

bool
Sensor::CanHarm() const
{
    return true;
}

uint32_t
Sensor::GetId() const
{
    return m_id;
}

Radio&
Sensor::GetRadio() const
{
    return *m_radio;
}

Vector
Sensor::GetPositionM() const
{
    return m_mobility->GetPosition();
}

bool
Sensor::IsAlive() const
{
    return m_alive;
}

bool
Sensor::BeganRound() const
{
    return m_round == m_network->GetRound();
}

} // namespace ns3::wsn
