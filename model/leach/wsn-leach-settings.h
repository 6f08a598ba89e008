// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LEACH_SETTINGS_H
#define WSN_LEACH_SETTINGS_H

#include "ns3/wsn-leach-header.h"

#include "ns3/nstime.h"

#include <algorithm>

namespace ns3::wsn
{

enum FusionRule
{
    TIMER_FUSION,       ///< a head sends after each frame in which it got anything
    LAST_MEMBER_FUSION, ///< as in WSN-DS: only when the packet of its last member arrives
};

/// How packets share the way to a base station.
enum UplinkRule
{
    SLOTTED_UPLINK,   ///< each sender has a slot and a code
    CONTENDED_UPLINK, ///< as in WSN-DS: all sense the carrier on the station's one code
};

/// How a head chooses its cluster's code.
enum CodeRule
{
    FREE_CODE,         ///< one that no other head's advert has claimed
    ADVERT_ORDER_CODE, ///< as in WSN-DS: by counting the heads that advertised before it
};

/// What a sender sets its power by.
enum PowerRule
{
    MEASURED_POWER, ///< the strength with which it last heard the receiver
    DISTANCE_POWER, ///< as in WSN-DS: the true distance
};

/// The values of the attributes that are LEACH's own. LeachNetwork's help texts say what each
/// means.
struct LeachSettings
{
    double headFraction{0};
    uint32_t packetsPerRound{0};
    double burstProbability{0};
    double burstRadiusM{0};
    uint32_t burstPackets{0};
    FusionRule fusion{TIMER_FUSION};
    UplinkRule uplink{SLOTTED_UPLINK};
    CodeRule codeChoice{FREE_CODE};
    PowerRule powerControl{MEASURED_POWER};
    Time setupDuration;
    Time reportDuration;
    Time directInterval;
    bool reports{false};
    bool reportTimeReserved{false}; ///< see LeachNetwork::ReserveReportTime
    bool reroutes{false};
    bool rerouteTimeReserved{false}; ///< see LeachNetwork::ReserveRerouteTime
    bool listenAlone{false};
    bool freeControl{false};
    uint32_t spareSlots{0};
    uint32_t clusterCodes{0};
    uint32_t dataBytes{0};
    uint32_t headerBytes{0};
    double controlRangeM{0};

    /// The size of a control packet, without its lists.
    uint32_t ControlPacketBytes() const
    {
        return std::max(headerBytes, LeachHeader::FIELD_BYTES);
    }

    uint32_t DataPacketBytes() const
    {
        return std::max(headerBytes + dataBytes,
                        LeachHeader::FIELD_BYTES + (reroutes ? LeachHeader::TALLY_BYTES : 0));
    }

    /// How many entries fit in a control packet of at most `maxBytes`, after those fixed bytes.
    std::size_t CountFitting(uint32_t maxBytes, uint32_t fixedBytes, uint32_t entryBytes) const
    {
        return (maxBytes - std::min(maxBytes, ControlPacketBytes() + fixedBytes)) / entryBytes;
    }
};

} // namespace ns3::wsn

#endif // WSN_LEACH_SETTINGS_H
