// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/harness.h"

#include <SQLiteCpp/Database.h>
#include <nlohmann/json.hpp>

namespace ns3::wsn::test
{
namespace
{

using nlohmann::json;

TEST(Compare, TheShippedDefenceWinsBackDeliveryAndWrongsNobody)
{
    const Scratch scratch;
    const ProgramResult result = scratch.Run(
        {"run", "defence", "--compare", "--json", "--out", "out", "--save-model", "model.h5"});
    ASSERT_EQ(result.status, 0) << result.err;
    const json run = json::parse(result.out);
    const json& arms = run["comparison"];
    EXPECT_EQ(run["ids"][0]["view"], "reported");
    EXPECT_EQ(run["window"], json({3, 25}));
    EXPECT_EQ(run["attackers_isolated"], 20);
    EXPECT_EQ(run["honest_nodes_isolated"], 0);
    EXPECT_EQ(arms["defended"]["delivery_ratio"], run["delivery_ratio"]);
    EXPECT_EQ(arms["clean"]["harmful_attackers"], 0);
    EXPECT_EQ(arms["attacked"]["defence_energy_share"], 0);
    EXPECT_LT(arms["attacked"]["window_delivery_ratio"], 0.4);
    EXPECT_EQ(arms["oracle"]["rounds_to_detection"], 1);
    for (const char* arm : {"defended", "watchdog", "oracle"})
    {
        const auto delivery = [&](const char* name) {
            return arms[name]["window_delivery_ratio"].get<double>();
        };
        EXPECT_DOUBLE_EQ(arms[arm]["recovery"],
                         (delivery(arm) - delivery("attacked")) /
                             (delivery("clean") - delivery("attacked")));
        EXPECT_GE(arms[arm]["recovery"], 0.9) << arm;
        EXPECT_LT(arms[arm]["defence_energy_share"], 0.02) << arm;
    }

    SQLite::Database results((scratch / "out/results.sqlite").string());
    EXPECT_EQ(
        results.execAndGet("SELECT count(DISTINCT node) FROM bans WHERE compromised").getInt(),
        20);
    EXPECT_DOUBLE_EQ(
        results
            .execAndGet("SELECT 1.0 * sum(delivered) / sum(sensed) FROM comparison_rounds WHERE "
                        "arm = 'attacked' AND round BETWEEN 3 AND 25")
            .getDouble(),
        arms["attacked"]["window_delivery_ratio"]);

    // The model keeps its view, also against a table that went through CSV.
    EXPECT_EQ(scratch.Run({"predict", "model.h5", "out/reported.h5", "--out", "a.csv"}).status, 0);
    EXPECT_THAT(scratch.Run({"predict", "model.h5", "out/records.h5", "--out", "b.csv"}).err,
                testing::HasSubstr("view"));
    scratch.Run({"convert", "out/reported.h5", "reported.csv"});
    EXPECT_EQ(
        json::parse(scratch.Run({"inspect", "reported.csv", "--json"}).out)["metadata"]["view"],
        "reported");
}

TEST(Compare, NeedsADetector)
{
    const Scratch scratch;
    const ProgramResult result = scratch.Run({"run", "clean", "--compare"});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, testing::HasSubstr("[ids]"));
    EXPECT_THAT(scratch.List(), testing::IsEmpty());
}

} // namespace
} // namespace ns3::wsn::test
