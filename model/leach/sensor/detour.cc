// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/leach/sensor/detour.h"

#include "model/leach/reroute/parcels.h"

#include <algorithm>

namespace ns3::wsn
{

Detour::Detour(const SensorContext& context,
               const ClusterSetup& setup,
               DataPath& data,
               Evasion& evasion)
    : m_context(context),
      m_setup(setup),
      m_data(data),
      m_evasion(evasion)
{
}

void
Detour::StartChecks()
{
    m_check = 0;
    m_vouched.reset();
    m_context.After(m_context.network.GetTimetable().GetChecks().GetStart(0),
                    this,
                    &Detour::StartCheck);
}

void
Detour::StartCheck()
{
    const Timetable& timetable = m_context.network.GetTimetable();
    m_spentBeforeJ = m_context.radio.GetEnergySpentJ();
    m_context.radio.Listen(
        timetable.GetAlertCode(m_setup.GetStation(), m_context.network.GetRound(), m_check));
    // It ends ahead of the next slot's turn.
    m_context.After(timetable.GetChecks().pause - timetable.GetChecks().guard - TimeStep(1),
                    this,
                    &Detour::EndCheck);
}

void
Detour::HearAlert(const LeachHeader& header)
{
    m_vouched = header.listed;
    m_evasion = header.evasion;
    m_context.radio.Sleep();
}

bool
Detour::ShouldLeave() const
{
    const RoundCounters& counters = m_context.counters;
    const uint32_t members = m_setup.GetCluster().size;
    const RadioAddress head = counters.head.value_or(m_context.radio.GetRadioAddress());
    if (members == 0 || counters.alerted ||
        m_context.network.GetTimetable().CountDue(head, members, m_check) == 0)
    {
        return false;
    }
    // A member that has heard nothing may be jammed. A head stays for those that have heard.
    return m_vouched ? std::count(m_vouched->begin(), m_vouched->end(), head) == 0
                     : !counters.isHead;
}

void
Detour::EndCheck()
{
    const Timetable& timetable = m_context.network.GetTimetable();
    const Checks& checks = timetable.GetChecks();
    m_energyJ += m_context.radio.GetEnergySpentJ() - m_spentBeforeJ;
    if (ShouldLeave())
    {
        const Time now = checks.turns.GetTime(m_check);
        m_context.counters.alerted = true;
        m_context.counters.clusteredShare =
            now.GetSeconds() / checks.turns.GetTime(checks.turns.count - 1).GetSeconds();
        m_data.LeaveCluster(m_setup, now);
    }
    m_data.Retune(m_setup);
    if (++m_check < checks.turns.count)
    {
        m_context.After(checks.turns.period + checks.guard + TimeStep(1),
                        this,
                        &Detour::StartCheck);
    }
}

void
Detour::StartCopies()
{
    m_context.radio.Sleep();
    if (m_context.counters.alerted && m_context.counters.head)
    {
        m_context.After(m_context.network.GetTimetable().GetCopyTime(m_context.sensor.GetId()),
                        this,
                        &Detour::SendCopy);
    }
}

void
Detour::SendCopy()
{
    const Timetable& timetable = m_context.network.GetTimetable();
    const Parcels::Numbers& sent = m_data.GetSentToHead();
    const auto copied = std::min<std::ptrdiff_t>(timetable.CountCopied(m_setup.GetCluster().size),
                                                 sent.end() - sent.begin());

    LeachHeader header;
    header.type = LeachHeader::Type::Copy;
    Frame frame = m_context.network.MakeFrame(m_context.radio, header);
    frame.destination = m_setup.GetStationAddress();
    frame.rangeM = m_setup.GetRangeM(frame.destination);
    frame.code = m_context.radio.GetMaxCodes() > 1
                     ? timetable.GetCopyCode(m_context.sensor.GetId())
                     : m_context.network.GetSitePlan().GetStationCode(m_setup.GetStation());
    frame.contend = false;
    frame.consignment = m_context.network.GetParcels()->Bundle({sent.end() - copied, sent.end()});
    m_context.Transmit(std::move(frame));
}

double
Detour::GetEnergyJ() const
{
    return m_energyJ;
}

} // namespace ns3::wsn
