// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/simulation.h"

#include "ns3/wsn-detector-helper.h"
#include "ns3/wsn-leach-base-station.h"
#include "ns3/wsn-leach-helper.h"
#include "ns3/wsn-quarantine.h"
#include "ns3/wsn-simulation.h"

#include "ns3/mobility-helper.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

namespace ns3::wsn::test
{
namespace
{

constexpr const char* DEFENDED = R"(
rounds = 6
field.nodes = 30
attack = [{type = "blackhole", nodes = [0], head_probability = 1}, {type = "jamming", nodes = [1], mode = "random"}]
ids = {model = "oracle", warmup_rounds = 1, response = "isolate", evidence_threshold = 1}
)";

void
AppendTo(Table& table, Ptr<RecordSource> source)
{
    Connect<uint32_t, const Table&>(source, "Records", [&table](uint32_t, const Table& rows) {
        table.Append(rows);
    });
}

TEST(Stepping, GivesTheRecordsOfARunWithoutPauses)
{
    const auto run = [](bool stepping) {
        const Scratch scratch;
        Notes notes;
        Simulation simulation(ReadScenario(scratch.Write("a.toml", DEFENDED), {}, notes), notes);
        Table records;
        AppendTo(records, simulation.GetNetwork()->GetTrueRecords());
        for (uint32_t round = 1; stepping && simulation.Step(); ++round)
        {
            EXPECT_EQ(records.Rows(), 30 * round);
            EXPECT_EQ(Simulator::Now(), Seconds(50 * round));
        }
        simulation.Run();
        EXPECT_FALSE(simulation.Step());
        return records;
    };
    const Table stepped = run(true);
    EXPECT_EQ(stepped.Rows(), 6 * 30);
    ExpectSameColumns(stepped, run(false));
}

TEST(Stepping, PausesBetweenTheVerdictsAndTheResponse)
{
    const Scratch scratch;
    Notes notes;
    Simulation simulation(ReadScenario(scratch.Write("a.toml", DEFENDED), {}, notes), notes);
    EXPECT_THAT(BadInputMessage([&] { Simulation(ParseScenario("", "text", {}, notes), notes); }),
                testing::HasSubstr("another Simulation"));
    const Ptr<LeachNetwork> network = simulation.GetNetwork();
    auto& accusations = network->GetObject<Quarantine>()->Accusations();
    ASSERT_TRUE(simulation.Step() && simulation.Step());
    EXPECT_THAT(accusations, testing::ElementsAre(testing::Pair(0, 1), testing::Pair(1, 1)));
    EXPECT_THAT(network->GetBlacklist(), testing::Optional(testing::IsEmpty()));
    accusations = {{1, 1}, {7, 1}};
    ASSERT_TRUE(simulation.Step());
    EXPECT_THAT(network->GetBlacklist(), testing::Optional(testing::ElementsAre(1, 7)));
    accusations = {{30, 1}};
    EXPECT_THAT(BadInputMessage([&] { simulation.Step(); }), testing::HasSubstr("no such sensor"));
}

void
TickForEver()
{
    Simulator::Schedule(Seconds(7), &TickForEver);
}

TEST(Stepping, AProgramCanStopTheSimulatorWithOrWithoutIt)
{
    for (const bool stepping : {false, true})
    {
        Notes notes;
        Simulation simulation(ParseScenario(DEFENDED, "text", {}, notes), notes);
        const auto run = [&] {
            while (stepping && simulation.Step())
            {
            }
            stepping ? void() : simulation.Run();
        };
        TickForEver();
        Connect<uint32_t>(simulation.GetNetwork(), "Finished", [](uint32_t) { Simulator::Stop(); });
        Simulator::Stop(Seconds(120));
        run();
        EXPECT_EQ(Simulator::Now(), Seconds(120));
        run();
        EXPECT_EQ(Simulator::Now(), Seconds(300));
    }
}

/// Twenty sensors and a station, made without a scenario.
class SmallNetwork : public testing::Test
{
  protected:
    void SetUp() override
    {
        m_sensors.Create(20);
        MobilityHelper mobility;
        mobility.SetPositionAllocator(CreateObject<GridPositionAllocator>());
        mobility.InstallAll();
        LeachHelper leach;
        leach.Set("Rounds", UintegerValue(2));
        m_network = leach.Install(m_sensors, m_station);
        LeachHelper::AssignStreams(m_network, 0);
    }

    void TearDown() override
    {
        Simulator::Destroy();
    }

    NodeContainer m_sensors;
    Ptr<Node> m_station{CreateObject<Node>()};
    Ptr<LeachNetwork> m_network;
};

TEST_F(SmallNetwork, ACounterIsInTheTrueViewAndIfReportedInTheOtherToo)
{
    m_network->AddCounter(
        {{"thirds", Column::Type::Real, Role::Feature, "m", "A third of the number"},
         true,
         [](const Sensor& sensor) { return sensor.GetId() / 3.0; }});
    m_network->AddCounter({{"pokes", Column::Type::Integer}});
    Table truth;
    Table reported;
    AppendTo(truth, m_network->GetTrueRecords());
    AppendTo(reported, m_network->GetReportedRecords());
    Connect<uint32_t>(m_network, "RoundStart", [&](uint32_t round) {
        m_network->GetSensors()[4]->Count("pokes", round);
    });
    Simulator::Run();
    EXPECT_EQ(truth.Get("pokes").values[4], 1);
    EXPECT_EQ(truth.Get("pokes").values[24], 2);
    EXPECT_EQ(Sum(truth, "pokes"), 3);
    EXPECT_EQ(truth.Get("thirds").values[4], 4 / 3.0);
    EXPECT_EQ(reported.Get("thirds").values[4], static_cast<float>(4 / 3.0)); // it came by radio
    EXPECT_EQ(reported.Get("thirds").unit, "m");
    EXPECT_EQ(Sum(reported, "report_arrived"), 40);
    EXPECT_EQ(reported.Find("pokes"), nullptr);
}

TEST_F(SmallNetwork, ACounterThatWouldBeLostIsRefused)
{
    using testing::HasSubstr;
    for (const char* taken : {"adv_sent", "label", "witnesses", "seed", ""})
    {
        EXPECT_THAT(BadInputMessage([&] { m_network->AddCounter({{taken}}); }),
                    HasSubstr("another name"));
    }
    EXPECT_THAT(BadInputMessage([&] { m_network->GetSensors()[0]->Count("x"); }),
                HasSubstr("Declare it"));
    EXPECT_THAT(BadInputMessage([&] { m_network->GetSensors()[0]->Count("x"); }),
                HasSubstr("Declare it"))
        << "the second time";
    m_network->GetTrueRecords();
    EXPECT_THAT(BadInputMessage([&] { m_network->AddCounter({{"x"}}); }), HasSubstr("too late"));
}

TEST_F(SmallNetwork, PacketsFromAnUnknownSenderAreHeardButNotBooked)
{
    Table reported;
    AppendTo(reported, m_network->GetReportedRecords());
    int heard = 0;
    Connect<const LeachHeader&, Ptr<const Packet>>(
        &m_network->GetSink(),
        "Heard",
        [&](const LeachHeader& header, Ptr<const Packet>) {
            heard += header.sender >= 20 ? 1 : 0;
        });
    // During set-up, one sensor poses as a stranger and as the station itself.
    const RadioAddress station = m_network->GetSink().GetRadio().GetRadioAddress();
    Radio& radio = m_network->GetSensors()[0]->GetRadio();
    Time at = MilliSeconds(500);
    for (const RadioAddress sender : {RadioAddress{999}, station})
    {
        for (const auto type :
             {LeachHeader::Type::Advert, LeachHeader::Type::Data, LeachHeader::Type::Report})
        {
            LeachHeader header;
            header.type = type;
            header.sender = sender;
            const Ptr<Packet> packet = Create<Packet>(Report::FIXED_BYTES);
            packet->AddHeader(header);
            Frame frame{packet, LEACH_PROTOCOL};
            frame.destination = station;
            Simulator::Schedule(at += MilliSeconds(20), &Radio::Transmit, &radio, frame);
        }
    }
    Simulator::Run();
    EXPECT_EQ(heard, 6);
    EXPECT_EQ(reported.Rows(), 40);
    EXPECT_EQ(Sum(reported, "data_sent_to_bs"), m_network->GetLedger().packetsToSink);
}

TEST_F(SmallNetwork, ARefusedDetectorLeavesTheNetworkFitToRun)
{
    Table oneClass = m_network->GetRecordSchema();
    oneClass.metadata["seed"] = "77";
    DetectorHelper detectors;
    detectors.Set("WarmupRounds", UintegerValue(0));
    detectors.TrainOn(oneClass);
    EXPECT_THAT(BadInputMessage([&] { detectors.Install(m_station); }),
                testing::HasSubstr("fewer than two classes"));
    Simulator::Run();
    EXPECT_EQ(m_network->GetRound(), 2);
}

TEST_F(SmallNetwork, TheLedgerStopsWithTheLastRound)
{
    Simulator::Stop(Seconds(1000));
    Simulator::Run();
    EXPECT_EQ(m_network->GetLedger().sensed.honest, 20 * 2 * 500);
}

TEST_F(SmallNetwork, EachSensorSendsInItsOwnNodesContext)
{
    int frames = 0;
    for (uint32_t i = 0; i < m_sensors.GetN(); ++i)
    {
        Connect<const Frame&>(m_sensors.Get(i)->GetDevice(0),
                              "Tx",
                              [&frames, node = m_sensors.Get(i)->GetId()](const Frame&) {
                                  ++frames;
                                  ASSERT_EQ(Simulator::GetContext(), node);
                              });
    }
    Simulator::Run();
    EXPECT_GT(frames, 500);
}

} // namespace
} // namespace ns3::wsn::test
