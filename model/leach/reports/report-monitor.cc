// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/leach/reports/report-monitor.h"

#include "model/leach/timetable.h"

#include "ns3/wsn-leach-base-station.h"
#include "ns3/wsn-leach-sensor.h"

#include "ns3/constant-position-mobility-model.h"
#include "ns3/node.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{

ReportMonitor::ReportMonitor(LeachNetwork& network)
    : m_network(&network),
      m_evidence(network, network.GetElection()->GetCycleRounds(network.GetSettings().headFraction))
{
    network.GetSink().TraceConnectWithoutContext("Heard",
                                                 MakeCallback(&ReportMonitor::OnHeard, this));
    network.GetTrueRecords()->TraceConnectWithoutContext(
        "Records",
        MakeCallback(&ReportMonitor::OnTrueRecords, this));
}

Table
ReportMonitor::GetSchema() const
{
    Table schema = m_network->GetRecordSchema();
    schema.metadata[VIEW_KEY] = REPORTED_VIEW;
    for (const Counter& counter : m_network->GetDeclaredCounters())
    {
        if (const Column& column = counter.column; !counter.reported && column.role != Role::Truth)
        {
            schema.columns.erase(schema.columns.begin() +
                                 (&schema.Get(column.name) - schema.columns.data()));
        }
    }
    std::vector<Column> extra = ReportedColumns();
    if (m_network->GetRouting() != nullptr)
    {
        const std::vector<Column> routed = Routing::ListReportedColumns();
        extra.insert(extra.end(), routed.begin(), routed.end());
    }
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
        m_evidence.HearAdvert(header.sender);
    }
    else if (header.type == LeachHeader::Type::Data)
    {
        m_evidence.HearData(header.sender);
    }
    else if (header.type == LeachHeader::Type::Report && header.round == m_network->GetRound())
    {
        const Ptr<Packet> body = packet->Copy();
        body->RemoveAtStart(header.GetSerializedSize());
        m_evidence.HearReport(header.sender, *body);
    }
}

void
ReportMonitor::OnTrueRecords(uint32_t round, const Table& truth)
{
    Table records = GetSchema();
    Deployment deployment{{},
                          {},
                          m_network->GetControlRangeM(),
                          m_network->GetTimetable().CountReportable()};
    for (const Ptr<LeachSensor>& sensor : m_network->GetSensors())
    {
        const bool fixed = sensor->GetNode()->GetObject<ConstantPositionMobilityModel>() != nullptr;
        const Vector& positionM = m_network->GetSitePlan().sites[sensor->GetId()].positionM;
        deployment.positionsM.push_back(fixed ? std::optional(positionM) : std::nullopt);
        deployment.stations.push_back(sensor->GetBaseStation());
        const uint32_t home = m_network->FindStation(sensor->GetBaseStation()).value_or(0);
        const auto& station =
            static_cast<const LeachBaseStation&>(*m_network->GetStations().at(home));
        const Radio& radio = sensor->GetRadio();
        const bool inRange =
            radio.GetRangeM() == 0 || m_network->GetRouting() != nullptr ||
            (fixed &&
             CalculateDistance(positionM, m_network->GetSitePlan().areas[home].positionM) <=
                 radio.GetRangeM());
        records.Get("jammed_share").values.push_back(station.GetJammedShare());
        records.Get("collided_share").values.push_back(station.GetCollidedShare());
        records.Get("garbled_packets")
            .values.push_back(inRange ? station.CountGarbled(radio.GetRadioAddress()) : NAN);
    }
    std::vector<double>& listed = records.Get("on_blacklist").values;
    listed.resize(m_network->GetSensors().size());
    for (const uint32_t node : m_network->GetBlacklist().value_or(std::vector<uint32_t>()))
    {
        listed.at(node) = 1;
    }
    m_evidence.EndRound(round, Simulator::Now().GetSeconds(), deployment, records);
    if (Routing* routing = m_network->GetRouting())
    {
        routing->WeighReports(records);
    }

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

} // namespace ns3::wsn
