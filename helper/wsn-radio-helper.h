// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RADIO_HELPER_H
#define WSN_RADIO_HELPER_H

#include "ns3/net-device-container.h"
#include "ns3/node-container.h"
#include "ns3/object-factory.h"

namespace ns3::wsn
{

class RadioChannel;

/// Gives nodes a radio each, on one new channel.
class RadioHelper
{
  public:
    RadioHelper();

    /// Sets an attribute of RadioChannel, RadioNetDevice, FirstOrderEnergyModel or Battery,
    /// whichever has that name.
    void Set(const std::string& name, const AttributeValue& value);
    /// Gives each radio a RateErrorModel that loses this share of the frames that reach it.
    void SetFrameLossRate(double rate);

    /// The nodes need mobility models. Each sensor gets a Battery, aggregated to its node; the
    /// others are on mains power. Returns the sensors' devices, then the others'.
    NetDeviceContainer Install(const NodeContainer& sensors,
                               const NodeContainer& mainsPowered = {}) const;

    /// Fixes the streams of the devices and their channel, and returns how many they are.
    static int64_t AssignStreams(Ptr<Channel> channel, int64_t stream);

  private:
    Ptr<NetDevice> InstallOne(Ptr<Node> node, Ptr<RadioChannel> channel, bool battery) const;

    ObjectFactory m_channel;
    ObjectFactory m_device;
    ObjectFactory m_energy;
    ObjectFactory m_battery;
    double m_frameLossRate{0};
};

} // namespace ns3::wsn

#endif // WSN_RADIO_HELPER_H
