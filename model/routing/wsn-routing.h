// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ROUTING_H
#define WSN_ROUTING_H

#include "ns3/wsn-router.h"
#include "ns3/wsn-sensor-network.h"

namespace ns3::wsn
{

class Consignments;
class RoutingEvidence;

/// The values of Routing's attributes, whose help texts say what each means.
struct RplSettings
{
    Time minInterval;
    uint32_t doublings{0};
    uint32_t redundancy{0};
    Time solicitInterval;
    Time probeInterval;
    uint32_t switchThreshold{0};
    Time patience;
    uint32_t repairRounds{0};
    uint32_t queueLength{0};
};

/**
 * RPL with upward routes, on all nodes of a network. The base stations are the roots of one tree.
 * The protocol above says when routing runs, and gives a sensor's Router the packets for a station.
 */
class Routing : public Object, public RplSettings
{
  public:
    /// What it adds to a packet.
    static constexpr uint32_t HEADER_BYTES = 19;
    /// Of a packet of its own.
    static constexpr uint32_t MAX_OWN_BYTES = 256;
    /// The names of its frames that are not the protocol's, for traces.
    static constexpr std::array FRAME_TYPES{"dis", "dio", "gossip", "routing_report"};

    static TypeId GetTypeId();
    Routing();
    ~Routing() override;

    /// Gives each node a router, declares the counters, and joins the network's aggregate. The
    /// radios must have link layers.
    void Install(Ptr<SensorNetwork> network);
    int64_t AssignStreams(int64_t stream);
    Router& GetRouter(uint32_t sensor) const;
    /// Global repair: the roots begin that version of the tree.
    void Repair(uint8_t version);
    /// A frame's place in FRAME_TYPES; nothing if a packet of the protocol follows its header.
    static std::optional<std::size_t> GetFrameType(const Packet& packet);

    // The protocol calls these.
    void StartRound();
    /// It opens once in each round, and the roots then issue the blacklist if there are reports.
    /// While it is not open, the nodes keep their packets, and leave the radio to the protocol.
    void SetOpen(bool open);
    /// Each sensor reports on its routing and its neighbours, at a random time within that span.
    void StartReports(Time span);
    void EnableReports();
    /// Of its own frames, and of one with a packet of that size.
    Time GetLongestAirtime(uint32_t bytes) const;
    /// How long the air around the busiest root is taken by one such packet from each sensor.
    Time EstimateAirTime(uint32_t bytes) const;
    /// How long all reports take to arrive, with one of that size from the protocol beside each.
    Time EstimateReportTime(uint32_t protocolBytes) const;
    /// Its columns of the reported view.
    static std::vector<Column> ListReportedColumns();
    /// Fills those for the round that is ending, with a row for every sensor.
    void WeighReports(Table& records);
    Readings GetPending() const;

    // For the routers.
    /// The distance that its frames are sent for.
    double GetRangeM() const;
    RadioAddress GetRootAddress() const;
    Consignments& GetConsignments() const;
    /// A packet has reached the root that has this link layer.
    void Deliver(const LinkLayer& link, const Frame& frame);

  private:
    void DoDispose() override;
    void DeclareCounters();
    void IssueBlacklist();
    void OnDeath(uint32_t sensor, uint32_t round);
    void OnFinished(uint32_t round);

    SensorNetwork* m_network{nullptr};
    std::unique_ptr<Consignments> m_consignments;
    std::vector<std::unique_ptr<Router>> m_routers; ///< the sensors', then the stations'
    std::size_t m_sensors{0};
    double m_busiestHops{0}; ///< sent near one root, if each sensor sends one packet
    std::unique_ptr<RoutingEvidence> m_evidence; ///< null while there are no reports
};

} // namespace ns3::wsn

#endif // WSN_ROUTING_H
