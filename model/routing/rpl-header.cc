// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/routing/rpl-header.h"

#include "model/routing/parent-set.h"

#include <cmath>

namespace ns3::wsn
{

namespace
{

// The two bytes of IPHC. Addresses are made from the radios' 16 bits.
constexpr uint8_t HOP_LIMIT_255 = 0x7b;
constexpr uint8_t HOP_LIMIT_INLINE = 0x78;
constexpr uint8_t LINK_LOCAL_TO_ALL = 0x2b;
constexpr uint8_t LINK_LOCAL_TO_ONE = 0x22;
constexpr uint8_t GLOBAL_TO_ONE = 0x66;

constexpr uint8_t HOP_BY_HOP = 0;
constexpr uint8_t ICMPV6 = 58;
constexpr uint8_t EXPERIMENTAL_PROTOCOL = 253;
constexpr uint8_t RPL_MESSAGE = 155;
constexpr uint8_t EXPERIMENTAL_MESSAGE = 200;
constexpr uint8_t RPL_OPTION = 0x63;
constexpr uint8_t RANK_ERROR = 0x40;
constexpr uint8_t ALL_RPL_NODES = 0x1a; // ff02::1a

/// The sum of the 16-bit words of fe80::ff:fe00:ADDRESS, or of ff02::1a.
uint32_t
SumOfAddress(RadioAddress address)
{
    return address == BROADCAST ? 0xff02 + ALL_RPL_NODES : 0xfe80 + 0x00ff + 0xfe00 + address;
}

} // namespace

NS_OBJECT_ENSURE_REGISTERED(RplHeader);

TypeId
RplHeader::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::wsn::RplHeader")
                                  .SetParent<Header>()
                                  .SetGroupName("WsnIds")
                                  .AddConstructor<RplHeader>();
    return tid;
}

TypeId
RplHeader::GetInstanceTypeId() const
{
    return GetTypeId();
}

uint32_t
RplHeader::GetMessageSize() const
{
    return type == Type::Dis   ? 4 + 2
           : type == Type::Dio ? 4 + 24 + 16
                               : 4 + 6 + 2 * static_cast<uint32_t>(listed.size());
}

uint32_t
RplHeader::GetSerializedSize() const
{
    return IsRouted() ? Routing::HEADER_BYTES
                      : (destination == BROADCAST ? 6 : 7) + GetMessageSize();
}

void
RplHeader::Serialize(Buffer::Iterator start) const
{
    const auto bytes = [&](std::initializer_list<uint8_t> values) {
        start.Write(values.begin(), values.size());
    };
    if (IsRouted())
    {
        bytes({HOP_LIMIT_INLINE, GLOBAL_TO_ONE, HOP_BY_HOP, hopLimit});
        start.WriteHtonU16(source);
        start.WriteHtonU16(destination);
        bytes({EXPERIMENTAL_PROTOCOL, 0, RPL_OPTION, 4, rankError ? RANK_ERROR : uint8_t{0}, 0});
        start.WriteHtonU16(rank);
        start.WriteHtonU16(sequence);
        start.WriteU8(static_cast<uint8_t>(type));
        return;
    }
    bytes(
        {HOP_LIMIT_255, destination == BROADCAST ? LINK_LOCAL_TO_ALL : LINK_LOCAL_TO_ONE, ICMPV6});
    start.WriteHtonU16(source);
    destination == BROADCAST ? start.WriteU8(ALL_RPL_NODES) : start.WriteHtonU16(destination);

    Buffer::Iterator message = start;
    Buffer::Iterator checksum = start;
    checksum.Next(2);
    WriteMessage(start);
    // ns-3 sums the words with their low byte first, so the pseudo-header's sum is turned too.
    const uint32_t size = GetMessageSize();
    const uint32_t pseudoHeader = SumOfAddress(source) + SumOfAddress(destination) + size + ICMPV6;
    checksum.WriteU16(message.CalculateIpChecksum(size, pseudoHeader << 8));
}

void
RplHeader::WriteMessage(Buffer::Iterator& at) const
{
    at.WriteU8(type == Type::Blacklist ? EXPERIMENTAL_MESSAGE : RPL_MESSAGE);
    at.WriteU8(type == Type::Dio ? 1 : 0);
    const auto words = [&](std::initializer_list<uint32_t> values) {
        for (const uint32_t value : values)
        {
            at.WriteHtonU16(static_cast<uint16_t>(value));
        }
    };
    words({0}); // the checksum
    if (type == Type::Dis)
    {
        words({0});
    }
    else if (type == Type::Dio)
    {
        constexpr uint32_t GROUNDED_WITHOUT_DOWNWARD_ROUTES = 0x8000;
        constexpr uint32_t CONFIGURATION = 4 << 8 | 14;
        constexpr uint32_t MRHOF = 1;
        constexpr uint32_t ROUTES_NEVER_EXPIRE = 0xff;
        const auto exponent =
            static_cast<uint32_t>(std::lround(std::log2(settings->minInterval.GetMilliSeconds())));
        words({version, rank, GROUNDED_WITHOUT_DOWNWARD_ROUTES, 0});
        words({0xfd00, 0, 0, 0, 0, 0x00ff, 0xfe00, root});
        words({CONFIGURATION, settings->doublings, exponent << 8 | settings->redundancy});
        words({ParentSet::MAX_RANK_INCREASE, HOP_RANK, MRHOF, ROUTES_NEVER_EXPIRE, 60});
    }
    else
    {
        words({sequence, firstListed, allListed});
        for (const RadioAddress address : listed)
        {
            words({address});
        }
    }
}

uint32_t
RplHeader::Deserialize(Buffer::Iterator start)
{
    start.Next();
    const uint8_t addressing = start.ReadU8();
    if (start.ReadU8() == HOP_BY_HOP)
    {
        hopLimit = start.ReadU8();
        source = start.ReadNtohU16();
        destination = start.ReadNtohU16();
        start.Next(4);
        rankError = (start.ReadNtohU16() >> 8 & RANK_ERROR) != 0;
        rank = start.ReadNtohU16();
        sequence = start.ReadNtohU16();
        type = static_cast<Type>(start.ReadU8());
        return GetSerializedSize();
    }
    source = start.ReadNtohU16();
    if (addressing == LINK_LOCAL_TO_ALL)
    {
        destination = BROADCAST;
        start.Next();
    }
    else
    {
        destination = start.ReadNtohU16();
    }
    const uint16_t typeAndCode = start.ReadNtohU16();
    type = typeAndCode >> 8 != RPL_MESSAGE ? Type::Blacklist
           : (typeAndCode & 1) != 0        ? Type::Dio
                                           : Type::Dis;
    start.Next(2);
    if (type == Type::Dio)
    {
        version = static_cast<uint8_t>(start.ReadNtohU16());
        rank = start.ReadNtohU16();
    }
    else if (type == Type::Blacklist)
    {
        sequence = start.ReadNtohU16();
        firstListed = start.ReadNtohU16();
        allListed = start.ReadNtohU16();
        listed.resize(start.GetRemainingSize() / 2);
        for (RadioAddress& address : listed)
        {
            address = start.ReadNtohU16();
        }
    }
    return GetSerializedSize();
}

void
RplHeader::Print(std::ostream& os) const
{
    constexpr std::array NAMES{"DIS", "DIO", "blacklist", "payload", "report", "alarm"};
    os << NAMES.at(static_cast<std::size_t>(type)) << " source=" << source << " rank=" << rank;
}

} // namespace ns3::wsn
