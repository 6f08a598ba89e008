// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-radio-helper.h"

#include "helper/positions-of.h"
#include "helper/set-attribute.h"
#include "model/radio/first-order-energy-model.h"
#include "model/radio/link-layer.h"
#include "model/radio/lr-wpan/lr-wpan-channel.h"
#include "model/radio/lr-wpan/lr-wpan-radio.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-measured-links.h"
#include "ns3/wsn-radio-channel.h"
#include "ns3/wsn-radio-net-device.h"

#include "ns3/double.h"
#include "ns3/mobility-model.h"
#include "ns3/pointer.h"
#include "ns3/uinteger.h"

#include <fmt/format.h>

#include <utility>

namespace ns3::wsn
{

namespace
{

/// The least range that connects the nodes: the longest edge of their spanning tree, by Prim.
double
FindConnectingRangeM(const NodeContainer& nodes)
{
    std::vector<std::pair<double, Vector>> apart; // each with its squared distance from the tree
    for (uint32_t i = 0; i < nodes.GetN(); ++i)
    {
        apart.emplace_back(i == 0 ? 0 : HUGE_VAL, MobilityOf(nodes.Get(i))->GetPosition());
    }
    double longestM2 = 1;
    for (std::size_t next = 0; !apart.empty();)
    {
        const auto [edgeM2, joined] = std::exchange(apart[next], apart.back());
        apart.pop_back();
        longestM2 = std::max(longestM2, edgeM2);
        next = 0;
        for (std::size_t i = 0; i < apart.size(); ++i)
        {
            apart[i].first = std::min(apart[i].first, DistanceSquaredM2(apart[i].second, joined));
            next = apart[i].first < apart[next].first ? i : next;
        }
    }
    return std::sqrt(longestM2);
}

} // namespace

RadioHelper::RadioHelper(RadioModel model)
    : m_model(model)
{
    const bool own = model == RadioModel::FirstOrder;
    m_channel.SetTypeId(own ? RadioChannel::GetTypeId() : LrWpanMedium::GetTypeId());
    m_radio.SetTypeId(own ? RadioNetDevice::GetTypeId() : LrWpanRadio::GetTypeId());
    m_energy.SetTypeId(own ? FirstOrderEnergyModel::GetTypeId() : StateEnergyModel::GetTypeId());
    m_shadowing.SetTypeId("ns3::wsn::ShadowingLossModel");
    m_link.SetTypeId(LinkLayer::GetTypeId());
    m_battery.SetTypeId(Battery::GetTypeId());
}

std::vector<TypeId>
RadioHelper::GetRadioTypes() const
{
    return {m_channel.GetTypeId(),
            m_radio.GetTypeId(),
            m_shadowing.GetTypeId(),
            m_link.GetTypeId()};
}

std::vector<TypeId>
RadioHelper::GetEnergyTypes() const
{
    return {m_battery.GetTypeId(), m_energy.GetTypeId()};
}

void
RadioHelper::Set(const std::string& name, const AttributeValue& value)
{
    SetOnAny({&m_channel, &m_radio, &m_shadowing, &m_link, &m_energy, &m_battery},
             name,
             value,
             "radio attribute");
    if (name == "Retries")
    {
        UintegerValue retries;
        m_link.Create()->GetAttribute(name, retries);
        m_withLinkLayer = retries.Get() > 0;
    }
}

void
RadioHelper::SetFrameLossRate(double rate)
{
    m_frameLossRate = rate;
}

void
RadioHelper::SetLinks(std::shared_ptr<const LinkTrace> trace)
{
    m_trace = std::move(trace);
}

void
RadioHelper::PrepareForRouting(const NodeContainer& nodes)
{
    constexpr double MARGIN = 1.5; // so that most nodes have a choice of parents
    m_withLinkLayer = true;
    DoubleValue rangeM;
    m_channel.Create()->GetAttribute("RangeM", rangeM);
    if (rangeM.Get() == 0 && !m_trace)
    {
        m_channel.Set("RangeM", DoubleValue(MARGIN * FindConnectingRangeM(nodes)));
    }
}

Ptr<MeasuredLinks>
RadioHelper::MakeLinks(const NodeContainer& sensors, const NodeContainer& mainsPowered) const
{
    const NodeContainer nodes(sensors, mainsPowered);
    if (nodes.GetN() != m_trace->bySender.size())
    {
        throw Error(
            fmt::format("the trace of links has {} nodes, and the network {}. Give it as many.",
                        m_trace->bySender.size(),
                        nodes.GetN()));
    }
    Ptr<MeasuredLinks> links = CreateObject<MeasuredLinks>(m_trace);
    for (uint32_t i = 0; i < nodes.GetN(); ++i)
    {
        links->Add(MobilityOf(nodes.Get(i)), (i + mainsPowered.GetN()) % nodes.GetN());
    }
    return links;
}

NetDeviceContainer
RadioHelper::Install(const NodeContainer& sensors,
                     const NodeContainer& mainsPowered,
                     const std::function<void(const Radio&)>& vetFirst) const
{
    if (m_model == RadioModel::LrWpan)
    {
        LrWpanMedium::RequireRoom(std::size_t{sensors.GetN()} + mainsPowered.GetN());
    }
    const Ptr<Object> channel = MakeChannel();
    const Ptr<MeasuredLinks> links = m_trace ? MakeLinks(sensors, mainsPowered) : nullptr;
    if (links)
    {
        channel->SetAttribute("PropagationLossModel", PointerValue(links));
        channel->SetAttributeFailSafe("SensitivityDbm",
                                      DoubleValue(MeasuredLinks::SENSITIVITY_DBM));
    }
    Ptr<SpectrumChannel> spectrum;
    if (m_model == RadioModel::LrWpan)
    {
        spectrum = CreateObject<LrWpanChannel>();
        spectrum->AddPropagationLossModel(DynamicCast<LrWpanMedium>(channel));
    }
    const NodeContainer nodes(sensors, mainsPowered);
    NetDeviceContainer devices;
    for (uint32_t i = 0; i < nodes.GetN(); ++i)
    {
        const Ptr<Node> node = nodes.Get(i);
        MobilityOf(node);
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
        Radio& radio = *RadioOf(devices.Get(i));
        radio.SetLinks(PeekPointer(links));
        if (m_withLinkLayer)
        {
            m_link.Create<LinkLayer>()->Attach(radio);
        }
        if (i == 0 && vetFirst)
        {
            vetFirst(*RadioOf(devices.Get(i)));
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
    if (const auto link = device->GetObject<LinkLayer>())
    {
        return PeekPointer(link);
    }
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
