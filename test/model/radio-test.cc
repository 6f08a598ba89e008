// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/simulation.h"

#include "ns3/wsn-battery.h"
#include "ns3/wsn-radio-helper.h"
#include "ns3/wsn-radio-net-device.h"

#include "ns3/boolean.h"
#include "ns3/channel.h"
#include "ns3/constant-velocity-mobility-model.h"
#include "ns3/double.h"
#include "ns3/error-model.h"
#include "ns3/pointer.h"
#include "ns3/propagation-loss-model.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

namespace ns3::wsn::test
{
namespace
{

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;
using testing::UnorderedElementsAre;

constexpr uint32_t BYTES = 525;
constexpr double BITS = 8 * BYTES;
constexpr double ELECTRONICS_J = BITS * 8 * 50e-9;
constexpr double AIRTIME_S = 0.0336;

/// Radios on a line, and a log of who heard and lost what.
class RadioTest : public testing::Test
{
  protected:
    void SetUp() override
    {
        m_helper.Set("PowerMarginDb", DoubleValue(0));
    }

    void TearDown() override
    {
        Simulator::Destroy();
    }

    void PlaceAt(const std::vector<double>& xsM)
    {
        for (const double x : xsM)
        {
            const Ptr<Node> node = CreateObject<Node>();
            node->AggregateObject(CreateObject<ConstantVelocityMobilityModel>());
            node->GetObject<MobilityModel>()->SetPosition({x, 0, 0});
            m_nodes.Add(node);
        }
        m_devices = m_helper.Install(m_nodes);
        RadioHelper::AssignStreams(m_devices.Get(0)->GetChannel(), 0);
        for (uint32_t i = 0; i < m_devices.GetN(); ++i)
        {
            Connect<const Frame&>(m_devices.Get(i), "Rx", [this, i](const Frame& frame) {
                m_heard.emplace_back(frame.source, i);
            });
            Connect<const Frame&, const Fate&>(m_devices.Get(i),
                                               "Fate",
                                               [this](const Frame& frame, const Fate& fate) {
                                                   if (fate.loss)
                                                   {
                                                       m_lost.emplace_back(frame.source,
                                                                           *fate.loss);
                                                       m_lostAtS = Simulator::Now().GetSeconds();
                                                   }
                                               });
        }
    }

    RadioNetDevice& At(uint32_t i) const
    {
        return *DynamicCast<RadioNetDevice>(m_devices.Get(i));
    }

    /// `shape` may change the frame, which is by default sent at once, on the common code.
    void SendAt(double timeS,
                uint32_t from,
                RadioAddress to,
                const std::function<void(Frame&)>& shape = {})
    {
        Frame frame;
        frame.packet = Create<Packet>(BYTES);
        frame.destination = to;
        frame.contend = false;
        if (shape)
        {
            shape(frame);
        }
        Simulator::Schedule(Seconds(timeS), &RadioNetDevice::Transmit, &At(from), frame);
    }

    static void Contend(Frame& frame)
    {
        frame.contend = true;
    }

    RadioHelper m_helper;
    NodeContainer m_nodes;
    NetDeviceContainer m_devices;
    std::vector<std::pair<int, int>> m_heard; ///< from, to
    std::vector<std::pair<int, LossCause>> m_lost;
    double m_lostAtS{0};
};

TEST_F(RadioTest, EnergyFollowsTheFirstOrderModelOnBothSidesOfTheCrossover)
{
    PlaceAt({0, 80, -100});
    SendAt(0, 1, 0);
    SendAt(1, 2, 0);
    Simulator::Run();
    EXPECT_THAT(m_heard, ElementsAre(Pair(1, 0), Pair(2, 0)));
    // 4,200 bits: 1.68 mJ of electronics, and 10 pJ x 80^2 or 0.0013 pJ x 100^4 a bit.
    EXPECT_NEAR(At(0).GetEnergySpentJ(), 2 * 1.68e-3, 1e-15);
    EXPECT_NEAR(At(1).GetEnergySpentJ(), 1.68e-3 + 0.2688e-3, 1e-15);
    EXPECT_NEAR(At(2).GetEnergySpentJ(), 1.68e-3 + 0.546e-3, 1e-15);
}

TEST_F(RadioTest, ABroadcastCostsOnlyRadiosThatAreAwakeInRangeAndOnItsCode)
{
    PlaceAt({0, 50, 50.001, 10, 10});
    At(3).Sleep();
    At(4).Listen(1);
    SendAt(0, 0, BROADCAST, [](Frame& frame) { frame.rangeM = 50; });
    Simulator::Run();
    EXPECT_THAT(m_heard, ElementsAre(Pair(0, 1)));
    EXPECT_EQ(At(2).GetEnergySpentJ() + At(3).GetEnergySpentJ() + At(4).GetEnergySpentJ(), 0);
}

TEST_F(RadioTest, OverhearingCostsTheTimeForWhichAnyFrameReachesAnAwakeRadio)
{
    m_helper.Set("OverhearCodes", BooleanValue(true));
    PlaceAt({0, 20, 10, 10, 10, 200});
    At(3).Listen(7);
    At(4).Sleep();
    SendAt(0, 0, 2);
    SendAt(AIRTIME_S / 2, 1, 2, [](Frame& frame) { frame.code = 1; });
    Simulator::Run();
    EXPECT_THAT(m_heard, ElementsAre(Pair(0, 2)));
    EXPECT_NEAR(At(2).GetEnergySpentJ(), 1.5 * ELECTRONICS_J, 1e-9);
    EXPECT_NEAR(At(3).GetEnergySpentJ(), 1.5 * ELECTRONICS_J, 1e-9);
    EXPECT_EQ(At(4).GetEnergySpentJ() + At(5).GetEnergySpentJ(), 0);
}

TEST_F(RadioTest, EachMissHasItsCause)
{
    PlaceAt({0, 10, 20, 1000});
    At(2).Sleep();
    SendAt(0, 0, 2);
    SendAt(1, 0, 3, [](Frame& frame) { frame.rangeM = 20; });
    SendAt(2, 0, 1);
    SendAt(2.01, 1, BROADCAST, [](Frame& frame) { frame.code = 5; });
    Simulator::Run();
    EXPECT_THAT(m_lost,
                ElementsAre(Pair(0, LossCause::NotListening),
                            Pair(0, LossCause::OutOfRange),
                            Pair(0, LossCause::ReceiverBusy)));
}

TEST_F(RadioTest, OverlappingFramesCollideAndAdjoiningOnesDoNot)
{
    PlaceAt({0, 10, -10});
    SendAt(0, 1, 0);
    SendAt(AIRTIME_S - 1e-6, 2, 0);
    SendAt(1, 1, 0);
    Simulator::Schedule(Seconds(1) + At(0).GetAirtime(BYTES), [this] { SendAt(0, 2, 0); });
    Simulator::Run();
    EXPECT_THAT(m_lost, ElementsAre(Pair(1, LossCause::Collision), Pair(2, LossCause::Collision)));
    EXPECT_THAT(m_heard, ElementsAre(Pair(1, 0), Pair(2, 0)));
}

TEST_F(RadioTest, InterferenceIsJudgedAtTheReceiver)
{
    // Radio 2 is at full strength at its own receiver, and 12 dB down at radio 1.
    PlaceAt({0, 10, 50, 60, 35, 45});
    At(4).Sleep();
    At(5).Sleep();
    SendAt(0, 0, 1);
    SendAt(0.01, 2, 3);
    // Radio 4 is only 8 dB down at radio 1, though too weak to be received there.
    SendAt(1, 0, 1);
    SendAt(1.01, 4, BROADCAST, [](Frame& frame) { frame.rangeM = 10; });
    Simulator::Run();
    EXPECT_THAT(m_heard, ElementsAre(Pair(0, 1), Pair(2, 3)));
    EXPECT_THAT(m_lost, ElementsAre(Pair(0, LossCause::Collision)));
}

TEST_F(RadioTest, CodesShareTheAirUpToTheLimit)
{
    m_helper.Set("MaxCodes", UintegerValue(2));
    PlaceAt({0, 0, 0, 10, 10, 10});
    for (uint8_t pair = 0; pair < 3; ++pair)
    {
        At(pair + 3).Listen(pair + 1);
        const auto onCode = [pair](Frame& frame) { frame.code = pair + 1; };
        SendAt(1, pair, pair + 3, onCode);
        if (pair < 2)
        {
            SendAt(0, pair, pair + 3, onCode);
        }
    }
    Simulator::Run();
    EXPECT_THAT(m_heard, ElementsAre(Pair(0, 3), Pair(1, 4)));
    EXPECT_EQ(m_lost.size(), 3);
}

TEST_F(RadioTest, ABaseStationReceivesSeveralCodesAtOnceUpToTheLimit)
{
    m_helper.Set("MaxCodes", UintegerValue(2));
    PlaceAt({0, 10, 20, 30});
    At(0).ReceiveOnAllCodes();
    const auto on = [](uint8_t code) { return [code](Frame& frame) { frame.code = code; }; };
    SendAt(0, 1, 0, on(1));
    SendAt(0.01, 2, 0, on(2));
    SendAt(1, 1, 0, on(1));
    SendAt(1.01, 2, 0, on(1));
    for (uint8_t sender = 1; sender <= 3; ++sender)
    {
        SendAt(2, sender, 0, on(sender));
    }
    Simulator::Run();
    EXPECT_THAT(m_heard, ElementsAre(Pair(1, 0), Pair(2, 0)));
    EXPECT_THAT(
        m_lost,
        testing::AllOf(testing::SizeIs(5), testing::Each(Pair(testing::_, LossCause::Collision))));
}

TEST_F(RadioTest, NoiseReachesOtherCodesWeakenedByTheSpreadingFactor)
{
    // A frame must stand 10 dB above it, so noise of under 8/10 of its power is harmless.
    PlaceAt({0, 10, -10});
    At(0).Listen(1);
    for (const auto& [timeS, gain] : {std::pair{0, 0.79}, {1, 0.81}})
    {
        SendAt(timeS, 1, 0, [](Frame& frame) { frame.code = 1; });
        SendAt(timeS, 2, BROADCAST, [gain = gain](Frame& frame) {
            frame.noise = true;
            frame.rangeM = 10;
            frame.gain = gain;
        });
    }
    Simulator::Run();
    EXPECT_THAT(m_heard, ElementsAre(Pair(1, 0)));
    EXPECT_THAT(m_lost, ElementsAre(Pair(1, LossCause::Collision)));
}

TEST_F(RadioTest, AMoreSensitiveReceiverNeedsLessFromTheAmplifier)
{
    m_helper.Set("SensitivityDbm", DoubleValue(-62.2));
    PlaceAt({0, 80});
    SendAt(0, 1, 0);
    Simulator::Run();
    EXPECT_THAT(m_heard, ElementsAre(Pair(1, 0)));
    EXPECT_NEAR(At(1).GetEnergySpentJ(), ELECTRONICS_J + 0.2688e-3 / 10, 1e-15);
}

TEST_F(RadioTest, CarrierSenseLetsNeighboursTakeTurnsButNotHiddenOnes)
{
    PlaceAt({0, 50, 51, 100, -100});
    SendAt(0, 1, 0, Contend);
    SendAt(0, 2, 0, Contend);
    SendAt(1, 3, 0, Contend);
    SendAt(1, 4, 0, Contend);
    Simulator::Run();
    EXPECT_THAT(m_heard, UnorderedElementsAre(Pair(1, 0), Pair(2, 0)));
    EXPECT_THAT(m_lost,
                UnorderedElementsAre(Pair(3, LossCause::Collision), Pair(4, LossCause::Collision)));
}

TEST_F(RadioTest, AFullQueueAndTooManyBackoffsAreCongestion)
{
    m_helper.Set("QueueLength", UintegerValue(1));
    m_helper.Set("MaxBackoffs", UintegerValue(0));
    PlaceAt({0, 10, 11});
    SendAt(0, 1, 0);
    SendAt(0, 1, 0);
    SendAt(0, 1, 0);
    SendAt(0.01, 2, 0, Contend);
    Simulator::Run();
    EXPECT_EQ(m_heard.size(), 2);
    EXPECT_THAT(m_lost,
                ElementsAre(Pair(1, LossCause::Congestion), Pair(2, LossCause::Congestion)));
}

TEST_F(RadioTest, ASendersBatteryEndsItsFrameAndItStaysSilent)
{
    PlaceAt({0, 10});
    const double frameJ = ELECTRONICS_J + BITS * 10e-12 * 100;
    m_nodes.Get(1)->GetObject<Battery>()->SetAttribute("InitialJ", DoubleValue(frameJ / 4));
    SendAt(0, 1, 0);
    Simulator::Run();
    EXPECT_NEAR(m_lostAtS, AIRTIME_S / 4, 1e-8);
    EXPECT_NEAR(At(0).GetEnergySpentJ(), ELECTRONICS_J / 4, 1e-9);
    EXPECT_EQ(At(1).GetEnergyLeftJ(), 0);

    SendAt(1, 1, 0);
    SendAt(2, 0, 1);
    Simulator::Run();
    EXPECT_THAT(m_heard, IsEmpty());
    EXPECT_THAT(m_lost,
                ElementsAre(Pair(1, LossCause::NodeDied),
                            Pair(1, LossCause::NodeDied),
                            Pair(0, LossCause::NodeDied)));
    EXPECT_DOUBLE_EQ(At(1).GetEnergySpentJ(), frameJ / 4);
}

TEST_F(RadioTest, AReceiversBatteryEndsItsFrame)
{
    PlaceAt({0, 10});
    m_nodes.Get(0)->GetObject<Battery>()->SetAttribute("InitialJ", DoubleValue(ELECTRONICS_J / 2));
    SendAt(0, 1, 0);
    Simulator::Run();
    EXPECT_THAT(m_lost, ElementsAre(Pair(1, LossCause::NodeDied)));
    EXPECT_FALSE(At(0).IsLinkUp());
}

TEST_F(RadioTest, TakesAnNs3LossModel)
{
    const Ptr<PropagationLossModel> twoRay = CreateObject<TwoRayGroundPropagationLossModel>();
    twoRay->SetAttribute("Frequency", DoubleValue(914e6));
    twoRay->SetAttribute("HeightAboveZ", DoubleValue(1.5));
    twoRay->SetNext(
        CreateObjectWithAttributes<RangePropagationLossModel>("MaxRange", DoubleValue(150)));
    m_helper.Set("PropagationLossModel", PointerValue(twoRay));
    PlaceAt({0, 40, 140, 160});
    SendAt(0, 1, 0);
    SendAt(1, 2, 0);
    SendAt(2, 3, 0);
    Simulator::Run();
    EXPECT_THAT(m_heard, ElementsAre(Pair(1, 0), Pair(2, 0)));
    EXPECT_THAT(m_lost, ElementsAre(Pair(3, LossCause::OutOfRange)));
}

TEST_F(RadioTest, TakesAnNs3ErrorModel)
{
    const Ptr<ReceiveListErrorModel> errors = CreateObject<ReceiveListErrorModel>();
    errors->SetList({0});
    m_helper.Set("ReceiveErrorModel", PointerValue(errors));
    PlaceAt({0, 10});
    SendAt(0, 1, 0);
    SendAt(1, 1, 0);
    Simulator::Run();
    EXPECT_THAT(m_lost, ElementsAre(Pair(1, LossCause::ChannelError)));
    EXPECT_EQ(m_heard.size(), 1);
}

TEST_F(RadioTest, PowerFollowsAMovingReceiver)
{
    PlaceAt({0, 10});
    m_nodes.Get(1)->GetObject<ConstantVelocityMobilityModel>()->SetVelocity({10, 0, 0});
    SendAt(5, 0, 1);
    Simulator::Run();
    EXPECT_EQ(m_heard.size(), 1);
    EXPECT_NEAR(At(0).GetEnergySpentJ(), ELECTRONICS_J + BITS * 10e-12 * 60 * 60, 1e-15);
}

TEST_F(RadioTest, CarriesPacketsOfTheOrdinaryStack)
{
    PlaceAt({0, 10});
    uint32_t bytes = 0;
    m_nodes.Get(1)->RegisterProtocolHandler(Node::ProtocolHandler([&](Ptr<NetDevice>,
                                                                      Ptr<const Packet> packet,
                                                                      uint16_t,
                                                                      const Address& from,
                                                                      const Address&,
                                                                      NetDevice::PacketType) {
                                                EXPECT_EQ(from, At(0).GetAddress());
                                                bytes += packet->GetSize();
                                            }),
                                            7,
                                            m_devices.Get(1));
    EXPECT_TRUE(At(0).Send(Create<Packet>(30), At(1).GetAddress(), 7));
    EXPECT_TRUE(At(0).Send(Create<Packet>(12), At(0).GetBroadcast(), 7));
    Simulator::Run();
    EXPECT_EQ(bytes, 42);
}

} // namespace
} // namespace ns3::wsn::test
