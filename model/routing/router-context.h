// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ROUTER_CONTEXT_H
#define WSN_ROUTER_CONTEXT_H

#include "model/radio/link-layer.h"
#include "model/routing/rpl-header.h"

#include "ns3/simulator.h"

#include <functional>
#include <utility>

namespace ns3::wsn
{

/// What the parts of one Router work with.
struct RouterContext
{
    /// A frame for the common code, at the full range.
    Frame MakeFrame(const RplHeader& header,
                    RadioAddress destination,
                    Ptr<const Packet> payload = nullptr) const
    {
        const Ptr<Packet> packet = payload ? payload->Copy() : Create<Packet>();
        packet->AddHeader(header);
        Frame frame;
        frame.packet = packet;
        frame.protocol = network.GetProtocol();
        frame.destination = destination;
        frame.rangeM = routing.GetRangeM();
        frame.kind = header.IsRouted() ? Frame::Kind::Routed : Frame::Kind::Control;
        return frame;
    }

    /// Between half of that time and all of it.
    Time Jitter(Time time) const
    {
        return Seconds(time.GetSeconds() * random.GetValue(0.5, 1));
    }

    Router& router;
    Routing& routing;
    SensorNetwork& network;
    LinkLayer& link;
    RoutingCounters& counters;
    UniformRandomVariable& random;
};

/// Something that a router does by a timer. If routing does not run then, it waits until it does.
class Chore
{
  public:
    Chore(const RouterContext& context, std::function<void()> work)
        : m_context(context),
          m_work(std::move(work))
    {
    }

    /// In place of any earlier plan.
    void DoIn(Time delay)
    {
        m_event.Cancel();
        m_event = Simulator::Schedule(delay, &Chore::Do, this);
    }

    void Do()
    {
        m_waiting = !m_context.router.IsOpen();
        if (!m_waiting)
        {
            m_work();
        }
    }

    /// Routing runs again. All nodes' chores are spread over that span.
    void Resume(Time span)
    {
        if (std::exchange(m_waiting, false))
        {
            DoIn(Seconds(span.GetSeconds() * m_context.random.GetValue()));
        }
    }

  private:
    const RouterContext& m_context;
    std::function<void()> m_work;
    EventId m_event;
    bool m_waiting{false};
};

} // namespace ns3::wsn

#endif // WSN_ROUTER_CONTEXT_H
