// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RPL_HEADER_H
#define WSN_RPL_HEADER_H

#include "ns3/wsn-routing.h"

#include "ns3/header.h"

namespace ns3::wsn
{

/**
 * The bytes of a routing packet: IPv6, compressed as by RFC 6282, and then either an ICMPv6 message
 * of RFC 6550, or the hop-by-hop option of RFC 6553 with a sequence number.
 */
class RplHeader : public Header
{
  public:
    enum class Type : uint8_t
    {
        Dis,
        Dio,
        Blacklist, ///< ours, under the ICMPv6 type for experiments
        Payload,   ///< followed by a packet of the protocol above
        Report,    ///< followed by a RoutingReport
        Alarm,     ///< such a report that leaves the tree, and goes the way that the blacklist came
    };

    static constexpr uint8_t FIRST_HOP_LIMIT = 255;
    /// Of a blacklist, without its entries.
    static constexpr uint32_t LIST_BYTES = 16;

    static TypeId GetTypeId();
    TypeId GetInstanceTypeId() const override;
    uint32_t GetSerializedSize() const override;
    void Serialize(Buffer::Iterator start) const override;
    uint32_t Deserialize(Buffer::Iterator start) override;
    void Print(std::ostream& os) const override;

    bool IsRouted() const
    {
        return type >= Type::Payload;
    }

    Type type{Type::Dis};
    RadioAddress source{0};
    RadioAddress destination{BROADCAST};
    uint16_t rank{0}; ///< of this hop's sender

    // Only in a DIO:
    uint8_t version{0};
    RadioAddress root{0};                 ///< which names the tree
    const RplSettings* settings{nullptr}; ///< to write; every node has them already

    // Only in a routed packet:
    uint8_t hopLimit{FIRST_HOP_LIMIT};
    bool rankError{false};

    uint16_t sequence{0}; ///< of the origin's packets, or of the blacklists

    // Only in a blacklist:
    uint16_t firstListed{0}; ///< this part's place in the whole list
    uint16_t allListed{0};
    std::vector<RadioAddress> listed;

  private:
    void WriteMessage(Buffer::Iterator& at) const;
    uint32_t GetMessageSize() const;
};

} // namespace ns3::wsn

#endif // WSN_RPL_HEADER_H
