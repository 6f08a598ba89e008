// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/leach/sensor/slot-clock.h"

#include "model/leach/sensor/data-path.h"

#include "ns3/simulator.h"

#include <utility>

namespace ns3::wsn
{

SlotClock::SlotClock()
    : m_event(MakeEvent(&SlotClock::WakeNext, this), false)
{
}

void
SlotClock::Wake(DataPath* path, uint32_t nodeId, Time delay)
{
    const int64_t tick = Simulator::Now().GetTimeStep() + delay.GetTimeStep();
    auto slot = m_slots.lower_bound(tick);
    if (slot == m_slots.end() || slot->first != tick)
    {
        if (m_spare)
        {
            m_spare.key() = tick;
            slot = m_slots.insert(slot, std::exchange(m_spare, {}));
        }
        else
        {
            slot = m_slots.try_emplace(slot, tick);
        }
    }
    slot->second.push_back(path);
    Simulator::ScheduleWithContext(nodeId, delay, GetPointer(m_event));
}

void
SlotClock::WakeNext()
{
    constexpr std::size_t AHEAD = 8;
    std::vector<DataPath*>& paths = m_slots.begin()->second;
    if (m_next + AHEAD < paths.size())
    {
        __builtin_prefetch(&paths[m_next + AHEAD]->GetWorkingSet());
        paths[m_next + AHEAD / 2]->GetWorkingSet().Prefetch();
    }
    DataPath* path = paths[m_next];
    if (++m_next == paths.size())
    {
        m_next = 0;
        paths.clear();
        m_spare = m_slots.extract(m_slots.begin());
    }
    path->TakeTurn();
}

} // namespace ns3::wsn
