// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RADIO_HELPER_H
#define WSN_RADIO_HELPER_H

#include "ns3/net-device-container.h"
#include "ns3/node-container.h"
#include "ns3/object-factory.h"

#include <functional>
#include <memory>

namespace ns3::wsn
{

struct LinkTrace;
class Radio;
class MeasuredLinks;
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

    /// Those of the channel, the radio, the shadowing and the link layer.
    std::vector<TypeId> GetRadioTypes() const;
    /// Those of the Battery and the energy model.
    std::vector<TypeId> GetEnergyTypes() const;
    /// Sets an attribute of whichever of those types has that name.
    void Set(const std::string& name, const AttributeValue& value);
    /// Gives each radio a RateErrorModel that loses this share of the frames that reach it.
    void SetFrameLossRate(double rate);

    /// Measured links take the place of geometry. The trace's first nodes are those on mains power,
    /// and the sensors follow.
    void SetLinks(std::shared_ptr<const LinkTrace> trace);
    /// Gives the radios what routing needs: a link layer, and, unless it is set, a range that
    /// connects those nodes. Without this, only a value of Retries above 0 brings a link layer.
    void PrepareForRouting(const NodeContainer& nodes);

    /// The nodes need mobility models. Each sensor gets a Battery, aggregated to its node; the
    /// others are on mains power. Returns the sensors' devices, then the others'. `vetFirst` sees
    /// the first radio, and may throw before time is spent on the rest.
    NetDeviceContainer Install(const NodeContainer& sensors,
                               const NodeContainer& mainsPowered = {},
                               const std::function<void(const Radio&)>& vetFirst = {}) const;

    /// The radio of a device that Install made.
    static Radio* RadioOf(Ptr<NetDevice> device);
    /// Fixes the streams of the devices and their channel, and returns how many they are.
    static int64_t AssignStreams(Ptr<Channel> channel, int64_t stream);

  private:
    Ptr<Object> MakeChannel() const;
    Ptr<MeasuredLinks> MakeLinks(const NodeContainer& sensors,
                                 const NodeContainer& mainsPowered) const;
    Ptr<Object> MakeRadio() const;
    Ptr<RadioEnergyModel> MakeEnergyModel(Ptr<Node> node, bool battery) const;

    RadioModel m_model;
    ObjectFactory m_channel;
    ObjectFactory m_radio;
    ObjectFactory m_shadowing;
    ObjectFactory m_link;
    ObjectFactory m_energy;
    ObjectFactory m_battery;
    double m_frameLossRate{0};
    bool m_withLinkLayer{false};
    std::shared_ptr<const LinkTrace> m_trace;
};

} // namespace ns3::wsn

#endif // WSN_RADIO_HELPER_H
