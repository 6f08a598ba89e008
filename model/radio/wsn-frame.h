// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_FRAME_H
#define WSN_FRAME_H

#include "ns3/packet.h"

#include <array>
#include <cstdint>

namespace ns3::wsn
{

/// Radios are numbered from 0, in the order in which they join their channel.
using RadioAddress = uint16_t;
inline constexpr RadioAddress BROADCAST = 0xffff;

/// The spreading code of set-up messages, and of a base station that is the only one.
inline constexpr uint8_t COMMON_CODE = 0;

/// A number of sensor readings, by who sensed them.
struct Readings
{
    uint64_t honest{0};
    uint64_t compromised{0};
    double honestSensedAt{0}; ///< the sum of the honest ones' times, in ticks

    uint64_t All() const
    {
        return honest + compromised;
    }

    Readings& operator+=(const Readings& other)
    {
        honest += other.honest;
        compromised += other.compromised;
        honestSensedAt += other.honestSensedAt;
        return *this;
    }

    Readings& operator-=(const Readings& other)
    {
        honest -= other.honest;
        compromised -= other.compromised;
        honestSensedAt -= other.honestSensedAt;
        return *this;
    }
};

/// Why a frame, or the readings that it stands for, did not arrive.
enum class LossCause : uint8_t
{
    OutOfRange,       ///< too weak at the receiver
    Collision,        ///< drowned by other frames
    ChannelError,     ///< corrupted by the receiver's error model
    Congestion,       ///< full queue, too many back-offs, or still queued when its phase ended
    ReceiverBusy,     ///< the receiver was sending
    NotListening,     ///< the receiver was asleep or on another code
    NodeDied,         ///< the battery of the holder or of the receiver ran out
    Dropped,          ///< a head or a relay chose not to forward
    Unfused,          ///< a head still waited for its last member when the round ended
    RetriesExhausted, ///< none of its sender's tries arrived
    NoRoute,          ///< its holder had no parent, for too long or for too many packets
    Loop,             ///< it went round in a circle
};

inline constexpr std::array<const char*, 12> LOSS_CAUSE_NAMES{"out_of_range",
                                                              "collision",
                                                              "channel_error",
                                                              "congestion",
                                                              "receiver_busy",
                                                              "not_listening",
                                                              "node_died",
                                                              "dropped",
                                                              "unfused",
                                                              "retries_exhausted",
                                                              "no_route",
                                                              "loop"};

/// A packet, and how it is to be sent.
struct Frame
{
    enum class Kind : uint8_t
    {
        Plain, ///< the protocol's own, for one hop
        Acknowledgement,
        Control, ///< the routing layer's own
        Routed,  ///< on its way to a base station
    };

    /// Who its receivers take it to be from.
    RadioAddress Sender() const
    {
        return claimed != BROADCAST ? claimed : source;
    }

    Ptr<const Packet> packet;
    uint16_t protocol{0};
    RadioAddress source{0}; ///< the radio that really sends it, which sets this
    RadioAddress destination{BROADCAST};
    uint8_t code{COMMON_CODE};
    bool contend{true}; ///< sense the carrier first; false inside a TDMA slot
    bool noise{false};  ///< it takes up the air and the receivers, and carries nothing
    bool free{false};   ///< sending and hearing it cost no energy
    double rangeM{0};   ///< the distance to set the power for; 0 for the destination's true one
    double gain{1};     ///< a factor on that power
    RadioAddress claimed{BROADCAST}; ///< the sender that it names, if that is not its source
    Kind kind{Kind::Plain};
    bool repeated{false}; ///< it has been on the air before
    uint64_t sequence{0}; ///< the link layer's number for it, which its acknowledgement repeats

    // The simulator's bookkeeping, which is not on the air. No node acts on it.
    Readings readings{};
    bool bogus{false};       ///< an attacker's data packet, which is no part of the offered load
    uint8_t hops{1};         ///< that it has taken when it reaches a base station
    uint64_t consignment{0}; ///< its number among the Consignments or the Parcels
};

} // namespace ns3::wsn

#endif // WSN_FRAME_H
