// SPDX-License-Identifier: GPL-2.0-or-later

// Campaigns that draw their networks, and the one of them that is shipped.

#include "datasets/audit/audit.h"
#include "datasets/formats/stored.h"
#include "datasets/table/lists.h"
#include "ids/preprocess/derivation.h"
#include "jobs/campaign/campaign.h"
#include "results/number-style.h"
#include "test/datasets/tables.h"
#include "test/harness/program-fixture.h"

#include <set>

namespace ns3::wsn::test
{
namespace
{

using testing::ElementsAre;
using testing::HasSubstr;

using DrawnCampaign = ProgramFixture;

constexpr const char* TINY = "sweep benchmark --set sweep.size=0.01 --set rounds=8 --no-report";

Campaign
ReadBenchmark(const std::vector<std::string>& overrides)
{
    Notes notes;
    return ReadCampaign(SourcePath("scenarios/benchmark.toml"), {}, overrides, notes);
}

TEST_F(DrawnCampaign, TheSmallBenchmarkIsPartOfTheWholeAndNoTwoRunsShareASeed)
{
    const Campaign whole = ReadBenchmark({});
    std::set<std::string> runs;
    std::set<uint64_t> seeds;
    for (std::size_t run = 0; run < whole.runs.size(); ++run)
    {
        runs.insert(whole.FingerprintOf(run));
        seeds.insert(whole.runs[run].seed);
    }
    EXPECT_EQ(seeds.size(), whole.runs.size());
    const Campaign small = ReadBenchmark({"sweep.size=0.1"});
    EXPECT_NEAR(small.runs.size(), whole.runs.size() / 10.0, whole.settings.size() / 2.0);
    for (std::size_t run = 0; run < small.runs.size(); ++run)
    {
        EXPECT_EQ(runs.count(small.FingerprintOf(run)), 1) << small.NameOf(run);
    }
}

TEST_F(DrawnCampaign, TheUnseenAttacksAreInNoOtherTrackAndEveryAttackIsInSome)
{
    const Table runs = ReadBenchmark({}).DescribeRuns();
    std::map<bool, std::set<std::string>> attacks;
    for (const char* key : {"attack.0.type", "attack.1.type", "attack.2.type", "attack.3.type"})
    {
        EXPECT_EQ(runs.Get(key).role, Role::Truth);
        for (std::size_t run = 0; run < runs.Rows(); ++run)
        {
            if (!std::isnan(runs.Get(key).values[run]))
            {
                attacks[Show(runs.Get("track"), run) == "unseen-attacks"].insert(
                    Show(runs.Get(key), run));
            }
        }
    }
    EXPECT_THAT(attacks[true], ElementsAre("clone", "denial-of-sleep", "dos"));
    attacks[false].merge(attacks[true]);
    EXPECT_THAT(attacks[true], testing::IsEmpty());
    EXPECT_EQ(attacks[false].size(), 15);
}

TEST_F(DrawnCampaign, RunsOfUnlikeNetworksKeepTheirColumnsAndDerivedFeatures)
{
    Printed(TINY + std::string(" --out all --jobs 2"));
    Printed(TINY + std::string(" --out again --jobs 1"));
    PipelineOptions options;
    options.context = true;
    options.signs = SignUse::Add;
    for (const std::string view : {"records.h5", "reported.h5"})
    {
        const Table merged = ReadQuietly(m_scratch / "all" / view);
        EXPECT_EQ(ChecksumOfValues(merged),
                  ChecksumOfValues(ReadQuietly(m_scratch / "again" / view)));
        const Table derived = Derivation(options).Apply(merged);
        const Tables tables = ReadHdf5(m_scratch / "all" / view, Wanted::AllTables);
        // One hop, RPL, and clusters over RPL.
        for (const std::size_t run : {std::size_t{2}, std::size_t{9}, tables.at("runs").Rows() - 2})
        {
            m_scratch.Write("one.toml", Show(tables.at("scenarios").Get("scenario"), run));
            Printed("run one.toml --out one --force --no-report --seed " +
                    Show(tables.at("runs").Get("seed"), run));
            const Table own = derived.Select(RowsWhere(derived.Rows(), [&](std::size_t row) {
                return derived.Get("run").values[row] == run;
            }));
            for (const Column& column :
                 Derivation(options).Apply(ReadQuietly(m_scratch / "one" / view)).columns)
            {
                EXPECT_TRUE(column.name == "run" ||
                            CellsOf({{column}}) == CellsOf({{own.Get(column.name)}}))
                    << view << ", run " << run << ", " << column.name;
            }
        }
    }
}

TEST_F(DrawnCampaign, OneCommandScoresTheModelsOnEveryTrackAndResumes)
{
    Printed(TINY + std::string(" --out b"));
    const Json split = Succeed("split b/reported.h5 --out parts");
    EXPECT_EQ(split["held_out"], "tracks");
    EXPECT_EQ(split["source_command"],
              "wsn-ids sweep benchmark --set sweep.size=0.01 --set rounds=8");
    Printed("reproduce benchmark b/reported.h5 --model decision-tree --out table");
    const Json table = Succeed("reproduce benchmark b/reported.h5 --model reputation --out table");
    EXPECT_EQ(table["cells_reused"], 1);
    const Json& tree = table["results"][0];
    EXPECT_EQ(tree["training_rows"], split["files"]["train.h5"]["rows"]);
    EXPECT_EQ(tree["rows"], split["files"]["test.h5"]["rows"]);
    EXPECT_EQ(table["results"][1]["tracks"].size(), 4);

    const Json same = Succeed("evaluate parts/train.h5 --test parts/test.h5 --model decision-tree "
                              "--context --scale quantile --resample none")["results"][0];
    EXPECT_EQ(same["tracks"], tree["tracks"]);
    EXPECT_THAT(ReadFile(m_scratch / "table/report.html"), HasSubstr("Honest heads accused"));

    Printed("sweep energy-heads --set sweep.seeds=3 --set rounds=1 --out plain --no-report");
    EXPECT_THAT(Refusal("reproduce benchmark plain/records.h5"), HasSubstr("no tracks"));
}

TEST_F(DrawnCampaign, ACaseMayTakeTheDetectorOutAndDeliveryThenLeads)
{
    m_scratch.Write("c.toml", R"(rounds = 6
attack = [{ type = "blackhole", head_probability = 1 }]
ids = { model = "oracle", response = "isolate", warmup_rounds = 0 }
sweep.defence = [{ name = "on" }, { name = "off", ids = false }]
)");
    EXPECT_THAT(Printed("sweep c.toml --out o --no-report"),
                HasSubstr("Delivery was best with defence = on: "));
}

TEST_F(DrawnCampaign, ACaseWithinACaseOverridesItAndMayHaveItsOwnSeeds)
{
    m_scratch.Write("c.toml", R"(rounds = 1
[sweep]
seeds = 2
[[sweep.field]]
name = "small"
field.nodes = 5
load = [{ name = "a" }, { name = "b", field.nodes = 6, seeds = 3 }]
[[sweep.field]]
name = "large"
field.nodes = 9
load = [{ name = "a", seeds = 1 }]
)");
    Printed("sweep c.toml --out o");
    EXPECT_THAT(Query("o",
                      "SELECT field, load, nodes, count(*) FROM runs JOIN settings USING (setting) "
                      "GROUP BY setting"),
                ElementsAre("small|a|5|2", "small|b|6|3", "large|a|9|1"));
}

} // namespace
} // namespace ns3::wsn::test
