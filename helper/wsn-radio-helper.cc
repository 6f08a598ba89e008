// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-radio-helper.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-first-order-energy-model.h"
#include "ns3/wsn-radio-channel.h"
#include "ns3/wsn-radio-net-device.h"

#include "ns3/error-model.h"
#include "ns3/pointer.h"

namespace ns3::wsn
{

RadioHelper::RadioHelper()
{
    m_channel.SetTypeId(RadioChannel::GetTypeId());
    m_device.SetTypeId(RadioNetDevice::GetTypeId());
    m_energy.SetTypeId(FirstOrderEnergyModel::GetTypeId());
    m_battery.SetTypeId(Battery::GetTypeId());
}

void
RadioHelper::Set(const std::string& name, const AttributeValue& value)
{
    std::vector<std::string> known;
    for (ObjectFactory* factory : {&m_channel, &m_device, &m_energy, &m_battery})
    {
        const TypeId type = factory->GetTypeId();
        for (std::size_t i = 0; i < type.GetAttributeN(); ++i)
        {
            if (known.emplace_back(type.GetAttribute(i).name) == name)
            {
                factory->Set(name, value);
                return;
            }
        }
    }
    throw Error(DescribeUnknown("radio attribute", name, known));
}

void
RadioHelper::SetFrameLossRate(double rate)
{
    m_frameLossRate = rate;
}

NetDeviceContainer
RadioHelper::Install(const NodeContainer& sensors, const NodeContainer& mainsPowered) const
{
    const Ptr<RadioChannel> channel = m_channel.Create<RadioChannel>();
    NetDeviceContainer devices;
    for (uint32_t i = 0; i < sensors.GetN(); ++i)
    {
        devices.Add(InstallOne(sensors.Get(i), channel, true));
    }
    for (uint32_t i = 0; i < mainsPowered.GetN(); ++i)
    {
        devices.Add(InstallOne(mainsPowered.Get(i), channel, false));
    }
    return devices;
}

Ptr<NetDevice>
RadioHelper::InstallOne(Ptr<Node> node, Ptr<RadioChannel> channel, bool battery) const
{
    const Ptr<FirstOrderEnergyModel> energy = m_energy.Create<FirstOrderEnergyModel>();
    if (battery)
    {
        const Ptr<Battery> source = m_battery.Create<Battery>();
        source->SetNode(node);
        source->AppendDeviceEnergyModel(energy);
        energy->SetEnergySource(source);
        node->AggregateObject(source);
    }
    const Ptr<RadioNetDevice> device = m_device.Create<RadioNetDevice>();
    if (m_frameLossRate > 0)
    {
        const Ptr<RateErrorModel> errors = CreateObject<RateErrorModel>();
        errors->SetUnit(RateErrorModel::ERROR_UNIT_PACKET);
        errors->SetRate(m_frameLossRate);
        device->SetAttribute("ReceiveErrorModel", PointerValue(errors));
    }
    node->AddDevice(device);
    device->Attach(channel, energy);
    return device;
}

int64_t
RadioHelper::AssignStreams(Ptr<Channel> channel, int64_t stream)
{
    int64_t used = 0;
    for (std::size_t i = 0; i < channel->GetNDevices(); ++i)
    {
        used += DynamicCast<RadioNetDevice>(channel->GetDevice(i))->AssignStreams(stream + used);
    }
    return used + DynamicCast<RadioChannel>(channel)->AssignStreams(stream + used);
}

} // namespace ns3::wsn
