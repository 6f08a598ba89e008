// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/run/field-log.h"

#include "datasets/table/lists.h"

#include "ns3/wsn-explanation.h"
#include "ns3/wsn-judges.h"
#include "ns3/wsn-tree-ensemble.h"

#include <fmt/format.h>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

/// The stride doubles once there are more records than this, and more rounds than this.
constexpr std::size_t MOST_RECORDS = 10000;
constexpr std::size_t MOST_ROUNDS = 7;
/// Heads and attacks are kept for every round until there are this many.
constexpr std::size_t MOST_EVENTS = 50000;

/// Exact values take trees under a millisecond a row; sampled ones take thousands of predictions.
constexpr std::size_t MOST_NODES_OF_TREES = 1000;
constexpr std::size_t MOST_NODES_OF_OTHERS = 20;
/// In a round, of the nodes that trees have flagged before.
constexpr std::size_t MOST_REPEATS = 25;
/// While there are fewer reasons than this, trees also explain every alarm on an honest node.
constexpr std::size_t MOST_KEPT_REASONS = 2000;

} // namespace

FieldLog::FieldLog(Ptr<SensorNetwork> network, const std::vector<Ptr<Detector>>& detectors)
    : m_network(network)
{
    network->GetTrueRecords()->TraceConnectWithoutContext("Records",
                                                          MakeCallback(&FieldLog::OnRecords, this));
    if (!detectors.empty())
    {
        m_detector = detectors.front();
        m_detector->TraceConnectWithoutContext("Judged", MakeCallback(&FieldLog::OnJudged, this));
    }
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

bool
FieldLog::IsHonest(double node) const
{
    return !m_network->GetSensors()[static_cast<std::size_t>(node)]->IsCompromised();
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
    m_reasons.erase(std::remove_if(m_reasons.begin(),
                                   m_reasons.end(),
                                   [&](const Reason& reason) {
                                       return !reason.lasting && reason.round % m_stride != 0;
                                   }),
                    m_reasons.end());
}

std::vector<std::size_t>
FieldLog::ChooseRows(const Table& records, const Answers& answers) const
{
    const bool trees = dynamic_cast<const TreeClassifier*>(
                           &m_detector->GetJudge().GetPipeline()->GetClassifier()) != nullptr;
    std::size_t firsts =
        (trees ? MOST_NODES_OF_TREES : MOST_NODES_OF_OTHERS) - m_explainedNodes.size();
    std::size_t repeats = trees && m_network->GetRound() % m_stride == 0 ? MOST_REPEATS : 0;
    std::size_t wrongs = trees && m_reasons.size() < MOST_KEPT_REASONS ? MOST_REPEATS : 0;
    const std::vector<double>& nodes = records.Get("node").values;
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < nodes.size(); ++row)
    {
        std::size_t& room = m_explainedNodes.count(nodes[row]) == 0 ? firsts
                            : IsHonest(nodes[row]) && wrongs > 0    ? wrongs
                                                                    : repeats;
        if (room > 0 && !IsNormal(answers.classes[BestClass(answers.probabilities, row)]))
        {
            rows.push_back(row);
            --room;
        }
    }
    return rows;
}

void
FieldLog::OnJudged(const RecordSource* source, const Table& records, const Answers& answers)
{
    if (source != PeekPointer(m_detector->GetLiveSource()) ||
        m_detector->GetJudge().GetPipeline() == nullptr)
    {
        return;
    }
    // The page knows who is honest, though the detector does not.
    const std::vector<double>& nodes = records.Get("node").values;
    m_honest.Add(records,
                 RowsWhere(nodes.size(), [&](std::size_t row) { return IsHonest(nodes[row]); }));
    const std::vector<std::size_t> rows = ChooseRows(records, answers);
    if (rows.empty())
    {
        return;
    }
    const Pipeline& pipeline = *m_detector->GetJudge().GetPipeline();
    Explanation explanation;
    try
    {
        explanation = Explain(pipeline, records, rows, pipeline.Options().seed);
    }
    catch (const Error&)
    {
        return; // a sampled explanation needs other sensors that differ, and the run does not
    }
    for (std::size_t i = 0; i < rows.size(); ++i)
    {
        const double node = nodes[rows[i]];
        m_reasons.push_back(
            {m_network->GetRound(),
             static_cast<uint32_t>(node),
             DescribeVerdict(records, m_honest.Get(), explanation, i, fmt::format("Node {}", node)),
             m_explainedNodes.insert(node).second || IsHonest(node)});
    }
}

void
FieldLog::Store(ResultStore& store) const
{
    store.CreateTable("reasons");
    for (const Reason& reason : m_reasons)
    {
        store.AddRow("reasons", {reason.round, reason.node, reason.sentence});
    }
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
