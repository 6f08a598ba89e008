// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SLOT_SCHEDULER_H
#define WSN_SLOT_SCHEDULER_H

#include "ns3/scheduler.h"

#include <array>
#include <vector>

namespace ns3::wsn
{

/**
 * An event queue for slotted protocols, in which many events fall on one tick: the slots of all
 * clusters begin together, and their frames end together. Such events share one entry of its heap.
 * They run in the same order as under any of ns-3's schedulers.
 */
class SlotScheduler : public Scheduler
{
  public:
    static TypeId GetTypeId();
    /// Makes it the simulator's, unless the user has chosen a SchedulerType.
    static void Install();

    void Insert(const Event& event) override;
    bool IsEmpty() const override;
    Event PeekNext() const override;
    Event RemoveNext() override;
    void Remove(const Event& event) override;

  private:
    static constexpr std::size_t SMALL = 32; ///< events in a batch

    /// Events of one tick, in their order. A tick may have several batches, one after the other.
    struct Batch
    {
        std::vector<Event> events; ///< empty while the batch is unused
        std::size_t next{0};
    };

    struct Entry
    {
        EventKey key; ///< of the event that opened the batch
        std::size_t batch;

        /// The earliest is the greatest, and so on top of the heap.
        bool operator<(const Entry& other) const
        {
            return other.key < key;
        }
    };

    /// The place in m_open of that tick's latest batch.
    std::size_t& OpenBatchOf(uint64_t tick);
    /// Takes a batch whose events are all gone out of use.
    void Close(const Entry& entry);

    std::vector<Batch> m_batches{1};   ///< the first stays unused, and stands for none
    std::vector<std::size_t> m_unused; ///< the others that are unused
    /// Storage for large batches. Left with them, it would in time make every batch large.
    std::vector<std::vector<Event>> m_large;
    std::vector<Entry> m_heap;
    /// The batches that still take events, by a hash of their tick. A newer one displaces an older.
    std::array<std::size_t, 4096> m_open{};
};

} // namespace ns3::wsn

#endif // WSN_SLOT_SCHEDULER_H
