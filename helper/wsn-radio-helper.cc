// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-radio-helper.h"

#include "helper/set-attribute.h"
#include "model/radio/first-order-energy-model.h"
#include "model/radio/lr-wpan/lr-wpan-radio.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-radio-channel.h"
#include "ns3/wsn-radio-net-device.h"

#include "ns3/double.h"
#include "ns3/mobility-model.h"
#include "ns3/pointer.h"
#include "ns3/single-model-spectrum-channel.h"

namespace ns3::wsn
{

RadioHelper::RadioHelper(RadioModel model)
    : m_model(model)
{
    const bool own = model == RadioModel::FirstOrder;
    m_channel.SetTypeId(own ? RadioChannel::GetTypeId() : LrWpanMedium::GetTypeId());
    m_radio.SetTypeId(own ? RadioNetDevice::GetTypeId() : LrWpanRadio::GetTypeId());
    m_energy.SetTypeId(own ? FirstOrderEnergyModel::GetTypeId() : StateEnergyModel::GetTypeId());
    m_shadowing.SetTypeId("ns3::wsn::ShadowingLossModel");
    m_battery.SetTypeId(Battery::GetTypeId());
}

std::vector<TypeId>
RadioHelper::GetRadioTypes() const
{
    return {m_channel.GetTypeId(), m_radio.GetTypeId(), m_shadowing.GetTypeId()};
}

std::vector<TypeId>
RadioHelper::GetEnergyTypes() const
{
    return {m_battery.GetTypeId(), m_energy.GetTypeId()};
}

void
RadioHelper::Set(const std::string& name, const AttributeValue& value)
{
    SetOnAny({&m_channel, &m_radio, &m_shadowing, &m_energy, &m_battery},
             name,
             value,
             "radio attribute");
}

void
RadioHelper::SetFrameLossRate(double rate)
{
    m_frameLossRate = rate;
}

NetDeviceContainer
RadioHelper::Install(const NodeContainer& sensors, const NodeContainer& mainsPowered) const
{
    const Ptr<Object> channel = MakeChannel();
    Ptr<SpectrumChannel> spectrum;
    if (m_model == RadioModel::LrWpan)
    {
        spectrum = CreateObject<SingleModelSpectrumChannel>();
        spectrum->SetAttribute("MaxLossDb", DoubleValue(LrWpanMedium::MAX_LOSS_DB));
        spectrum->AddPropagationLossModel(DynamicCast<LrWpanMedium>(channel));
    }
    const NodeContainer nodes(sensors, mainsPowered);
    NetDeviceContainer devices;
    for (uint32_t i = 0; i < nodes.GetN(); ++i)
    {
        const Ptr<Node> node = nodes.Get(i);
        if (!node->GetObject<MobilityModel>())
        {
            throw Error("a radio needs a node with a position. Install a mobility model first.");
        }
        const Ptr<RadioEnergyModel> energy = MakeEnergyModel(node, i < sensors.GetN());
        if (spectrum)
        {
            const auto radio = DynamicCast<LrWpanRadio>(MakeRadio());
            radio->Attach(node,
                          spectrum,
                          DynamicCast<LrWpanMedium>(channel),
                          DynamicCast<StateEnergyModel>(energy));
            devices.Add(radio->GetDevice());
        }
        else
        {
            const auto device = DynamicCast<RadioNetDevice>(MakeRadio());
            node->AddDevice(device);
            device->Attach(DynamicCast<RadioChannel>(channel),
                           DynamicCast<FirstOrderEnergyModel>(energy));
            devices.Add(device);
        }
    }
    return devices;
}

Ptr<Object>
RadioHelper::MakeChannel() const
{
    Ptr<Object> channel = m_channel.Create();
    const Ptr<Object> shadowing = m_shadowing.Create();
    DoubleValue sigmaDb;
    shadowing->GetAttribute("ShadowingDb", sigmaDb);
    if (sigmaDb.Get() > 0)
    {
        channel->SetAttribute("ShadowingModel", PointerValue(shadowing));
    }
    return channel;
}

Ptr<Object>
RadioHelper::MakeRadio() const
{
    Ptr<Object> radio = m_radio.Create();
    if (m_frameLossRate > 0)
    {
        const Ptr<RateErrorModel> errors = CreateObject<RateErrorModel>();
        errors->SetUnit(RateErrorModel::ERROR_UNIT_PACKET);
        errors->SetRate(m_frameLossRate);
        radio->SetAttribute("ReceiveErrorModel", PointerValue(errors));
    }
    return radio;
}

Ptr<RadioEnergyModel>
RadioHelper::MakeEnergyModel(Ptr<Node> node, bool battery) const
{
    Ptr<RadioEnergyModel> energy = m_energy.Create<RadioEnergyModel>();
    if (battery)
    {
        const Ptr<Battery> source = m_battery.Create<Battery>();
        source->SetNode(node);
        source->AppendDeviceEnergyModel(energy);
        energy->SetEnergySource(source);
        node->AggregateObject(source);
    }
    return energy;
}

Radio*
RadioHelper::RadioOf(Ptr<NetDevice> device)
{
    if (const auto own = DynamicCast<RadioNetDevice>(device))
    {
        return PeekPointer(own);
    }
    return PeekPointer(device->GetObject<LrWpanRadio>());
}

int64_t
RadioHelper::AssignStreams(Ptr<Channel> channel, int64_t stream)
{
    int64_t used = 0;
    if (const auto own = DynamicCast<RadioChannel>(channel))
    {
        for (std::size_t i = 0; i < own->GetNDevices(); ++i)
        {
            used += DynamicCast<RadioNetDevice>(own->GetDevice(i))->AssignStreams(stream + used);
        }
        return used + own->AssignStreams(stream + used);
    }
    const Ptr<LrWpanMedium> medium = channel->GetDevice(0)->GetObject<LrWpanRadio>()->GetMedium();
    for (LrWpanRadio* radio : medium->GetRadios())
    {
        used += radio->AssignStreams(stream + used);
    }
    return used + medium->AssignStreams(stream + used);
}

} // namespace ns3::wsn
