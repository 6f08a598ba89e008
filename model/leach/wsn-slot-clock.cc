// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-slot-clock.h"

#include "ns3/wsn-leach-sensor.h"

#include "ns3/simulator.h"

#include <utility>

namespace ns3::wsn
{

void
SlotClock::Wake(LeachSensor* sensor, Time delay)
{
    const int64_t tick = Simulator::Now().GetTimeStep() + delay.GetTimeStep();
    auto turn = m_turns.lower_bound(tick);
    if (turn == m_turns.end() || turn->first != tick)
    {
        if (m_spare)
        {
            m_spare.key() = tick;
            turn = m_turns.insert(turn, std::exchange(m_spare, {}));
        }
        else
        {
            turn = m_turns.try_emplace(turn, tick);
        }
        Simulator::Schedule(delay, &SlotClock::Strike, this);
    }
    turn->second.push_back(sensor);
}

void
SlotClock::Strike()
{
    constexpr std::size_t AHEAD = 8;
    Turns::node_type turn = m_turns.extract(m_turns.begin());
    std::vector<LeachSensor*>& sensors = turn.mapped();
    for (std::size_t i = 0; i < sensors.size(); ++i)
    {
        if (i + AHEAD < sensors.size())
        {
            __builtin_prefetch(&sensors[i + AHEAD]->m_workingSet);
            sensors[i + AHEAD / 2]->m_workingSet.Prefetch();
        }
        sensors[i]->Tick();
    }
    sensors.clear();
    m_spare = std::move(turn);
}

} // namespace ns3::wsn
