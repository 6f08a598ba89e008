// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-scorekeeper.h"

#include "ids/evaluate/scorer.h"

#include "ns3/wsn-judges.h"

#include <cmath>
#include <utility>

namespace ns3::wsn
{
namespace
{

/// The row of `truth` for each row of `keys`. WSN-DS has a few nodes twice in a round; those are
/// paired in their order.
Table
JoinOnRoundAndNode(const Table& keys, const Table& truth)
{
    const auto keyOf = [](const Table& table) {
        return [&rounds = table.Get("round").values, &nodes = table.Get("node").values](
                   std::size_t row) { return std::pair(rounds[row], nodes[row]); };
    };
    const auto trueKey = keyOf(truth);
    std::multimap<std::pair<double, double>, std::size_t> unpaired;
    for (std::size_t row = 0; row < truth.Rows(); ++row)
    {
        unpaired.emplace_hint(unpaired.end(), trueKey(row), row);
    }
    const auto judgedKey = keyOf(keys);
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < keys.Rows(); ++row)
    {
        const auto [first, end] = unpaired.equal_range(judgedKey(row));
        if (first == end)
        {
            throw Error("a verdict is on a record that does not exist.", Error::Kind::Failure);
        }
        rows.push_back(first->second);
        unpaired.erase(first);
    }
    return truth.Select(rows);
}

Table
VerdictsBeside(const Table& truth, const Answers& answers)
{
    Column run{"run", Column::Type::Integer, Role::Key};
    run.values.resize(truth.Rows());
    Column predicted{PREDICTED_COLUMN,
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
    Column attack{"attack_probability",
                  Column::Type::Real,
                  Role::Truth,
                  "",
                  "That of any class but normal"};
    for (std::size_t row = 0; row < truth.Rows(); ++row)
    {
        const std::size_t best = BestClass(answers.probabilities, row);
        predicted.values.push_back(best);
        probability.values.push_back(answers.probabilities.Row(row)[best]);
        attack.values.push_back(1 - answers.ChanceOfNormal(row));
    }
    return LivingRows({{truth.Find("run") != nullptr ? truth.Get("run") : run,
                        truth.Get("round"),
                        truth.Get("node"),
                        predicted,
                        probability,
                        LabelsOf(truth),
                        attack}});
}

} // namespace

Scorekeeper::Scorekeeper(Ptr<Detector> detector, std::size_t test)
    : m_detector(detector),
      m_source(detector->GetTestSources().at(test)),
      m_all(std::make_unique<Scorer>(detector->GetJudge().GetTask())),
      m_unseen(std::make_unique<Scorer>(*m_all))
{
    detector->TraceConnectWithoutContext("Judged", MakeCallback(&Scorekeeper::OnJudged, this));
    m_source->TraceConnectWithoutContext("Records", MakeCallback(&Scorekeeper::OnRecords, this));
}

Scorekeeper::~Scorekeeper() = default;

void
Scorekeeper::OnJudged(const RecordSource* source, const Table& records, const Answers& answers)
{
    if (source == PeekPointer(m_source))
    {
        m_judged = {{{records.Get("round"), records.Get("node")}}, answers};
    }
}

void
Scorekeeper::OnRecords(uint32_t round, const Table& truth)
{
    if (const std::optional<Judged> judged = std::exchange(m_judged, std::nullopt))
    {
        Score(JoinOnRoundAndNode(judged->keys, truth), judged->answers);
    }
    else if (m_source == m_detector->GetLiveSource() && round <= m_detector->GetWarmupRounds() &&
             m_detector->LearnsOnlyInWarmup())
    {
        const Column& labels = LabelsOf(truth);
        const std::vector<double>& nodes = truth.Get("node").values;
        for (std::size_t row = 0; row < nodes.size(); ++row)
        {
            if (IsAttackRow(labels, row))
            {
                m_seenAttackers.insert(nodes[row]);
            }
        }
    }
}

void
Scorekeeper::Score(const Table& truth, const Answers& answers)
{
    m_all->Add(truth, answers);
    m_verdicts.Append(VerdictsBeside(truth, answers));
    if (m_seenAttackers.empty())
    {
        return;
    }
    Table unseen = truth;
    Column& labels = unseen.Get(LABEL_COLUMN);
    const std::vector<double>& nodes = truth.Get("node").values;
    for (std::size_t row = 0; row < nodes.size(); ++row)
    {
        labels.values[row] = m_seenAttackers.count(nodes[row]) > 0 ? NAN : labels.values[row];
        m_unseenAttacked = m_unseenAttacked || IsAttackRow(labels, row);
    }
    m_unseen->Add(unseen, answers);
}

std::optional<Scores>
Scorekeeper::GetScores() const
{
    std::optional<Scores> scores = m_all->Score();
    if (const Pipeline* pipeline = m_detector->GetJudge().GetPipeline();
        scores && pipeline != nullptr)
    {
        scores->modelBytes = ModelBytes(*pipeline);
    }
    return scores;
}

std::optional<Scores>
Scorekeeper::GetScoresOnUnseenAttackers() const
{
    return m_unseenAttacked ? m_unseen->Score() : std::nullopt;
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

const Table&
Scorekeeper::GetVerdicts() const
{
    return m_verdicts;
}

} // namespace ns3::wsn
