// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/network/slot-scheduler.h"
#include "test/harness/harness.h"

#include "ns3/event-impl.h"
#include "ns3/map-scheduler.h"

#include <random>

namespace ns3::wsn::test
{
namespace
{

struct IdleEvent : EventImpl
{
    void Notify() override
    {
    }
};

TEST(SlotScheduler, GivesEventsInTheOrderOfTheDefaultScheduler)
{
    IdleEvent idle;
    // Few ticks make long batches. Many displace each other, and so split a tick into several.
    for (const uint64_t ticks : {3, 100, 20000})
    {
        std::mt19937 random(1);
        const auto ours = CreateObject<SlotScheduler>();
        const auto theirs = CreateObject<MapScheduler>();
        std::vector<Scheduler::Event> events;
        std::vector<bool> gone;
        uint64_t now = 0;
        for (int step = 0; step < 40000 || !theirs->IsEmpty(); ++step)
        {
            if (step < 40000 && (theirs->IsEmpty() || random() % 4 > 0))
            {
                events.push_back(
                    {&idle, {now + random() % ticks, static_cast<uint32_t>(events.size()), 0}});
                gone.push_back(false);
                ours->Insert(events.back());
                theirs->Insert(events.back());
            }
            else if (const std::size_t any = random() % events.size(); step % 50 == 0 && !gone[any])
            {
                gone[any] = true;
                ours->Remove(events[any]);
                theirs->Remove(events[any]);
            }
            else
            {
                const Scheduler::EventKey next = theirs->RemoveNext().key;
                ASSERT_EQ(ours->PeekNext().key.m_uid, next.m_uid);
                ASSERT_EQ(ours->RemoveNext().key.m_uid, next.m_uid);
                gone[next.m_uid] = true;
                now = next.m_ts;
            }
        }
        EXPECT_TRUE(ours->IsEmpty());
    }
}

} // namespace
} // namespace ns3::wsn::test
