// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LEACH_HEADER_H
#define WSN_LEACH_HEADER_H

#include "ns3/wsn-frame.h"

#include "ns3/header.h"

#include <vector>

namespace ns3::wsn
{

/// LEACH's protocol number: the EtherType that IEEE 802 keeps for experiments.
inline constexpr uint16_t LEACH_PROTOCOL = 0x88b5;

/// What a network does against a jammer.
struct Evasion
{
    uint8_t codeShift{0}; ///< every code has moved on by this many
    uint8_t boostDb{0};   ///< added to the power of packets for a base station

    uint8_t Shift(uint8_t code, uint8_t lastCode) const
    {
        return static_cast<uint8_t>((code + codeShift) % (lastCode + 1));
    }
};

/// The start of every LEACH packet. The rest of its fixed header is padding.
class LeachHeader : public Header
{
  public:
    enum class Type : uint8_t
    {
        Advert,
        Join,
        Schedule,
        Data,
        Report, ///< followed by a Report
        Blacklist,
        Beacon,
        Appointments, ///< the heads that the base station has chosen
        Alert,        ///< the heads whose packets arrive; it is meant for the members of all others
        Copy,         ///< what an alerted member had last sent to its head
    };

    struct Slot
    {
        RadioAddress member;
        uint16_t index;
    };

    /// The bytes that the fields take, without a code, a schedule or a list.
    static constexpr uint32_t FIELD_BYTES = 7;

    static constexpr uint32_t SCHEDULE_BYTES = 6;
    static constexpr uint32_t SLOT_BYTES = 4;
    static constexpr uint32_t LIST_BYTES = 2;
    static constexpr uint32_t PART_BYTES = 2;
    static constexpr uint32_t LISTED_BYTES = 2;
    static constexpr uint32_t EVASION_BYTES = 2;
    static constexpr uint32_t TALLY_BYTES = 4;
    static constexpr std::array<const char*, 10> TYPE_NAMES{"advert",
                                                            "join",
                                                            "schedule",
                                                            "data",
                                                            "report",
                                                            "blacklist",
                                                            "beacon",
                                                            "appointments",
                                                            "alert",
                                                            "copy"};

    static TypeId GetTypeId();
    TypeId GetInstanceTypeId() const override;
    uint32_t GetSerializedSize() const override;
    void Serialize(Buffer::Iterator start) const override;
    uint32_t Deserialize(Buffer::Iterator start) override;
    void Print(std::ostream& os) const override;

    /// Whether the packet starts with this header, and not with one of routing.
    static bool Begins(const Packet& packet);
    /// The type of a LEACH packet, without reading the rest.
    static Type PeekType(const Packet& packet);

    bool HasList() const
    {
        return type == Type::Blacklist || type == Type::Appointments || type == Type::Alert;
    }

    Type type{Type::Data};
    RadioAddress sender{BROADCAST};
    uint32_t round{0};

    uint8_t code{0}; ///< the cluster's, in an advert or a schedule

    // Only in a schedule:
    uint16_t members{0};   ///< in the whole cluster, which sets the length of a TDMA frame
    bool stayAwake{false}; ///< members are to listen between their slots
    std::vector<Slot> slots;

    // Only in a head's data, with rerouting, where `members` is sent too:
    uint16_t fused{0}; ///< the members whose packets it holds

    // Only in an alert:
    Evasion evasion;

    // Only in a blacklist, in appointments or in an alert:
    uint16_t part{0}; ///< sent only if it is split
    std::vector<RadioAddress> listed;

    // In a schedule or a list:
    bool split{false};     ///< the radio's frames are too small for it, so this is one part
    bool continued{false}; ///< another part follows
};

/// The entries of a schedule or list, in at least one part, of at most `most` each.
template <typename Entry>
std::vector<std::vector<Entry>>
SplitIntoParts(const std::vector<Entry>& entries, std::size_t most)
{
    std::vector<std::vector<Entry>> parts(1);
    for (const Entry& entry : entries)
    {
        (parts.back().size() < most ? parts.back() : parts.emplace_back()).push_back(entry);
    }
    return parts;
}

} // namespace ns3::wsn

#endif // WSN_LEACH_HEADER_H
