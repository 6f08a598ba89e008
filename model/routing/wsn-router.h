// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ROUTER_H
#define WSN_ROUTER_H

#include "ns3/wsn-relay-conduct.h"

#include "ns3/nstime.h"

#include <memory>

namespace ns3::wsn
{

class LinkLayer;
class Routing;
class SensorNetwork;

/// RPL on one node. It hands each frame to the part that deals with it: the tree, the forwarder,
/// the gossip of the blacklist, or the watch on its neighbours.
class Router
{
  public:
    Router(Routing& routing, SensorNetwork& network, LinkLayer& link);
    ~Router();
    Router(const Router&) = delete;
    Router& operator=(const Router&) = delete;

    /// Who makes this node's decisions from now on; null for the honest ones.
    void SetConduct(RelayConduct* conduct);
    RelayConduct& GetConduct() const;

    /// Starts the frame's packet on its way to a root, after that delay.
    void Send(const Frame& frame, Time delay = Time(0));
    /// Broadcasts a DIO that says anything.
    void Advertise(const Advertisement& advertisement);
    /// Broadcasts a DIS.
    void Solicit();

    RadioAddress GetAddress() const;
    bool IsRoot() const;
    /// Whether routing now runs on it.
    bool IsOpen() const;
    /// Whether it has died, or the run is over.
    bool HasStopped() const;
    /// Its true version and rank.
    Advertisement GetPlace() const;
    std::optional<RadioAddress> GetParent() const;
    /// The neighbours that could be its parent, by their last DIO.
    std::vector<Advertisement> ListCandidates() const;
    /// The last whole one that it heard, sorted.
    const std::vector<RadioAddress>& GetHeardBlacklist() const;
    /// Whether it heeds a blacklist that names that node, or the radio that it takes it for.
    bool Shuns(RadioAddress other) const;
    /// Its counters of this round and its next hop, without testimony.
    RoutingReport Describe() const;

    // Routing calls these.
    int64_t AssignStreams(int64_t stream);
    void EnableReports();
    void StartRound();
    void SetOpen(bool open);
    /// Sends its report at a random time within that span.
    void ReportWithin(Time span);
    RoutingReport MakeReport();
    void IssueBlacklist(const std::vector<RadioAddress>& listed);
    void Repair(uint8_t version);
    void Stop();

  private:
    struct Parts;

    void SendReport();

    std::unique_ptr<Parts> m_parts;
    RelayConduct* m_conduct;
    bool m_root;
    bool m_open{false};
    bool m_stopped{false};
};

} // namespace ns3::wsn

#endif // WSN_ROUTER_H
