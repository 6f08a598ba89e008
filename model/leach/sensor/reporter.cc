// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/leach/sensor/reporter.h"

#include <algorithm>
#include <utility>

namespace ns3::wsn
{

Reporter::Reporter(const SensorContext& context, const ClusterSetup& setup, const DataPath& data)
    : m_context(context),
      m_setup(setup),
      m_data(data)
{
}

void
Reporter::StartRound()
{
    m_heard.clear();
}

void
Reporter::WitnessAdvert(RadioAddress head)
{
    if (!m_context.network.GetSettings().reports)
    {
        return;
    }
    const auto known = std::find_if(m_heard.begin(), m_heard.end(), [&](const auto& heard) {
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

void
Reporter::StartReports()
{
    m_context.radio.Sleep();
    const LeachNetwork& network = m_context.network;
    if (!network.GetSettings().reports)
    {
        return;
    }
    const Timetable& timetable = network.GetTimetable();
    const auto turnOf = [&](uint32_t sensor) {
        return network.GetRouting() != nullptr
                   ? m_context.Within(timetable.GetSendingSpan(Phase::Reports))
                   : timetable.GetReportTime(sensor);
    };
    m_context.After(turnOf(m_context.sensor.GetId()), this, &Reporter::SendReport);
    for (const RadioAddress identity : m_context.sensor.GetConduct().ListFalseMembers())
    {
        // Just ahead of the true report, so that the station locks on to this one.
        const Time turn = turnOf(network.FindSensor(identity).value_or(0));
        Simulator::Schedule(Max(turn - TimeStep(1), Time(0)),
                            &Reporter::SendForgery,
                            this,
                            identity);
    }
}

Report
Reporter::MakeReport() const
{
    const RoundCounters& counters = m_context.counters;
    const Cluster& cluster = m_setup.GetCluster();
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
    report.distanceM = counters.isHead
                           ? cluster.sumMemberDistanceM / std::max(1U, counters.joinsReceived)
                           : cluster.headDistanceM;
    report.maxDistanceM = cluster.maxMemberDistanceM;
    report.distToBaseStationM =
        counters.dataSentToBaseStation > 0 ? m_setup.GetStationDistanceM() : 0;
    report.advertPowerDbm = counters.AdvertPowerDbm();
    report.energySpentJ = m_context.sensor.GetRoundEnergyJ();
    report.energyLeftJ = m_context.radio.GetEnergyLeftJ();
    if (counters.head)
    {
        report.head = *counters.head;
        report.slot = counters.slot;
        report.clusterSize = cluster.size;
        report.code = counters.sendCode;
        report.toldAlone = cluster.toldAlone;
        report.keptAwake = cluster.keptAwake;
    }
    report.excesses = ListExcesses();
    report.heard = m_heard;
    std::stable_sort(report.heard.begin(), report.heard.end(), [](const auto& a, const auto& b) {
        return a.adverts > b.adverts;
    });
    for (const Counter* counter : m_context.network.ListAppendedCounters())
    {
        report.counters.push_back(m_context.sensor.Read(*counter));
    }
    return report;
}

std::vector<Report::Excess>
Reporter::ListExcesses() const
{
    std::vector<Report::Excess> excesses;
    for (const auto& [member, packets] : m_data.GetMemberCounts())
    {
        if (packets >
            m_context.network.GetTimetable().GetClusterTurns(m_setup.GetCluster().size, 0, 0).count)
        {
            excesses.push_back({member, packets});
        }
    }
    std::stable_sort(excesses.begin(), excesses.end(), [](const auto& a, const auto& b) {
        return a.packets > b.packets;
    });
    return excesses;
}

void
Reporter::SendReport()
{
    Report report = MakeReport();
    if (m_context.sensor.GetConduct().ShouldReport(report))
    {
        Send(report, m_context.sensor.GetId(), 1);
    }
}

void
Reporter::SendForgery(RadioAddress identity)
{
    constexpr double DROWNING_GAIN = 1000;
    if (m_context.sensor.IsAlive() && m_context.counters.head)
    {
        Report report = MakeReport();
        m_context.sensor.GetConduct().ForgeReport(report);
        Send(report, m_context.network.FindSensor(identity).value_or(0), DROWNING_GAIN);
    }
}

void
Reporter::Send(Report& report, uint32_t as, double gain)
{
    const LeachNetwork& network = m_context.network;
    const std::size_t roomBytes = network.GetTimetable().CountReportable() * Report::HEARD_BYTES;
    report.excesses.resize(
        std::min({report.excesses.size(), Report::MAX_EXCESSES, roomBytes / Report::EXCESS_BYTES}));
    report.heard.resize(std::min(report.heard.size(),
                                 (roomBytes - report.excesses.size() * Report::EXCESS_BYTES) /
                                     Report::HEARD_BYTES));
    LeachHeader header;
    header.type = LeachHeader::Type::Report;
    header.sender = network.GetSensors()[as]->GetRadio().GetRadioAddress();
    Frame frame = network.MakeFrame(m_context.radio, header, &report);
    if (Router* router = m_context.sensor.GetRouter())
    {
        router->Send(frame);
        return;
    }
    frame.gain = gain;
    frame.destination = m_setup.GetStationAddress();
    frame.rangeM = m_setup.GetRangeM(frame.destination);
    // Its slot is its own on its home's code, whichever station is now the nearest.
    const SitePlan& plan = network.GetSitePlan();
    frame.code = plan.GetStationCode(m_context.radio.GetMaxCodes() > 1 ? plan.sites[as].home
                                                                       : m_setup.GetStation());
    frame.contend = false;
    m_context.Transmit(std::move(frame));
}

void
Reporter::MeterEnergy(Phase phase)
{
    if (const std::optional<double> beforeJ = std::exchange(m_spentBeforeJ, std::nullopt))
    {
        m_energyJ += m_context.radio.GetEnergySpentJ() - *beforeJ;
    }
    if (phase == Phase::Copies || ((phase == Phase::Blacklist || phase == Phase::Reports) &&
                                   m_context.network.GetSettings().reports))
    {
        m_spentBeforeJ = m_context.radio.GetEnergySpentJ();
    }
}

double
Reporter::GetEnergyJ() const
{
    return m_energyJ;
}

} // namespace ns3::wsn
