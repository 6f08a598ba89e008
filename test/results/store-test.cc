// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/result-store.h"
#include "results/run-figures.h"
#include "results/store-scores.h"
#include "test/harness/harness.h"
#include "test/harness/query.h"

#include <cmath>

namespace ns3::wsn::test
{
namespace
{

using ::testing::ElementsAre;

TEST(ResultStore, KeepsScoresAndLeavesUndefinedOnesNull)
{
    const std::string odd = "x'); DROP TABLE scores; --";
    const Scratch scratch;
    const auto path = scratch / "results.sqlite";
    ResultStore store(path, ResultKind::Evaluate, "");
    store.SetInfo("seed", "1");
    store.SetInfo("seed", "7");
    StoreScores("forest",
                "fold 3",
                1.5,
                Score({{"normal", odd}, {true, true}, {0, 0, 0, 0}, {0, 0, 0, 1}, {4, 2}}),
                store);
    store.Close();

    EXPECT_THAT(Query(path, "SELECT value FROM info WHERE key IN ('format_version', 'seed')"),
                ElementsAre("1", "7"));
    EXPECT_THAT(Query(path, "SELECT model, subset, rows, fit_s, accuracy, rmse, auc FROM scores"),
                ElementsAre("forest|fold 3|4|1.5|0.75|0.5|NULL"));
    EXPECT_THAT(Query(path, "SELECT class, support, recall, specificity FROM class_scores"),
                ElementsAre("normal|4|0.75|NULL", odd + "|0|NULL|0.75"));
    EXPECT_THAT(
        Query(path, "SELECT true_class, predicted_class, rows FROM confusion WHERE rows > 0"),
        ElementsAre("normal|normal|3", "normal|" + odd + "|1"));
}

TEST(ResultStore, AColumnsTypeDoesNotDependOnItsValue)
{
    const Scratch scratch;
    ResultStore store(scratch / "results.sqlite", ResultKind::Run, "");
    RunTotals run;
    run.energySpentJ = 2;
    store.AddRow("runs", {0}, ComputeRunFigures(run));
    store.Close();
    EXPECT_THAT(
        Query(scratch / "results.sqlite",
              "SELECT name, type FROM pragma_table_info('runs') WHERE name IN ('delivery_ratio', "
              "'first_death_round', 'energy_spent_j')"),
        ElementsAre("delivery_ratio|REAL", "first_death_round|INTEGER", "energy_spent_j|REAL"));
}

TEST(ResultStore, TakesOnlyWhatTheSchemaDeclares)
{
    ResultStore store({}, ResultKind::Run, "");
    EXPECT_THROW(store.CreateTable("means"), std::logic_error);
    EXPECT_THROW(store.AddRow("stations", {1, 2}), std::logic_error);
    EXPECT_THROW(store.AddTable("bans", {{{"reason"}}}), std::logic_error);
}

TEST(ResultStore, KeepsAnyTable)
{
    Table table{{{"round", Column::Type::Integer},
                 {"a \"b\"", Column::Type::Real},
                 {"verdict", Column::Type::Category}}};
    table.columns[0].values = {1, 2};
    table.columns[1].values = {0.5, NAN};
    table.columns[2].categories = {"normal", "dos"};
    table.columns[2].values = {1, NAN};
    const Scratch scratch;
    ResultStore store(scratch / "results.sqlite", ResultKind::Run, "");
    store.AddTable("verdicts", table);
    store.AddTable("node_rounds", table);
    store.Close();

    EXPECT_THAT(Query(scratch / "results.sqlite", "SELECT * FROM verdicts"),
                ElementsAre("1|0.5|dos", "2|NULL|NULL"));
}

} // namespace
} // namespace ns3::wsn::test
