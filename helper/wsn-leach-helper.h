// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LEACH_HELPER_H
#define WSN_LEACH_HELPER_H

#include "ns3/wsn-leach-base-station.h"
#include "ns3/wsn-leach-sensor.h"
#include "ns3/wsn-radio-helper.h"

namespace ns3::wsn
{

/// Turns nodes with positions into a LEACH network.
class LeachHelper
{
  public:
    /// `election` names the protocol: a subclass of Election.
    explicit LeachHelper(const std::string& election = "ns3::wsn::LeachElection",
                         RadioModel radio = RadioModel::FirstOrder);

    /// Sets an attribute of LeachNetwork, or of the election.
    void Set(const std::string& name, const AttributeValue& value);
    /// Puts RPL under the protocol, and returns the factory that sets the attributes of Routing.
    ObjectFactory& EnableRouting();
    /// What gives the nodes their radios and batteries.
    RadioHelper& Radios();

    /// Sensors are numbered by their place in `sensors`. One node will do for `baseStations`.
    Ptr<LeachNetwork> Install(const NodeContainer& sensors,
                              const NodeContainer& baseStations) const;

    /// Fixes the streams of the protocol and the radios, and returns how many they are.
    static int64_t AssignStreams(Ptr<LeachNetwork> network, int64_t stream);

  private:
    ObjectFactory m_network;
    ObjectFactory m_election;
    std::optional<ObjectFactory> m_routing;
    RadioHelper m_radios;
};

} // namespace ns3::wsn

#endif // WSN_LEACH_HELPER_H
