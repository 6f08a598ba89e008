// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-scorekeeper.h"

#include "ns3/wsn-records.h"

#include <algorithm>
#include <limits>

namespace ns3::wsn
{
namespace
{

bool
IsAttack(const Column& labels, std::size_t row)
{
    return !IsNormal(labels.categories[static_cast<std::size_t>(labels.values[row])]);
}

} // namespace

Scorekeeper::Scorekeeper(Ptr<Detector> detector, std::size_t testSource)
    : m_detector(detector),
      m_source(detector->GetTestSources().at(testSource)),
      m_all(detector->GetOptions().task),
      m_unseen(detector->GetOptions().task)
{
    if (m_source == detector->GetLiveSource())
    {
        m_source->TraceConnectWithoutContext("Records",
                                             MakeCallback(&Scorekeeper::OnRecords, this));
    }
    detector->TraceConnectWithoutContext("Judged", MakeCallback(&Scorekeeper::OnJudged, this));
}

void
Scorekeeper::OnRecords(uint32_t round, const Table& records)
{
    if (round > m_detector->GetWarmupRounds())
    {
        return;
    }
    const Column& labels = records.Get(LABEL_COLUMN);
    const std::vector<double>& nodes = records.Get("node").values;
    for (std::size_t row = 0; row < nodes.size(); ++row)
    {
        if (IsAttack(labels, row))
        {
            m_seenAttackers.insert(nodes[row]);
        }
    }
}

void
Scorekeeper::OnJudged(const RecordSource* source, const Table& records, const Answers& answers)
{
    if (source != PeekPointer(m_source))
    {
        return;
    }
    const Matrix& probabilities = answers.probabilities;
    const Column& labels = records.Get(LABEL_COLUMN);
    const Column& nodes = records.Get("node");
    Table unseen = records;
    Column predicted{"predicted",
                     Column::Type::Category,
                     Role::Truth,
                     "",
                     "The verdict",
                     answers.classes};
    Column probability{"probability",
                       Column::Type::Real,
                       Role::Truth,
                       "",
                       "The verdict's probability"};
    for (std::size_t row = 0; row < records.Rows(); ++row)
    {
        const bool seen = m_seenAttackers.count(nodes.values[row]) > 0;
        m_unseenAttacked = m_unseenAttacked || (!seen && IsAttack(labels, row));
        if (seen)
        {
            unseen.Get(LABEL_COLUMN).values[row] = std::numeric_limits<double>::quiet_NaN();
        }
        const std::size_t best = BestClass(probabilities, row);
        predicted.values.push_back(best);
        probability.values.push_back(probabilities.Row(row)[best]);
    }
    m_all.Add(records, answers);
    if (!m_seenAttackers.empty())
    {
        m_unseen.Add(unseen, answers);
    }
    const Column* runs = records.Find("run");
    const Column oneRun{"run",
                        Column::Type::Integer,
                        Role::Key,
                        "",
                        "",
                        {},
                        std::vector<double>(records.Rows())};
    m_verdicts.Append({{runs != nullptr ? *runs : oneRun,
                        records.Get("round"),
                        nodes,
                        predicted,
                        probability,
                        labels}});
}

const Detector&
Scorekeeper::GetDetector() const
{
    return *m_detector;
}

const RecordSource&
Scorekeeper::GetSource() const
{
    return *m_source;
}

std::optional<Scores>
Scorekeeper::GetScores() const
{
    std::optional<Scores> scores = m_all.Score();
    if (scores)
    {
        scores->modelBytes = ModelBytes(*m_detector->GetPipeline());
    }
    return scores;
}

std::optional<Scores>
Scorekeeper::GetScoresOnUnseenAttackers() const
{
    return m_unseenAttacked ? m_unseen.Score() : std::nullopt;
}

const Table&
Scorekeeper::GetVerdicts() const
{
    return m_verdicts;
}

} // namespace ns3::wsn
