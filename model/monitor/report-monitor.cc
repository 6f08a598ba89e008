// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/monitor/report-monitor.h"

#include "model/leach/site-plan.h"
#include "model/monitor/counter-monitor.h"

#include "ns3/wsn-leach-sensor.h"

#include "ns3/constant-position-mobility-model.h"
#include "ns3/node.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(ReportMonitor);

TypeId
ReportMonitor::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::ReportMonitor").SetParent<RecordSource>().SetGroupName("WsnIds");
    return tid;
}

Ptr<ReportMonitor>
ReportMonitor::Of(Ptr<LeachNetwork> network)
{
    Ptr<ReportMonitor> monitor = network->GetObject<ReportMonitor>();
    if (monitor)
    {
        return monitor;
    }
    network->EnableReports();
    std::vector<RadioAddress> addresses;
    for (const Ptr<LeachSensor>& sensor : network->GetSensors())
    {
        addresses.push_back(sensor->GetRadio().GetRadioAddress());
    }
    monitor = CreateObject<ReportMonitor>();
    monitor->m_evidence.emplace(addresses, network->GetCycleRounds());
    network->AggregateObject(monitor);
    network->GetSink().TraceConnectWithoutContext(
        "Heard",
        MakeCallback(&ReportMonitor::OnHeard, PeekPointer(monitor)));
    CounterMonitor::Of(network)->TraceConnectWithoutContext(
        "Records",
        MakeCallback(&ReportMonitor::OnTrueRecords, PeekPointer(monitor)));
    return monitor;
}

Table
ReportMonitor::GetSchema() const
{
    Table schema = GetObject<CounterMonitor>()->GetSchema();
    schema.metadata[VIEW_KEY] = REPORTED_VIEW;
    const std::vector<Column> extra = ReportedColumns();
    const auto truth =
        std::find_if(schema.columns.begin(), schema.columns.end(), [](const Column& column) {
            return column.role == Role::Truth;
        });
    schema.columns.insert(truth, extra.begin(), extra.end());
    return schema;
}

void
ReportMonitor::OnHeard(const LeachHeader& header, Ptr<const Packet> packet)
{
    if (header.type == LeachHeader::Type::Advert)
    {
        m_evidence->HearAdvert(header.sender);
    }
    else if (header.type == LeachHeader::Type::Data)
    {
        m_evidence->HearData(header.sender);
    }
    else if (header.type == LeachHeader::Type::Report)
    {
        const Ptr<Packet> body = packet->Copy();
        LeachHeader outer;
        body->RemoveHeader(outer);
        Report report;
        body->RemoveHeader(report);
        m_evidence->HearReport(header.sender, std::move(report));
    }
}

void
ReportMonitor::OnTrueRecords(uint32_t round, const Table& truth)
{
    Table records = GetSchema();
    const Ptr<LeachNetwork> network = GetObject<LeachNetwork>();
    Deployment deployment{{}, {}, network->GetControlRangeM(), network->CountReportable()};
    const SitePlan& plan = network->GetSitePlan();
    for (const Ptr<LeachSensor>& sensor : network->GetSensors())
    {
        const bool fixed = sensor->GetNode()->GetObject<ConstantPositionMobilityModel>() != nullptr;
        deployment.positionsM.push_back(fixed ? std::optional(plan.sites[sensor->GetId()].positionM)
                                              : std::nullopt);
        deployment.stations.push_back(sensor->GetBaseStation());
    }
    m_evidence->EndRound(round, Simulator::Now().GetSeconds(), deployment, records);
    const std::vector<double>& nodes = truth.Get("node").values;
    for (const Column& from : truth.columns)
    {
        if (from.role == Role::Truth)
        {
            Column& to = records.Get(from.name);
            to.categories = from.categories;
            to.values.assign(records.Rows(), NAN);
            for (std::size_t row = 0; row < nodes.size(); ++row)
            {
                to.values[static_cast<std::size_t>(nodes[row])] = from.values[row];
            }
        }
    }
    Emit(round, records);
}

Ptr<RecordSource>
MonitorOf(Ptr<LeachNetwork> network, const std::string& view)
{
    if (view == REPORTED_VIEW)
    {
        return ReportMonitor::Of(network);
    }
    return CounterMonitor::Of(network);
}

} // namespace ns3::wsn
