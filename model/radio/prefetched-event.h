// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PREFETCHED_EVENT_H
#define WSN_PREFETCHED_EVENT_H

#include "model/radio/working-set.h"

#include "ns3/event-impl.h"

#include <functional>
#include <utility>

namespace ns3::wsn
{

/// An event that names the objects that it will touch, for the SlotScheduler to fetch ahead of it.
/// It may be scheduled again and again.
class PrefetchedEvent final : public EventImpl
{
  public:
    explicit PrefetchedEvent(std::function<void()> step)
        : m_step(std::move(step))
    {
    }

    WorkingSet objects;

  private:
    void Notify() override
    {
        m_step();
    }

    std::function<void()> m_step;
};

} // namespace ns3::wsn

#endif // WSN_PREFETCHED_EVENT_H
