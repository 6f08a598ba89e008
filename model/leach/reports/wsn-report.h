// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_H
#define WSN_REPORT_H

#include "ns3/wsn-frame.h"

#include "ns3/header.h"

#include <vector>

namespace ns3::wsn
{

/// What a sensor tells the base station of one round. Any of it may be a lie.
class Report : public Header
{
  public:
    struct Heard
    {
        RadioAddress sender;
        uint8_t adverts;
    };

    struct Excess
    {
        RadioAddress member;
        uint32_t packets;
    };

    /// A head lists at most this many members, the busiest first. They take the room of
    /// advertisers.
    static constexpr std::size_t MAX_EXCESSES = 7;
    static constexpr uint32_t EXCESS_BYTES = 4;
    /// A report lists at most this many advertisers, the most insistent first.
    static constexpr std::size_t MAX_HEARD = 32;
    static constexpr uint32_t FIXED_BYTES = 37;
    static constexpr uint32_t HEARD_BYTES = 3;
    static constexpr uint32_t COUNTER_BYTES = 4;

    static TypeId GetTypeId();
    TypeId GetInstanceTypeId() const override;
    uint32_t GetSerializedSize() const override;
    void Serialize(Buffer::Iterator start) const override;
    uint32_t Deserialize(Buffer::Iterator start) override;
    void Print(std::ostream& os) const override;

    // About itself. On the air, counts stop at 65,535, and distances are whole decimetres.
    bool isHead{false};
    bool joinSent{false};
    bool scheduleReceived{false};
    uint32_t advertsSent{0};
    uint32_t advertsReceived{0};
    uint32_t joinsReceived{0};
    uint32_t schedulesSent{0};
    uint32_t dataSent{0};
    uint32_t dataReceived{0};
    double distanceM{0}; ///< a member's to its head; a head's mean to its members
    double maxDistanceM{0};
    double distToBaseStationM{0};
    double advertPowerDbm{0};
    double energySpentJ{0};
    double energyLeftJ{0};

    // As a witness.
    RadioAddress head{BROADCAST}; ///< the one that gave it a slot; BROADCAST for none
    uint32_t slot{0};
    uint32_t clusterSize{0};
    uint8_t code{0};
    bool toldAlone{false}; ///< its schedule left out other members
    bool keptAwake{false};
    std::vector<Heard> heard;
    std::vector<Excess> excesses; ///< its members that sent it more packets than they had slots

    /// The network's further reported counters, in single precision. Their number is
    /// not on the air: a receiver sets it before it reads the report.
    std::vector<double> counters;
};

} // namespace ns3::wsn

#endif // WSN_REPORT_H
