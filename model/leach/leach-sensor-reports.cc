// SPDX-License-Identifier: GPL-2.0-or-later

// A sensor's part in the defence: its report at the end of a round, and the blacklist at the start.

#include "model/leach/timetable.h"

#include "ns3/wsn-leach-sensor.h"

#include <algorithm>
#include <utility>

namespace ns3::wsn
{

void
LeachSensor::WitnessAdvert(RadioAddress head)
{
    const auto known =
        std::find_if(m_heard.begin(), m_heard.end(), [&](const Report::Heard& heard) {
            return heard.sender == head;
        });
    if (known == m_heard.end())
    {
        m_heard.push_back({head, 1});
    }
    else if (known->adverts < UINT8_MAX)
    {
        ++known->adverts;
    }
}

Report
LeachSensor::MakeReport() const
{
    const RoundCounters& counters = m_counters;
    Report report;
    report.isHead = counters.isHead;
    report.joinSent = counters.joinsSent > 0;
    report.scheduleReceived = counters.schedulesReceived > 0;
    report.advertsSent = counters.advertsSent;
    report.advertsReceived = counters.advertsReceived;
    report.joinsReceived = counters.joinsReceived;
    report.schedulesSent = counters.schedulesSent;
    report.dataSent = counters.dataSent;
    report.dataReceived = counters.dataReceived;
    report.distanceM = counters.isHead ? m_sumMemberDistanceM / std::max(1U, counters.joinsReceived)
                                       : m_headDistanceM;
    report.maxDistanceM = m_maxMemberDistanceM;
    report.distToBaseStationM = counters.dataSentToBaseStation > 0 ? GetStationDistanceM() : 0;
    report.advertPowerDbm = counters.AdvertPowerDbm();
    report.energySpentJ = m_radio->GetEnergySpentJ() - counters.energySpentBeforeJ;
    report.energyLeftJ = m_radio->GetEnergyLeftJ();
    if (counters.head)
    {
        report.head = *counters.head;
        report.slot = counters.slot;
        report.clusterSize = m_clusterSize;
        report.code = counters.sendCode;
        report.toldAlone = m_toldAlone;
        report.keptAwake = m_keptAwake;
    }
    report.heard = m_heard;
    std::stable_sort(report.heard.begin(), report.heard.end(), [](const auto& a, const auto& b) {
        return a.adverts > b.adverts;
    });
    return report;
}

void
LeachSensor::SendReport()
{
    Report report = MakeReport();
    if (!m_alive || !m_conduct->ShouldReport(report))
    {
        return;
    }
    report.heard.resize(std::min(report.heard.size(), m_network->CountReportable()));
    LeachHeader header;
    header.type = LeachHeader::Type::Report;
    Frame frame = MakeFrame(header, GetBaseStation(), &report);
    // Its slot is its own on its home's code, whichever station is now the nearest.
    const SitePlan& plan = m_network->GetSitePlan();
    frame.code =
        plan.GetStationCode(m_radio->GetMaxCodes() > 1 ? plan.sites[m_id].home : m_station);
    frame.contend = false;
    m_radio->Transmit(std::move(frame));
}

void
LeachSensor::HearBlacklist(const LeachHeader& header)
{
    if (header.part * m_network->m_timetable->CountListable() != m_blacklistParts.size())
    {
        return; // it has this part already, or has missed an earlier one
    }
    m_blacklistParts.insert(m_blacklistParts.end(), header.listed.begin(), header.listed.end());
    if (header.continued)
    {
        return;
    }
    m_blacklist = std::exchange(m_blacklistParts, {});
    std::sort(m_blacklist.begin(), m_blacklist.end());
    m_radio->Sleep();
}

bool
LeachSensor::IsVetoed(RadioAddress other) const
{
    return (std::binary_search(m_blacklist.begin(), m_blacklist.end(), other) &&
            m_conduct->ShouldHeedBlacklist()) ||
           (!m_veto.IsNull() && m_veto(m_network->GetSensorId(other)));
}

} // namespace ns3::wsn
