// SPDX-License-Identifier: GPL-2.0-or-later

// Frames a second of whole runs, beside ns-3's bare packet loop and stock lr-wpan, on one core.

#include "model/monitor/network-history.h"
#include "model/radio/lr-wpan/lr-wpan-compat.h"
#include "model/radio/short-address.h"

#include "ns3/wsn-leach-header.h"
#include "ns3/wsn-simulation.h"

#include "ns3/constant-position-mobility-model.h"
#include "ns3/lr-wpan-helper.h"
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

/// 100 devices in range of each other, which take turns to send to the next.
void
StockLrWpan(benchmark::State& state)
{
    using namespace wsn; // for lr-wpan's names, in any version
    constexpr uint32_t NODES = 100;
    constexpr uint32_t FRAMES = 1000;
    while (state.KeepRunning())
    {
        Simulator::SetScheduler(ObjectFactory("ns3::PriorityQueueScheduler"));
        NodeContainer nodes;
        nodes.Create(NODES);
        LrWpanHelper helper;
        const NetDeviceContainer devices = helper.Install(nodes);
        std::vector<Ptr<LrWpanMac>> macs;
        for (RadioAddress i = 0; i < NODES; ++i)
        {
            const auto device = DynamicCast<LrWpanNetDevice>(devices.Get(i));
            const auto mobility = CreateObject<ConstantPositionMobilityModel>();
            mobility->SetPosition({0.5 * i, 0, 0});
            device->GetPhy()->SetMobility(mobility);
            macs.emplace_back(device->GetMac())->SetShortAddress(ToShortAddress(i));
        }
        for (uint32_t frame = 0; frame < FRAMES; ++frame)
        {
            McpsDataRequestParams request;
            request.m_srcAddrMode = request.m_dstAddrMode = SHORT_ADDR;
            request.m_dstAddr = ToShortAddress((frame + 1) % NODES);
            Simulator::Schedule(MilliSeconds(10 * uint64_t{frame + 1}),
                                &LrWpanMac::McpsDataRequest,
                                macs[frame % NODES],
                                request,
                                Create<Packet>(100));
        }
        Simulator::Run();
        Simulator::Destroy();
    }
    state.SetItemsProcessed(state.iterations() * FRAMES);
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
        frames += simulation.GetNetwork()->GetLedger().framesSent;
    }
    state.SetItemsProcessed(static_cast<int64_t>(frames));
}

} // namespace

BENCHMARK_CAPTURE(BarePacketLoop, default_scheduler, "ns3::MapScheduler")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(BarePacketLoop, fastest_scheduler, "ns3::PriorityQueueScheduler")
    ->Unit(benchmark::kMillisecond);
BENCHMARK(StockLrWpan)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(LeachFrames, clean, "clean.toml")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(LeachFrames, demo, "demo.toml")->Unit(benchmark::kMillisecond);

BENCHMARK_CAPTURE(LeachFrames, large, "large.toml")->Unit(benchmark::kMillisecond);
BENCHMARK_MAIN();
