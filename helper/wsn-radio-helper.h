// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RADIO_HELPER_H
#define WSN_RADIO_HELPER_H

#include "ns3/net-device-container.h"
#include "ns3/node-container.h"
#include "ns3/object-factory.h"

namespace ns3::wsn
{

class Radio;
class RadioEnergyModel;

enum class RadioModel
{
    FirstOrder, ///< RadioNetDevice, with spreading codes and power control
    LrWpan,     ///< ns-3's IEEE 802.15.4
};

/// Gives nodes a radio each, on one new channel.
class RadioHelper
{
  public:
    explicit RadioHelper(RadioModel model = RadioModel::FirstOrder);

    /// Those of the channel, the radio and the shadowing.
    std::vector<TypeId> GetRadioTypes() const;
    /// Those of the Battery and the energy model.
    std::vector<TypeId> GetEnergyTypes() const;
    /// Sets an attribute of whichever of those types has that name.
    void Set(const std::string& name, const AttributeValue& value);
    /// Gives each radio a RateErrorModel that loses this share of the frames that reach it.
    void SetFrameLossRate(double rate);

    /// The nodes need mobility models. Each sensor gets a Battery, aggregated to its node; the
    /// others are on mains power. Returns the sensors' devices, then the others'.
    NetDeviceContainer Install(const NodeContainer& sensors,
                               const NodeContainer& mainsPowered = {}) const;

    /// The radio of a device that Install made.
    static Radio* RadioOf(Ptr<NetDevice> device);
    /// Fixes the streams of the devices and their channel, and returns how many they are.
    static int64_t AssignStreams(Ptr<Channel> channel, int64_t stream);

  private:
    Ptr<Object> MakeChannel() const;
    Ptr<Object> MakeRadio() const;
    Ptr<RadioEnergyModel> MakeEnergyModel(Ptr<Node> node, bool battery) const;

    RadioModel m_model;
    ObjectFactory m_channel;
    ObjectFactory m_radio;
    ObjectFactory m_shadowing;
    ObjectFactory m_energy;
    ObjectFactory m_battery;
    double m_frameLossRate{0};
};

} // namespace ns3::wsn

#endif // WSN_RADIO_HELPER_H
