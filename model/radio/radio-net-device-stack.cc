// SPDX-License-Identifier: GPL-2.0-or-later

// RadioNetDevice as ns-3's protocol stack sees it.

#include "model/radio/short-address.h"
#include "model/radio/transceiver.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-radio-channel.h"
#include "ns3/wsn-radio-net-device.h"

#include "ns3/node.h"

namespace ns3::wsn
{

bool
RadioNetDevice::Send(Ptr<Packet> packet, const Address& dest, uint16_t protocolNumber)
{
    Frame frame;
    frame.packet = packet->Copy();
    frame.protocol = protocolNumber;
    frame.destination = FromShortAddress(Mac16Address::ConvertFrom(dest));
    frame.rangeM = frame.destination == BROADCAST ? m_broadcastRangeM : 0;
    if (!IsLinkUp() || packet->GetSize() > m_mtu ||
        (frame.destination != BROADCAST && frame.destination >= m_channel->GetNDevices()))
    {
        return false;
    }
    const bool room = m_queue.size() < m_queueLength;
    Transmit(std::move(frame));
    return room;
}

void
RadioNetDevice::PassUpPromiscuously(const Frame& frame)
{
    const PacketType unicast =
        frame.destination == GetRadioAddress() ? PACKET_HOST : PACKET_OTHERHOST;
    if (!m_promiscuousReceive.IsNull())
    {
        m_promiscuousReceive(this,
                             frame.packet,
                             frame.protocol,
                             ToShortAddress(frame.source),
                             ToShortAddress(frame.destination),
                             frame.destination == BROADCAST ? PACKET_BROADCAST : unicast);
    }
}

void
RadioNetDevice::PassUp(const Frame& frame)
{
    if (!m_receive.IsNull())
    {
        m_receive(this, frame.packet, frame.protocol, ToShortAddress(frame.source));
    }
}

bool
RadioNetDevice::SendFrom(Ptr<Packet> /*packet*/,
                         const Address& /*source*/,
                         const Address& /*dest*/,
                         uint16_t /*protocolNumber*/)
{
    return false;
}

bool
RadioNetDevice::SupportsSendFrom() const
{
    return false;
}

void
RadioNetDevice::SetIfIndex(uint32_t index)
{
    m_ifIndex = index;
}

uint32_t
RadioNetDevice::GetIfIndex() const
{
    return m_ifIndex;
}

Ptr<Channel>
RadioNetDevice::GetChannel() const
{
    return m_channel;
}

void
RadioNetDevice::SetAddress(Address /*address*/)
{
    throw Error("a radio's address is its place on the channel, and cannot be set.");
}

Address
RadioNetDevice::GetAddress() const
{
    return ToShortAddress(m_transceiver->address);
}

bool
RadioNetDevice::SetMtu(uint16_t mtu)
{
    m_mtu = mtu;
    return true;
}

uint16_t
RadioNetDevice::GetMtu() const
{
    return m_mtu;
}

bool
RadioNetDevice::IsLinkUp() const
{
    return m_channel && !m_transceiver->dead;
}

void
RadioNetDevice::AddLinkChangeCallback(Callback<void> callback)
{
    m_linkChangeTrace.ConnectWithoutContext(callback);
}

bool
RadioNetDevice::IsBroadcast() const
{
    return true;
}

Address
RadioNetDevice::GetBroadcast() const
{
    return ToShortAddress(BROADCAST);
}

bool
RadioNetDevice::IsMulticast() const
{
    return false;
}

Address
RadioNetDevice::GetMulticast(Ipv4Address /*multicastGroup*/) const
{
    return GetBroadcast();
}

Address
RadioNetDevice::GetMulticast(Ipv6Address /*addr*/) const
{
    return GetBroadcast();
}

bool
RadioNetDevice::IsBridge() const
{
    return false;
}

bool
RadioNetDevice::IsPointToPoint() const
{
    return false;
}

Ptr<Node>
RadioNetDevice::GetNode() const
{
    return m_node;
}

void
RadioNetDevice::SetNode(Ptr<Node> node)
{
    m_node = node;
}

bool
RadioNetDevice::NeedsArp() const
{
    return false;
}

void
RadioNetDevice::SetReceiveCallback(ReceiveCallback cb)
{
    m_receive = cb;
}

void
RadioNetDevice::SetPromiscReceiveCallback(PromiscReceiveCallback cb)
{
    m_promiscuousReceive = cb;
    m_transceiver->promiscuous = !cb.IsNull();
}

} // namespace ns3::wsn
