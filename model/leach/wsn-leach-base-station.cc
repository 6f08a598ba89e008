// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-leach-base-station.h"

#include "model/leach/reroute/alerter.h"
#include "model/leach/reroute/parcels.h"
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

uint8_t
LeachBaseStation::Shift(uint8_t code) const
{
    const Alerter* alerter = Leach().GetAlerter();
    return alerter != nullptr ? alerter->GetEvasion().Shift(code, GetRadio().GetLastCode()) : code;
}

void
LeachBaseStation::Enter(Phase phase)
{
    using Type = LeachHeader::Type;
    const LeachNetwork& network = Leach();
    const std::optional<std::vector<uint32_t>>& blacklist = network.GetBlacklist();
    const uint8_t code = Shift(network.GetSitePlan().GetStationCode(m_id));
    if (phase == Phase::Beacons)
    {
        m_bursts = 0;
        m_dataPackets = 0;
        m_garbled.clear();
    }
    LeachHeader header;
    if (phase == Phase::Beacons && network.GetSettings().powerControl == MEASURED_POWER)
    {
        header.type = Type::Beacon;
        BroadcastAfter(network.GetTimetable().GetBeaconTime(m_id), header, Shift(COMMON_CODE));
    }
    else if (phase == Phase::Blacklist && blacklist)
    {
        header.type = Type::Blacklist;
        for (const uint32_t sensor : *blacklist)
        {
            header.listed.push_back(network.GetSensors().at(sensor)->GetRadio().GetRadioAddress());
        }
        BroadcastAfter(Time(0), header, code);
    }
    else if (phase == Phase::Appointments)
    {
        header.type = Type::Appointments;
        header.listed = network.GetAppointed();
        BroadcastAfter(Time(0), header, code);
    }
}

void
LeachBaseStation::Alert(const LeachHeader& alert, uint32_t check)
{
    const LeachNetwork& network = Leach();
    GetRadio().Listen(Shift(network.GetSitePlan().GetStationCode(m_id)));
    BroadcastAfter(Time(0),
                   alert,
                   network.GetTimetable().GetAlertCode(m_id, network.GetRound(), check));
}

void
LeachBaseStation::BroadcastAfter(Time delay, const LeachHeader& header, uint8_t code)
{
    Simulator::ScheduleWithContext(GetNode()->GetId(),
                                   delay,
                                   &LeachBaseStation::Broadcast,
                                   this,
                                   header,
                                   code);
}

void
LeachBaseStation::Broadcast(LeachHeader header, uint8_t code)
{
    // Lists must get through to a jammer's neighbours. A beacon is measured, and keeps its power.
    constexpr double JAMMED_GAIN = 100;

    const LeachNetwork& network = Leach();
    const SitePlan& plan = network.GetSitePlan();
    const bool loud = header.HasList() && network.GetAlerter() != nullptr &&
                      network.GetAlerter()->IsJammed() && GetRadio().ControlsPower();
    const auto parts = SplitIntoParts(header.listed, network.GetTimetable().CountListable());
    header.split = parts.size() > 1;
    for (int64_t copy = 0; copy < (header.HasList() ? Timetable::LIST_COPIES : 1); ++copy)
    {
        for (const std::vector<RadioAddress>& part : parts)
        {
            header.listed = part;
            header.part = static_cast<uint16_t>(&part - parts.data());
            header.continued = &part != &parts.back();
            Frame frame = network.MakeFrame(GetRadio(), header);
            frame.code = code;
            frame.contend = false;
            frame.rangeM = plan.areas[m_id].rangeM;
            frame.gain = plan.broadcastGain * (loud ? JAMMED_GAIN : 1);
            GetRadio().Transmit(std::move(frame));
        }
    }
}

void
LeachBaseStation::OnReceived(const Frame& frame, double powerW)
{
    LeachHeader header;
    frame.packet->PeekHeader(header);
    const LeachNetwork& network = Leach();
    if (header.type == LeachHeader::Type::Report && IsTooLoud(powerW))
    {
        return;
    }
    network.GetSink().m_heardTrace(header, frame.packet);
    const std::optional<uint32_t> sender = network.FindSensor(header.sender);
    if (sender && header.type == LeachHeader::Type::Data)
    {
        ++m_dataPackets;
        Deliver(frame, *sender);
        if (header.members > 0)
        {
            network.GetAlerter()->HearFused(m_id, header);
        }
    }
    else if (sender && header.type == LeachHeader::Type::Copy)
    {
        Frame saved = frame;
        saved.readings = network.GetParcels()->Reclaim(frame.consignment, m_network->Bookkeeping());
        if (saved.readings.honest + saved.readings.compromised > 0)
        {
            Deliver(saved, *sender);
        }
    }
}

bool
LeachBaseStation::IsTooLoud(double powerW)
{
    // Honest sensors aim at one power, which a boost or a missed beacon raises by less than this.
    constexpr double MOST_RATIO = 500;
    m_faintestReportW = std::min(m_faintestReportW, powerW);
    return GetRadio().ControlsPower() && Leach().GetRouting() == nullptr &&
           powerW > MOST_RATIO * m_faintestReportW;
}

double
LeachBaseStation::GetJammedShare() const
{
    // A burst can reach into two slots.
    const Timetable& timetable = Leach().GetTimetable();
    return std::min(1.0,
                    2 * m_bursts * timetable.GetSlot().GetSeconds() /
                        timetable.GetDuration(Phase::Steady).GetSeconds());
}

uint32_t
LeachBaseStation::CountGarbled(RadioAddress sender) const
{
    const auto found = m_garbled.find(sender);
    return found == m_garbled.end() ? 0 : found->second;
}

double
LeachBaseStation::GetCollidedShare() const
{
    const double collided = CountGarbled(BROADCAST);
    return collided / std::max(1.0, collided + m_dataPackets);
}

void
LeachBaseStation::OnGarbled(RadioAddress sender)
{
    m_garbled[sender] += Leach().GetPhase() == Phase::Steady ? 1 : 0;
}

void
LeachBaseStation::OnNoise(uint8_t code, double neededGain)
{
    ++m_bursts;
    if (Alerter* alerter = Leach().GetAlerter())
    {
        alerter->HearNoise(code, neededGain);
    }
}

} // namespace ns3::wsn
