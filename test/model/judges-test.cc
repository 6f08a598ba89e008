// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/simulation.h"

#include "ns3/wsn-judges.h"
#include "ns3/wsn-scorekeeper.h"
#include "ns3/wsn-simulation.h"

#include "ns3/node.h"
#include "ns3/object-factory.h"
#include "ns3/simulator.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <cmath>

namespace ns3::wsn::test
{
namespace
{

/// Node 0 is a blackhole head in every second round.
constexpr const char* ON_OFF_BLACKHOLE = R"(
rounds = 7
field.nodes = 30
attack = [{type = "blackhole", nodes = [0], head_probability = 1, off_rounds = 1}]
)";

/// A user's own judge. It suspects the nodes with odd numbers, and notes what it is shown.
class OddJudge : public Judge
{
  public:
    bool Learns() const override
    {
        return true;
    }

    void Learn(const Table& training, Notes& /*notes*/) override
    {
        learnedRows.push_back(training.Rows());
        EXPECT_THAT(training.ColumnNames(),
                    testing::AllOf(testing::Contains("label"),
                                   testing::Not(testing::Contains("compromised"))));
    }

    Answers Assess(const Table& records) override
    {
        EXPECT_THAT(records.columns,
                    testing::Each(testing::Field(&Column::role, testing::Ne(Role::Truth))));
        return AnswerByRow(records, [&](std::size_t row) {
            return std::fmod(records.Get("node").values[row], 2) * 0.75;
        });
    }

    std::vector<std::size_t> learnedRows;
};

[[maybe_unused]] const bool ODD_JUDGE_REGISTERED = [] {
    RegisterJudge("odd", [](ParamReader&) { return std::make_unique<OddJudge>(); });
    return true;
}();

/// The rounds in which the scenario's detector raised an alarm, by node.
std::map<uint32_t, std::vector<uint32_t>>
AlarmsOf(const std::vector<std::string>& overrides)
{
    std::map<uint32_t, std::vector<uint32_t>> alarms;
    Simulate(ON_OFF_BLACKHOLE, overrides, [&](Simulation& simulation) {
        Connect<const Verdict&>(simulation.GetDetectors().front(),
                                "Verdict",
                                [&](const Verdict& verdict) {
                                    if (!IsNormal(verdict.label))
                                    {
                                        alarms[verdict.node].push_back(verdict.round);
                                    }
                                });
    });
    return alarms;
}

TEST(Oracle, AccusesExactlyTheRoundsOfAttackAfterTheWarmup)
{
    for (const std::string view : {"true", "reported"})
    {
        EXPECT_THAT(AlarmsOf({"ids.model=oracle", "ids.warmup_rounds=2", "ids.view=" + view}),
                    testing::ElementsAre(testing::Pair(0, testing::ElementsAre(3, 5, 7))));
    }
}

TEST(Watchdog, CatchesASilentHeadWithoutLabels)
{
    EXPECT_THAT(AlarmsOf({"ids.model=watchdog", "ids.warmup_rounds=2"})[0],
                testing::IsSupersetOf({3, 5, 7}));
    EXPECT_THAT(AlarmsOf({"ids.model=watchdog", "ids.warmup_rounds=2", "attack=[]"}),
                testing::IsEmpty());
}

TEST(Watchdog, NeedsNoWarmupAndRefusesAtOnceWhatItCannotUse)
{
    EXPECT_THAT(AlarmsOf({"ids.model=watchdog", "ids.warmup_rounds=0"})[0], testing::Contains(1));
    for (const std::string key : {"ids.view=true", "ids.context=false"})
    {
        // One round, which ends before the first verdict.
        EXPECT_THAT(BadInputMessage([&] {
                        AlarmsOf({"ids.model=watchdog", "rounds=1", key});
                    }),
                    testing::HasSubstr("the watchdog judges only"));
    }
    EXPECT_THAT(BadInputMessage([] {
                    AlarmsOf({"ids.model=watchdog", "ids.retrain_every=2"});
                }),
                testing::HasSubstr("no model learns"));
}

TEST(Watchdog, EachThresholdAloneRaisesAnAlarm)
{
    const std::unique_ptr<Judge> watchdog = CreateJudge({"watchdog"});
    const auto alarms = [&](double isHead, const std::string& name, double value) {
        Table row;
        for (const auto& [column, usual] : std::map<std::string, double>{{"is_head", isHead},
                                                                         {"sent_share", 1},
                                                                         {"forwarded_share", 1},
                                                                         {"adv_sent", 1},
                                                                         {"repeat_turns", 0},
                                                                         {"shared_slot_share", 0},
                                                                         {"kept_awake_share", 0}})
        {
            row.columns.push_back({column});
            row.columns.back().values = {column == name ? value : usual};
        }
        return watchdog->Assess(row).probabilities.Row(0)[1] == 1;
    };
    for (const auto& [isHead, name, within, beyond] :
         std::vector<std::tuple<double, std::string, double, double>>{
             {0, "sent_share", 1.5, 1.51},
             {1, "forwarded_share", 0.7, 0.69},
             {1, "adv_sent", 3, 4},
             {1, "repeat_turns", 0, 1},
             {1, "shared_slot_share", 0.3, 0.31},
             {1, "kept_awake_share", 0.5, 0.51}})
    {
        EXPECT_FALSE(alarms(isHead, name, within)) << name;
        EXPECT_TRUE(alarms(isHead, name, beyond)) << name;
        EXPECT_FALSE(alarms(1 - isHead, name, beyond)) << name << " in the other role";
    }
}

TEST(Judge, AUsersOwnLearnsOnlyFromTheRoundsWhoseLabelsHaveCome)
{
    const Scratch scratch;
    Notes notes;
    Simulation simulation(ReadScenario(scratch.Write("a.toml", ON_OFF_BLACKHOLE),
                                       {"ids={model='odd', warmup_rounds=2, retrain_every=1, "
                                        "label_delay=3, retrain_window=3}"},
                                       notes),
                          notes);
    simulation.Run();
    // After rounds 2 to 7. The labels of round 3 come after round 6.
    EXPECT_THAT(
        dynamic_cast<const OddJudge&>(simulation.GetDetectors().front()->GetJudge()).learnedRows,
        testing::ElementsAre(60, 60, 60, 60, 90, 90));
}

/// Gives the rounds that a test hands it.
struct GivenRecords : RecordSource
{
    static Table Round(double round, std::vector<double> nodes, std::vector<double> labels)
    {
        const std::vector<double> rounds(nodes.size(), round);
        return {{{"round", Column::Type::Integer, Role::Key, "", "", {}, rounds},
                 {"node", Column::Type::Integer, Role::Key, "", "", {}, std::move(nodes)},
                 {"x", Column::Type::Real, Role::Feature, "", "", {}, rounds},
                 {"label",
                  Column::Type::Category,
                  Role::Truth,
                  "",
                  "",
                  {"normal", "dos"},
                  std::move(labels)}}};
    }

    Table GetSchema() const override
    {
        return Round(0, {}, {});
    }

    using RecordSource::Emit;
};

TEST(Scorekeeper, JoinsVerdictsWithTheTruthOfTheirRoundAndNode)
{
    const auto source = CreateObject<GivenRecords>();
    const auto detector = CreateObjectWithAttributes<Detector>("Model",
                                                               StringValue("odd"),
                                                               "WarmupRounds",
                                                               UintegerValue(1));
    detector->Watch(source, Seconds(1), {});
    CreateObject<Node>()->AddApplication(detector);
    const Scorekeeper keeper(detector);
    Simulator::Run(); // which starts the detector

    source->Emit(1, GivenRecords::Round(1, {0, 1, 2}, {0, 1, 0}));
    EXPECT_FALSE(keeper.GetScores());
    // Out of order, with a node twice, and with a dead one, which has no label.
    source->Emit(2, GivenRecords::Round(2, {3, 1, 2, 3, 0, 4}, {1, 1, 1, 0, 0, NAN}));
    const Table& verdicts = keeper.GetVerdicts();
    EXPECT_THAT(verdicts.Get("node").values, testing::ElementsAre(3, 1, 2, 3, 0));
    EXPECT_THAT(verdicts.Get("label").values, testing::ElementsAre(1, 1, 1, 0, 0));
    EXPECT_THAT(verdicts.Get("predicted").values, testing::ElementsAre(1, 1, 0, 1, 0));
    EXPECT_THAT(verdicts.Get("probability").values, testing::ElementsAre(0.75, 0.75, 1, 0.75, 1));
    EXPECT_DOUBLE_EQ(keeper.GetScores().value_or(Scores()).accuracy, 3.0 / 5);
    // Node 1 attacked in the warm-up.
    EXPECT_DOUBLE_EQ(keeper.GetScoresOnUnseenAttackers().value_or(Scores()).accuracy, 2.0 / 4);
    Simulator::Destroy();
}

} // namespace
} // namespace ns3::wsn::test
