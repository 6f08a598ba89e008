// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-scorekeeper.h"

#include "ns3/wsn-records.h"

#include "ns3/uinteger.h"

#include <algorithm>
#include <limits>

namespace ns3::wsn
{

Scorekeeper::Scorekeeper(Ptr<Detector> detector, std::size_t testFeed)
    : m_detector(detector),
      m_feed(detector->GetTestFeeds().at(testFeed)),
      m_all(detector->GetOptions().task),
      m_unseen(detector->GetOptions().task)
{
    if (m_feed == detector->GetLiveFeed())
    {
        m_feed->m_source->TraceConnectWithoutContext("Records",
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
        if (IsAttackRow(labels, row))
        {
            m_seenAttackers.insert(nodes[row]);
        }
    }
}

void
Scorekeeper::OnJudged(const Feed* feed, const Table& /*blind*/, const Answers& answers)
{
    if (feed != PeekPointer(m_feed))
    {
        return;
    }
    const Table& records = *m_feed->m_truth;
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
        m_unseenAttacked = m_unseenAttacked || (!seen && IsAttackRow(labels, row));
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
    m_verdicts.Append(LivingRows({{runs != nullptr ? *runs : oneRun,
                                   records.Get("round"),
                                   nodes,
                                   predicted,
                                   probability,
                                   labels}}));
}

const Detector&
Scorekeeper::GetDetector() const
{
    return *m_detector;
}

const Feed&
Scorekeeper::GetFeed() const
{
    return *m_feed;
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
    // A detector that retrains goes on to learn from the later attackers too.
    UintegerValue retrainEvery;
    m_detector->GetAttribute("RetrainEvery", retrainEvery);
    return m_unseenAttacked && retrainEvery.Get() == 0 ? m_unseen.Score() : std::nullopt;
}

const Table&
Scorekeeper::GetVerdicts() const
{
    return m_verdicts;
}

} // namespace ns3::wsn
