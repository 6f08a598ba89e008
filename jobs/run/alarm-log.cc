// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/run/alarm-log.h"

#include "datasets/table/lists.h"
#include "ids/explain/verdict-sentence.h"

#include "ns3/wsn-judges.h"
#include "ns3/wsn-tree-ensemble.h"

#include <fmt/format.h>

namespace ns3::wsn
{
namespace
{

/// Each kind of alarm has room of its own, so that lasting attacks do not crowd out the mistakes.
constexpr std::size_t MOST_FIRST_ALARMS = 1000;
constexpr std::size_t MOST_LATER_ALARMS = 500;
/// Shapley values take trees under a millisecond a row, and others thousands of predictions.
constexpr std::size_t MOST_SAMPLED = 20;

Explanation
TryToExplain(const Pipeline& pipeline, const Table& records, const std::vector<std::size_t>& rows)
{
    try
    {
        return Explain(pipeline, records, rows, pipeline.Options().seed);
    }
    catch (const Error&)
    {
        return {}; // a sampled explanation needs other sensors that differ, and the run does not
    }
}

} // namespace

AlarmLog::AlarmLog(Ptr<SensorNetwork> network, Ptr<Detector> detector)
    : m_network(network),
      m_detector(detector)
{
    if (detector)
    {
        detector->TraceConnectWithoutContext("Judged", MakeCallback(&AlarmLog::OnJudged, this));
    }
}

bool
AlarmLog::IsHonest(double node) const
{
    return !m_network->GetSensors()[static_cast<std::size_t>(node)]->IsCompromised();
}

void
AlarmLog::OnJudged(const RecordSource* source, const Table& records, const Answers& answers)
{
    if (source != PeekPointer(m_detector->GetLiveSource()))
    {
        return;
    }
    // The page knows who is honest, though the detector does not.
    const std::vector<double>& nodes = records.Get("node").values;
    m_honest.Add(records,
                 RowsWhere(nodes.size(), [&](std::size_t row) { return IsHonest(nodes[row]); }));

    const Pipeline* pipeline = m_detector->GetJudge().GetPipeline();
    const bool trees = pipeline != nullptr &&
                       dynamic_cast<const TreeClassifier*>(&pipeline->GetClassifier()) != nullptr;
    std::vector<std::size_t> rows;
    std::vector<std::size_t> withValues;
    for (std::size_t row = 0; row < nodes.size(); ++row)
    {
        if (!answers.IsAlarm(row))
        {
            continue;
        }
        const bool first =
            m_flaggedNodes.size() < MOST_FIRST_ALARMS && m_flaggedNodes.insert(nodes[row]).second;
        std::size_t& later = IsHonest(nodes[row]) ? m_laterOnHonest : m_laterOnAttackers;
        if (first || ++later <= MOST_LATER_ALARMS)
        {
            rows.push_back(row);
            if (trees || (pipeline != nullptr && first && m_flaggedNodes.size() <= MOST_SAMPLED))
            {
                withValues.push_back(row);
            }
        }
    }

    const Explanation explanation =
        withValues.empty() ? Explanation() : TryToExplain(*pipeline, records, withValues);
    std::size_t next = 0;
    for (const std::size_t row : rows)
    {
        const std::string subject = fmt::format("Node {}", nodes[row]);
        m_reasons.push_back(
            {m_network->GetRound(),
             static_cast<uint32_t>(nodes[row]),
             next < explanation.rows.size() && explanation.rows[next] == row
                 ? DescribeVerdict(records, m_honest.Get(), explanation, next++, subject)
                 : DescribeUnexplained(records, m_honest.Get(), answers, row, subject)});
    }
}

void
AlarmLog::Store(ResultStore& store) const
{
    store.CreateTable("reasons");
    for (const Reason& reason : m_reasons)
    {
        store.AddRow("reasons", {reason.round, reason.node, reason.sentence});
    }
}

} // namespace ns3::wsn
