// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/evaluate/scorer.h"
#include "ids/preprocess/context.h"
#include "test/harness/simulation.h"

#include <fmt/format.h>

namespace ns3::wsn::test
{
namespace
{

constexpr int ATTACKERS = 9;
constexpr int LAST_TRAINING_ROUND = 40;

/// Three attacks on the nine nodes from `first` on.
std::string
Attacks(int first, const char* when)
{
    std::string toml;
    for (const char* type : {"blackhole", "grayhole", "scheduling"})
    {
        toml += fmt::format(
            "[[attack]]\ntype = '{}'\nnodes = [{}, {}, {}]\nhead_probability = 0.2\n{}\n",
            type,
            first,
            first + 1,
            first + 2,
            when);
        first += 3;
    }
    return toml;
}

/// Nodes 0 to 8 attack in the training rounds only, and nodes 9 to 17 after them only. A model that
/// knew its attackers by heart would be wrong about both.
class HistoryDetection : public ::testing::Test
{
  protected:
    /// On the later rounds of the nodes from `first` on.
    static Scores ScoresOn(int first)
    {
        static const Table records = ContextStage().Apply(
            Simulate("seed = 101\nrounds = 100\nenergy.initial_j = 200\n" +
                     Attacks(0, "stop_round = 40") + Attacks(ATTACKERS, "start_round = 41"))
                .records);
        std::vector<std::size_t> training;
        std::vector<std::size_t> tested;
        for (std::size_t row = 0; row < records.Rows(); ++row)
        {
            const double node = records.Get("node").values[row];
            if (records.Get("round").values[row] <= LAST_TRAINING_ROUND)
            {
                training.push_back(row);
            }
            else if (node >= first && node < first + ATTACKERS)
            {
                tested.push_back(row);
            }
        }
        Notes notes;
        const Pipeline pipeline = Pipeline::Fit(records.Select(training), {}, notes);
        const Table test = records.Select(tested);
        Scorer scorer(Task::Multiclass);
        scorer.Add(test, TimedAnswers(pipeline, test));
        return scorer.Score().value_or(Scores());
    }
};

TEST_F(HistoryDetection, AttackersThatWereHonestInTrainingAreFound)
{
    const Scores scores = ScoresOn(ATTACKERS);
    ASSERT_EQ(scores.classes.size(), 4U);
    for (const ClassScores& one : scores.classes)
    {
        EXPECT_GE(one.support, 20U) << one.name;
        EXPECT_GE(one.recall, 0.8) << one.name;
    }
}

TEST_F(HistoryDetection, AnAttackerThatHasStoppedIsNoLongerAccused)
{
    const Scores scores = ScoresOn(0);
    EXPECT_GE(scores.honestHeads, 20U);
    EXPECT_LE(scores.honestHeadFalseAlarmRate.value_or(1), 0.05);
    EXPECT_GE(scores.accuracy, 0.99);
}

} // namespace
} // namespace ns3::wsn::test
