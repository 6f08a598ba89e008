// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ROUTING_REPORT_H
#define WSN_ROUTING_REPORT_H

#include "ns3/wsn-frame.h"

#include "ns3/header.h"

#include <optional>
#include <vector>

namespace ns3::wsn
{

/// What one node's routing did in one round. RoutingColumns() says what each means.
struct RoutingCounters
{
    /// A counter's column, and how a report holds it in two bytes.
    struct Field
    {
        const char* column;
        double RoutingCounters::*value;
        double step{1};
        double least{0};
    };

    static const std::vector<Field>& Fields();

    double rank{0};
    double rankOverParent{0};
    double parentEtx{0};
    double neighbours{0};
    double parentChanges{0};
    double versionChanges{0};
    double diosSent{0};
    double diosReceived{0};
    double solicitationsSent{0};
    double solicitationsReceived{0};
    double relayReceived{0};
    double relaySent{0};
    double retries{0};
    double failures{0};
    double queued{0};
};

/// What a node tells the base station of its routing and its neighbours. Any of it may be a lie.
class RoutingReport : public Header
{
  public:
    /// What it has heard from one identity since its last report. Counts stop at 255.
    struct Neighbour
    {
        /// Whether it took clearly more than it passed on.
        bool KeepsPackets() const
        {
            return 4 * relayed + 4 < 3 * taken;
        }

        RadioAddress address{0};
        uint8_t weakness{0}; ///< its last frame's power, in half decibels below 0 dBm
        uint16_t rank{0};    ///< in its last DIO; 0 if there was none
        bool child{false};   ///< it has sent this node packets to pass on
        uint32_t taken{0};   ///< packets to pass on that it acknowledged
        uint32_t relayed{0}; ///< others' packets that it sent
        uint32_t dios{0};
        uint32_t solicitations{0};
    };

    /// How it came to a new version of the tree.
    struct Adoption
    {
        uint8_t version;
        RadioAddress from;
        uint32_t timeMs;
    };

    static constexpr std::size_t MAX_NEIGHBOURS = 12;
    static constexpr std::size_t MAX_ADOPTIONS = 6;

    static TypeId GetTypeId();
    TypeId GetInstanceTypeId() const override;
    uint32_t GetSerializedSize() const override;
    void Serialize(Buffer::Iterator start) const override;
    uint32_t Deserialize(Buffer::Iterator start) override;
    void Print(std::ostream& os) const override;

    /// Leaves out the last neighbours and the oldest adoptions, until it has at most that size.
    void Shorten(uint32_t bytes);

    uint8_t round{0}; ///< its lowest byte
    RadioAddress parent{BROADCAST};
    RoutingCounters counters;
    std::vector<Adoption> adoptions;
    std::vector<Neighbour> neighbours; ///< the most notable first
};

} // namespace ns3::wsn

#endif // WSN_ROUTING_REPORT_H
