// SPDX-License-Identifier: GPL-2.0-or-later

// The radios as ns-3's protocol stack sees them.

#include "test/harness/harness.h"

#include "ns3/wsn-radio-helper.h"
#include "ns3/wsn-radio.h"

#include "ns3/mobility-helper.h"
#include "ns3/simulator.h"

namespace ns3::wsn::test
{
namespace
{

class Stack : public testing::Test
{
  protected:
    void TearDown() override
    {
        Simulator::Destroy();
    }

    void Install(RadioModel model, bool promiscuous)
    {
        NodeContainer nodes;
        nodes.Create(3);
        MobilityHelper().InstallAll();
        m_devices = RadioHelper(model).Install(nodes);
        for (uint32_t i = 0; i < nodes.GetN(); ++i)
        {
            nodes.Get(i)->RegisterProtocolHandler(MakeCallback(&Stack::Receive, this),
                                                  0,
                                                  nullptr,
                                                  promiscuous);
        }
    }

    void Receive(Ptr<NetDevice> device,
                 Ptr<const Packet> packet,
                 uint16_t /*protocol*/,
                 const Address& /*from*/,
                 const Address& /*to*/,
                 NetDevice::PacketType type)
    {
        m_received.emplace_back(device->GetNode()->GetId(), packet->GetSize());
        m_types.push_back(type);
    }

    /// From the first node to the second, through Radio.
    void TransmitAt(double timeS, uint32_t bytes, uint16_t protocol)
    {
        Frame frame{Create<Packet>(bytes), protocol};
        frame.destination = 1;
        Simulator::Schedule(Seconds(timeS),
                            &Radio::Transmit,
                            RadioHelper::RadioOf(m_devices.Get(0)),
                            frame);
    }

    struct User : RadioUser
    {
        void OnSent(const Frame& /*frame*/) override
        {
        }

        void OnReceived(const Frame& frame, double /*powerW*/) override
        {
            sizes.push_back(frame.packet->GetSize());
        }

        std::vector<uint32_t> sizes;
    };

    NetDeviceContainer m_devices;
    std::vector<std::pair<uint32_t, uint32_t>> m_received; ///< by whom, and how many bytes
    std::vector<NetDevice::PacketType> m_types;
    User m_user;
};

TEST_F(Stack, APromiscuousHandlerGetsTheFramesOfOthersAndOfTheRadiosUser)
{
    Install(RadioModel::FirstOrder, true);
    RadioHelper::RadioOf(m_devices.Get(1))->SetUser(&m_user, 7);
    TransmitAt(1, 30, 7);
    Simulator::Run();
    EXPECT_THAT(m_received, testing::ElementsAre(testing::Pair(2, 30), testing::Pair(1, 30)));
    EXPECT_THAT(m_types, testing::ElementsAre(NetDevice::PACKET_OTHERHOST, NetDevice::PACKET_HOST));
    EXPECT_THAT(m_user.sizes, testing::ElementsAre(30));
}

void
BroadcastThroughDevice(Ptr<NetDevice> device, uint32_t bytes)
{
    EXPECT_TRUE(device->Send(Create<Packet>(bytes), device->GetBroadcast(), 8));
}

class StackOfEachRadio : public Stack, public testing::WithParamInterface<RadioModel>
{
};

TEST_P(StackOfEachRadio, FramesOfOtherProtocolsGoUpTheStack)
{
    Install(GetParam(), false);
    RadioHelper::RadioOf(m_devices.Get(1))->SetUser(&m_user, 7);
    TransmitAt(1, 30, 7);
    Simulator::Schedule(Seconds(2), &BroadcastThroughDevice, m_devices.Get(0), 40);
    TransmitAt(3, 50, 8);
    TransmitAt(4, 60, 7);
    Simulator::Stop(Seconds(5));
    Simulator::Run();
    using testing::Pair;
    EXPECT_THAT(m_received, testing::UnorderedElementsAre(Pair(1, 40), Pair(2, 40), Pair(1, 50)));
    EXPECT_THAT(m_user.sizes, testing::ElementsAre(30, 60));
}

INSTANTIATE_TEST_SUITE_P(Both,
                         StackOfEachRadio,
                         testing::Values(RadioModel::FirstOrder, RadioModel::LrWpan));

} // namespace
} // namespace ns3::wsn::test
