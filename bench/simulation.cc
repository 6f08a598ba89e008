// SPDX-License-Identifier: GPL-2.0-or-later

// Frames a second of a 100-sensor run, beside ns-3's bare packet loop, on one core.

#include "ns3/wsn-leach-header.h"
#include "ns3/wsn-network-history.h"
#include "ns3/wsn-simulation.h"

#include "ns3/simulator.h"

#include <benchmark/benchmark.h>

using namespace ns3;

namespace
{

constexpr int PENDING_EVENTS = 100;

/// One event that creates a packet, adds a header, copies it and removes the header.
void
HandlePacket(int64_t* left, Time period)
{
    wsn::LeachHeader header;
    const Ptr<Packet> packet = Create<Packet>(500);
    packet->AddHeader(header);
    benchmark::DoNotOptimize(packet->Copy()->RemoveHeader(header));
    if (--*left >= PENDING_EVENTS)
    {
        Simulator::Schedule(period, &HandlePacket, left, period);
    }
}

void
BarePacketLoop(benchmark::State& state, const char* scheduler)
{
    constexpr int64_t EVENTS = 500000;
    while (state.KeepRunning())
    {
        Simulator::SetScheduler(ObjectFactory(scheduler));
        int64_t left = EVENTS;
        for (int i = 0; i < PENDING_EVENTS; ++i)
        {
            Simulator::Schedule(MicroSeconds(i), &HandlePacket, &left, MicroSeconds(1000 + i));
        }
        Simulator::Run();
        Simulator::Destroy();
    }
    state.SetItemsProcessed(state.iterations() * EVENTS);
}

/// Set-up and the making of records are timed too.
void
LeachFrames(benchmark::State& state, const char* file)
{
    wsn::Notes notes;
    wsn::Scenario scenario =
        wsn::ReadScenario(std::filesystem::path(WSN_IDS_SOURCE_DIR) / "scenarios" / file,
                          {},
                          notes);
    scenario.detection.reset();
    uint64_t frames = 0;
    while (state.KeepRunning())
    {
        wsn::Simulation simulation(scenario, notes);
        wsn::NetworkHistory::Of(simulation.GetNetwork());
        simulation.Run();
        frames += simulation.GetNetwork()->GetFramesSent();
    }
    state.SetItemsProcessed(static_cast<int64_t>(frames));
}

} // namespace

BENCHMARK_CAPTURE(BarePacketLoop, default_scheduler, "ns3::MapScheduler")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(BarePacketLoop, fastest_scheduler, "ns3::PriorityQueueScheduler")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(LeachFrames, clean, "clean.toml")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(LeachFrames, demo, "demo.toml")->Unit(benchmark::kMillisecond);

BENCHMARK_MAIN();
