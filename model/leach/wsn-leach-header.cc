// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-leach-header.h"

namespace ns3::wsn
{

namespace
{

// Flags in the high bits of the first byte.
constexpr uint8_t TYPE_BITS = 0x0f;
constexpr uint8_t EXTENDED = 0x10; // a schedule or list is split, or data has its tally
constexpr uint8_t ALWAYS = 0x20;   // so that no dissector takes the packet for ZigBee or 6LoWPAN

// Flags in a schedule's second byte, and in the number of a list's part.
constexpr uint8_t STAY_AWAKE = 0x01;
constexpr uint8_t SCHEDULE_CONTINUED = 0x02;
constexpr uint16_t LIST_CONTINUED = 0x8000;

} // namespace

NS_OBJECT_ENSURE_REGISTERED(LeachHeader);

TypeId
LeachHeader::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::wsn::LeachHeader")
                                  .SetParent<Header>()
                                  .SetGroupName("WsnIds")
                                  .AddConstructor<LeachHeader>();
    return tid;
}

TypeId
LeachHeader::GetInstanceTypeId() const
{
    return GetTypeId();
}

uint32_t
LeachHeader::GetSerializedSize() const
{
    if (HasList())
    {
        return FIELD_BYTES + LIST_BYTES + (split ? PART_BYTES : 0) +
               (type == Type::Alert ? EVASION_BYTES : 0) +
               LISTED_BYTES * static_cast<uint32_t>(listed.size());
    }
    if (type == Type::Schedule)
    {
        return FIELD_BYTES + SCHEDULE_BYTES + SLOT_BYTES * static_cast<uint32_t>(slots.size());
    }
    return FIELD_BYTES + (type == Type::Advert ? 1 : 0) + (members > 0 ? TALLY_BYTES : 0);
}

void
LeachHeader::Serialize(Buffer::Iterator start) const
{
    const bool tallied = type == Type::Data && members > 0;
    start.WriteU8(ALWAYS | static_cast<uint8_t>(type) | (split || tallied ? EXTENDED : 0));
    start.WriteHtonU16(sender);
    start.WriteHtonU32(round);
    if (type == Type::Advert)
    {
        start.WriteU8(code);
    }
    else if (type == Type::Schedule)
    {
        start.WriteU8(code);
        start.WriteU8((stayAwake ? STAY_AWAKE : 0) | (continued ? SCHEDULE_CONTINUED : 0));
        start.WriteHtonU16(members);
        start.WriteHtonU16(static_cast<uint16_t>(slots.size()));
        for (const Slot& slot : slots)
        {
            start.WriteHtonU16(slot.member);
            start.WriteHtonU16(slot.index);
        }
    }
    else if (HasList())
    {
        if (split)
        {
            start.WriteHtonU16(part | (continued ? LIST_CONTINUED : 0));
        }
        if (type == Type::Alert)
        {
            start.WriteU8(evasion.codeShift);
            start.WriteU8(evasion.boostDb);
        }
        start.WriteHtonU16(static_cast<uint16_t>(listed.size()));
        for (const RadioAddress address : listed)
        {
            start.WriteHtonU16(address);
        }
    }
    else if (tallied)
    {
        start.WriteHtonU16(members);
        start.WriteHtonU16(fused);
    }
}

uint32_t
LeachHeader::Deserialize(Buffer::Iterator start)
{
    const uint8_t first = start.ReadU8();
    type = static_cast<Type>(first & TYPE_BITS);
    const bool extended = (first & EXTENDED) != 0;
    split = extended && type != Type::Data;
    sender = start.ReadNtohU16();
    round = start.ReadNtohU32();
    if (type == Type::Advert)
    {
        code = start.ReadU8();
    }
    else if (type == Type::Schedule)
    {
        code = start.ReadU8();
        const uint8_t flags = start.ReadU8();
        stayAwake = (flags & STAY_AWAKE) != 0;
        continued = (flags & SCHEDULE_CONTINUED) != 0;
        members = start.ReadNtohU16();
        slots.resize(start.ReadNtohU16());
        for (Slot& slot : slots)
        {
            slot.member = start.ReadNtohU16();
            slot.index = start.ReadNtohU16();
        }
    }
    else if (HasList())
    {
        const uint16_t number = split ? start.ReadNtohU16() : 0;
        part = number & ~LIST_CONTINUED;
        continued = (number & LIST_CONTINUED) != 0;
        if (type == Type::Alert)
        {
            evasion.codeShift = start.ReadU8();
            evasion.boostDb = start.ReadU8();
        }
        listed.resize(start.ReadNtohU16());
        for (RadioAddress& address : listed)
        {
            address = start.ReadNtohU16();
        }
    }
    else if (extended)
    {
        members = start.ReadNtohU16();
        fused = start.ReadNtohU16();
    }
    return GetSerializedSize();
}

void
LeachHeader::Print(std::ostream& os) const
{
    os << TYPE_NAMES.at(static_cast<std::size_t>(type)) << " sender=" << sender
       << " round=" << round;
    if (type == Type::Schedule)
    {
        os << " code=" << +code << " members=" << members;
    }
}

bool
LeachHeader::Begins(const Packet& packet)
{
    uint8_t first = 0;
    packet.CopyData(&first, 1);
    return first < 2 * ALWAYS;
}

LeachHeader::Type
LeachHeader::PeekType(const Packet& packet)
{
    uint8_t type = 0;
    packet.CopyData(&type, 1);
    return static_cast<Type>(type & TYPE_BITS);
}

} // namespace ns3::wsn
