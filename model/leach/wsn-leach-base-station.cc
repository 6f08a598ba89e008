// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-leach-base-station.h"

#include "model/leach/timetable.h"

#include "ns3/wsn-leach-sensor.h"

#include "ns3/node.h"
#include "ns3/simulator.h"

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(LeachBaseStation);

TypeId
LeachBaseStation::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::LeachBaseStation")
            .SetParent<BaseStation>()
            .SetGroupName("WsnIds")
            .AddConstructor<LeachBaseStation>()
            .AddTraceSource("Heard",
                            "A LEACH packet has arrived at any station: all that the sink can "
                            "know. It fires at the sink alone.",
                            MakeTraceSourceAccessor(&LeachBaseStation::m_heardTrace),
                            "ns3::wsn::LeachBaseStation::HeardTracedCallback");
    return tid;
}

LeachNetwork&
LeachBaseStation::Leach() const
{
    return static_cast<LeachNetwork&>(*PeekPointer(m_network));
}

void
LeachBaseStation::Enter(Phase phase)
{
    using Type = LeachHeader::Type;
    const LeachNetwork& network = Leach();
    const std::optional<std::vector<uint32_t>>& blacklist = network.GetBlacklist();
    if (phase == Phase::Beacons && network.GetSettings().powerControl == MEASURED_POWER)
    {
        BroadcastAfter(network.GetTimetable().GetBeaconTime(m_id), Type::Beacon, {});
    }
    else if (phase == Phase::Blacklist && blacklist)
    {
        std::vector<RadioAddress> listed;
        for (const uint32_t sensor : *blacklist)
        {
            listed.push_back(network.GetSensors().at(sensor)->GetRadio().GetRadioAddress());
        }
        BroadcastAfter(Time(0), Type::Blacklist, listed);
    }
    else if (phase == Phase::Appointments)
    {
        BroadcastAfter(Time(0), Type::Appointments, network.GetAppointed());
    }
}

void
LeachBaseStation::BroadcastAfter(Time delay,
                                 LeachHeader::Type type,
                                 const std::vector<RadioAddress>& list)
{
    Simulator::ScheduleWithContext(GetNode()->GetId(),
                                   delay,
                                   &LeachBaseStation::Broadcast,
                                   this,
                                   type,
                                   list);
}

void
LeachBaseStation::Broadcast(LeachHeader::Type type, const std::vector<RadioAddress>& list)
{
    const LeachNetwork& network = Leach();
    const SitePlan& plan = network.GetSitePlan();
    LeachHeader header;
    header.type = type;
    const auto parts = SplitIntoParts(list, network.GetTimetable().CountListable());
    header.split = parts.size() > 1;
    for (int64_t copy = 0; copy < (header.HasList() ? Timetable::LIST_COPIES : 1); ++copy)
    {
        for (const std::vector<RadioAddress>& part : parts)
        {
            header.listed = part;
            header.part = static_cast<uint16_t>(&part - parts.data());
            header.continued = &part != &parts.back();
            Frame frame = network.MakeFrame(GetRadio(), header);
            frame.code = header.HasList() ? plan.GetStationCode(m_id) : COMMON_CODE;
            frame.contend = false;
            frame.rangeM = plan.areas[m_id].rangeM;
            frame.gain = plan.broadcastGain;
            GetRadio().Transmit(std::move(frame));
        }
    }
}

void
LeachBaseStation::OnReceived(const Frame& frame, double /*powerW*/)
{
    LeachHeader header;
    frame.packet->PeekHeader(header);
    Leach().GetSink().m_heardTrace(header, frame.packet);
    const std::optional<uint32_t> sender = m_network->FindSensor(header.sender);
    if (sender && header.type == LeachHeader::Type::Data)
    {
        Deliver(frame, *sender);
    }
}

} // namespace ns3::wsn
