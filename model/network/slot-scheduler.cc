// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/network/slot-scheduler.h"

#include "model/radio/prefetched-event.h"

#include "ns3/global-value.h"
#include "ns3/object-factory.h"
#include "ns3/simulator.h"
#include "ns3/string.h"

#include <algorithm>
#include <typeinfo>

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(SlotScheduler);

TypeId
SlotScheduler::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::wsn::SlotScheduler")
                                  .SetParent<Scheduler>()
                                  .SetGroupName("WsnIds")
                                  .AddConstructor<SlotScheduler>();
    return tid;
}

void
SlotScheduler::Install()
{
    StringValue chosen;
    GlobalValue::GetValueByName("SchedulerType", chosen);
    if (chosen.Get() == "ns3::MapScheduler") // ns-3's default
    {
        Simulator::SetScheduler(ObjectFactory(GetTypeId().GetName()));
    }
}

std::size_t&
SlotScheduler::OpenBatchOf(uint64_t tick)
{
    constexpr uint64_t GOLDEN_RATIO = 0x9e3779b97f4a7c15; // Fibonacci hashing
    return m_open[(tick * GOLDEN_RATIO) >> 52];
}

void
SlotScheduler::Insert(const Event& event)
{
    std::size_t& open = OpenBatchOf(event.key.m_ts);
    if (open == 0 || m_batches[open].events.front().key.m_ts != event.key.m_ts)
    {
        if (m_unused.empty())
        {
            m_unused.push_back(m_batches.size());
            m_batches.emplace_back();
        }
        open = m_unused.back();
        m_unused.pop_back();
        m_heap.push_back({event.key, open});
        std::push_heap(m_heap.begin(), m_heap.end());
    }
    std::vector<Event>& events = m_batches[open].events;
    if (events.size() == SMALL && events.capacity() == SMALL && !m_large.empty())
    {
        m_large.back() = events;
        events = std::move(m_large.back());
        m_large.pop_back();
    }
    events.push_back(event);
}

bool
SlotScheduler::IsEmpty() const
{
    return m_heap.empty();
}

Scheduler::Event
SlotScheduler::PeekNext() const
{
    const Batch& batch = m_batches[m_heap.front().batch];
    return batch.events[batch.next];
}

Scheduler::Event
SlotScheduler::RemoveNext()
{
    constexpr std::size_t AHEAD = 8;
    Batch& batch = m_batches[m_heap.front().batch];
    if (batch.next + AHEAD < batch.events.size())
    {
        const char* later = reinterpret_cast<const char*>(batch.events[batch.next + AHEAD].impl);
        WorkingSet::PrefetchBytes(later, sizeof(PrefetchedEvent));
        const EventImpl& soon = *batch.events[batch.next + AHEAD / 2].impl;
        if (typeid(soon) == typeid(PrefetchedEvent)) // far quicker than a dynamic_cast
        {
            static_cast<const PrefetchedEvent&>(soon).objects.Prefetch();
        }
    }
    const Event event = batch.events[batch.next];
    if (++batch.next == batch.events.size())
    {
        std::pop_heap(m_heap.begin(), m_heap.end());
        Close(m_heap.back());
        m_heap.pop_back();
    }
    return event;
}

void
SlotScheduler::Remove(const Event& event)
{
    for (auto entry = m_heap.begin(); entry != m_heap.end(); ++entry)
    {
        if (entry->key.m_ts != event.key.m_ts)
        {
            continue;
        }
        auto& [events, next] = m_batches[entry->batch];
        const auto isIt = [&](const Event& other) { return other.key.m_uid == event.key.m_uid; };
        events.erase(std::remove_if(events.begin(), events.end(), isIt), events.end());
        if (next == events.size())
        {
            Close(*entry);
            m_heap.erase(entry);
            std::make_heap(m_heap.begin(), m_heap.end());
            return;
        }
    }
}

void
SlotScheduler::Close(const Entry& entry)
{
    auto& [events, next] = m_batches[entry.batch];
    events.clear();
    next = 0;
    if (events.capacity() > SMALL)
    {
        m_large.emplace_back().swap(events);
    }
    m_unused.push_back(entry.batch);
    std::size_t& open = OpenBatchOf(entry.key.m_ts);
    open = open == entry.batch ? 0 : open;
}

} // namespace ns3::wsn
