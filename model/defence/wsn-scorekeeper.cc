// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-scorekeeper.h"

#include "ns3/wsn-records.h"

#include <algorithm>

namespace ns3::wsn
{
namespace
{

/// Rounds are judged a second time, against the clock, until this many rows have been.
constexpr std::size_t TIMED_ROWS = 1000;

bool
IsAttack(const Column& labels, std::size_t row)
{
    return !IsNormal(labels.categories[static_cast<std::size_t>(labels.values[row])]);
}

} // namespace

Scorekeeper::Scorekeeper(Ptr<Detector> detector)
    : m_detector(detector),
      m_all(detector->GetOptions().task),
      m_unseen(detector->GetOptions().task)
{
    detector->GetSource()->TraceConnectWithoutContext("Records",
                                                      MakeCallback(&Scorekeeper::OnRecords, this));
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
Scorekeeper::OnJudged(const Table& records, const Matrix& probabilities)
{
    const Pipeline& pipeline = *m_detector->GetPipeline();
    const std::vector<std::string>& classes = pipeline.Classes();
    const Column& labels = records.Get(LABEL_COLUMN);
    const Column& nodes = records.Get("node");
    Table unseen = records;
    Column predicted{"predicted", Column::Type::Category, Role::Truth, "", "The verdict", classes};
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
    Answers answers{classes, probabilities};
    m_unseen.Add(unseen, answers);
    if (m_verdicts.Rows() < TIMED_ROWS)
    {
        answers.seconds = TimedAnswers(pipeline, records).seconds;
    }
    m_all.Add(records, answers);
    m_verdicts.Append({{records.Get("round"), nodes, predicted, probability, labels}});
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
    return m_unseenAttacked && !m_seenAttackers.empty() ? m_unseen.Score() : std::nullopt;
}

const Table&
Scorekeeper::GetVerdicts() const
{
    return m_verdicts;
}

} // namespace ns3::wsn
