// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/run/field-log.h"

#include "datasets/table/lists.h"

namespace ns3::wsn
{
namespace
{

/// The stride doubles once there are more records than this, and more rounds than this.
constexpr std::size_t MOST_RECORDS = 10000;
constexpr std::size_t MOST_ROUNDS = 7;
/// Heads and attacks are kept for every round until there are this many.
constexpr std::size_t MOST_EVENTS = 50000;

} // namespace

FieldLog::FieldLog(Ptr<SensorNetwork> network, const std::vector<Ptr<Detector>>& detectors)
    : m_network(network),
      m_alarms(network, detectors.empty() ? nullptr : detectors.front())
{
    network->GetTrueRecords()->TraceConnectWithoutContext("Records",
                                                          MakeCallback(&FieldLog::OnRecords, this));
}

void
FieldLog::OnRecords(uint32_t round, const Table& records)
{
    if (m_events.Rows() < MOST_EVENTS)
    {
        KeepEvents(records);
        m_eventsUntil = round;
    }
    if (round % m_stride != 0)
    {
        return;
    }
    Column x{"x_m"};
    Column y{"y_m"};
    for (const double node : records.Get("node").values)
    {
        const Vector position =
            m_network->GetSensors()[static_cast<std::size_t>(node)]->GetPositionM();
        x.values.push_back(position.x);
        y.values.push_back(position.y);
    }
    Table placed = records;
    placed.columns.insert(placed.columns.end(), {x, y});
    m_records.Append(placed);
    if (m_records.Rows() > MOST_RECORDS && round / m_stride > MOST_ROUNDS)
    {
        Thin();
    }
}

void
FieldLog::KeepEvents(const Table& records)
{
    const Table keys{
        {records.Get("round"), records.Get("node"), records.Get("is_head"), LabelsOf(records)}};
    m_events.Append(keys.Select(RowsWhere(keys.Rows(), [&](std::size_t row) {
        return keys.columns[2].values[row] == 1 || IsAttackRow(keys.columns[3], row);
    })));
}

void
FieldLog::Thin()
{
    m_stride *= 2;
    const std::vector<double> rounds = m_records.Get("round").values;
    // In place, since a copy would set the peak of a long run's memory.
    for (Column& column : m_records.columns)
    {
        std::size_t kept = 0;
        for (std::size_t row = 0; row < rounds.size(); ++row)
        {
            if (static_cast<uint32_t>(rounds[row]) % m_stride == 0)
            {
                column.values[kept++] = column.values[row];
            }
        }
        column.values.resize(kept);
    }
}

void
FieldLog::Store(ResultStore& store) const
{
    m_alarms.Store(store);
    for (const Column& column : m_network->GetRecordSchema().columns)
    {
        store.AddRow("record_columns", {column.name, column.unit, column.description});
    }
    store.AddTable("node_rounds", m_records);
    store.AddTable("node_events", m_events);
    if (m_eventsUntil < m_network->GetRound())
    {
        store.SetInfo(EVENTS_UNTIL_KEY, std::to_string(m_eventsUntil));
    }
    store.SetInfo("round_stride", std::to_string(m_stride));
}

} // namespace ns3::wsn
