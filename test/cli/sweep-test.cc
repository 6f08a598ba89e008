// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/stored.h"
#include "ids/evaluate/folds.h"
#include "jobs/campaign/rehearsal.h"
#include "test/cli/sweep-fixture.h"

#include "ns3/wsn-statistics.h"

#include <fmt/format.h>

#include <numeric>
#include <regex>
#include <set>

namespace ns3::wsn::test
{
namespace
{

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

using SweepVerb = SweepFixture;

Table
RowsOfRun(const Table& table, double run)
{
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < table.Rows(); ++row)
    {
        if (table.Get("run").values[row] == run)
        {
            rows.push_back(row);
        }
    }
    return table.Select(rows);
}

TEST_F(SweepVerb, EachRunIsTheScenarioWithItsValuesAndSeed)
{
    const Json outcome = Succeed("sweep grid.toml --out all");
    EXPECT_EQ(outcome["runs"], 12);
    EXPECT_EQ(outcome["records"], 12 * 4 * 20);
    EXPECT_EQ(outcome["labels"]["normal"].get<int>() + outcome["labels"]["grayhole"].get<int>(),
              960);
    EXPECT_THAT(Query("all", "SELECT sum(frames_sent) FROM rounds"),
                ElementsAre(outcome["frames_sent"].dump()));
    EXPECT_THAT(Query("all", "SELECT * FROM settings"),
                ElementsAre("0|0.0|0.2", "1|0.0|0.9", "2|0.1|0.2", "3|0.1|0.9"));

    m_scratch.Write("one.toml", GRID.substr(0, GRID.find("[sweep]")));
    Printed("run one.toml --seed 2 --set radio.loss_rate=0.1 --set attack.drop_probability=0.2 "
            "--out one");
    const Tables all = ReadHdf5(m_scratch / "all/records.h5", Wanted::AllTables);
    EXPECT_EQ(CellsOf(RowsOfRun(all.at("runs"), 7)),
              "run: 7\nseed: 2\nsetting: 2\nradio.loss_rate: 0.10000000000000001\n"
              "attack.drop_probability: 0.20000000000000001\n");
    for (const auto& [name, table] : ReadHdf5(m_scratch / "one/records.h5", Wanted::AllTables))
    {
        const Table merged = RowsOfRun(all.at(name), 7);
        for (const Column& column : table.columns)
        {
            EXPECT_TRUE(column.name == "run" ||
                        CellsOf({{column}}) == CellsOf({{merged.Get(column.name)}}))
                << name << "/" << column.name;
        }
    }
    EXPECT_EQ(Query("all", "SELECT delivery_ratio, energy_spent_j FROM runs WHERE run = 7"),
              Query("one", "SELECT delivery_ratio, energy_spent_j FROM runs"));
}

TEST_F(SweepVerb, MeansHaveTheirIntervalOverTheSeedsOfOneSetting)
{
    const Json outcome = Succeed("sweep grid.toml --out o");
    std::vector<double> values;
    for (const std::string& text : Query("o", "SELECT delivery_ratio FROM runs WHERE setting = 3"))
    {
        values.push_back(std::stod(text));
    }
    ASSERT_EQ(values.size(), 3);
    const double high = EstimateMean(values, {0, 1}).high.value_or(NAN);
    ASSERT_GT(high, std::accumulate(values.begin(), values.end(), 0.0) / 3);
    EXPECT_NEAR(outcome["settings"][3]["means"]["delivery_ratio"]["high"], high, 1e-9);
    EXPECT_NEAR(std::stod(Query("o",
                                "SELECT high FROM means WHERE setting = 3 AND model IS NULL"
                                " AND figure = 'delivery_ratio' AND runs = 3")
                              .at(0)),
                high,
                1e-9);
}

TEST_F(SweepVerb, DetectorsAreScoredInEachRunAndNothingDependsOnTheJobs)
{
    m_scratch.Write("ids.toml",
                    GRID +
                        "[ids]\nmodel = 'decision-tree'\nwarmup_rounds = 8\nview = 'reported'\n");
    for (const char* jobs : {"1", "3"})
    {
        Printed(std::string("sweep ids.toml --set rounds=12 --jobs ") + jobs + " --out " + jobs);
    }
    ExpectSameFiles("1", "3");
    EXPECT_EQ(ReadQuietly(m_scratch / "1/reported.h5").metadata.at("view"), "reported");
    EXPECT_EQ(Query("1",
                    "SELECT round(mean, 9), runs FROM means WHERE setting = 1 AND subset = 'all'"
                    " AND class = 'normal' AND figure = 'recall'"),
              Query("1",
                    "SELECT round(avg(recall), 9), 3 FROM run_class_scores"
                    " WHERE run IN (3, 4, 5) AND subset = 'all' AND class = 'normal'"));
}

TEST_F(SweepVerb, CasesVaryKeysTogetherAndPathsStartAtTheFile)
{
    m_scratch.Write("in/three.txt", "0 0\n5 5\n9 0\n");
    m_scratch.Write("in/cases.toml", R"(rounds = 2
seed = 5
field.nodes = 10
[sweep]
paired = false
protocol.round_s = [20, 40]
[[sweep.case]]
name = "it's; DROP TABLE runs"
field.positions = "three.txt"
[[sweep.case]]
attack = { type = "flooding", adverts = 7, nodes = [0], head_probability = 1 }
)");
    const Json outcome = Succeed("sweep in/cases.toml --out o");
    EXPECT_THAT(Query("o",
                      "SELECT seed, nodes, attackers, substr(`case`, 1, 21) FROM runs"
                      " JOIN settings USING (setting)"),
                ElementsAre("5|3|0|it's; DROP TABLE runs",
                            "6|10|1|attack.type=flooding ",
                            "7|3|0|it's; DROP TABLE runs",
                            "8|10|1|attack.type=flooding "));
    EXPECT_EQ(outcome["labels"]["flooding"], 4);
    EXPECT_FALSE(RoundTiming::Load(ReadQuietly(m_scratch / "o/records.h5")));
}

TEST_F(SweepVerb, SetReplacesTheSweptValuesHoweverTheFileSpellsTheKey)
{
    Printed("sweep grid.toml --out o --seed 9 --set sweep.seeds=1 "
            "--set 'sweep.attack.drop_probability=[1]' --set 'sweep.radio.loss_rate=[0.3]'");
    EXPECT_THAT(Query("o", "SELECT seed, s.* FROM runs JOIN settings s USING (setting)"),
                ElementsAre("9|0|1.0|0.3"));
}

TEST_F(SweepVerb, RunsOfOneSeedShareAFoldAndAModelRemembersThem)
{
    Printed("sweep grid.toml --out o");
    Printed("convert o/records.h5 o.csv");
    Printed("sweep grid.toml --out from-3 --seed 3");
    Printed("sweep grid.toml --out from-4 --seed 4");
    for (const std::string file : {"o/records.h5", "o.csv"})
    {
        const Table records = ReadQuietly(m_scratch / file);
        Notes notes;
        FoldOptions options;
        options.count = 3;
        const Folds folds = MakeFolds(records, options, 1, notes);
        std::set<std::pair<double, uint32_t>> seedsAndFolds;
        for (std::size_t row = 0; row < records.Rows(); ++row)
        {
            seedsAndFolds.emplace(records.Get("seed").values[row], folds.ofRow[row]);
        }
        EXPECT_EQ(folds.groups, 3);
        EXPECT_EQ(seedsAndFolds.size(), 3);

        Printed("train " + file + " --model decision-tree --out model.h5 --force");
        m_scratch.Write("load.toml", "rounds = 2\nfield.nodes = 20\nids.load = 'model.h5'\n");
        ExpectRefusal("run load.toml --seed 2", "from seed 2");
        ExpectRefusal("evaluate " + file + " --test from-3/records.h5", "from seed 3");
        Printed("evaluate " + file + " --model decision-tree --test from-4/records.h5");
    }
}

TEST_F(SweepVerb, FrameTracesAndOtherProtocolsMerge)
{
    m_scratch.Write("mixed.toml", R"(rounds = 2
field.nodes = 10
protocol.head_fraction = 0.3
trace.frames = true
[sweep]
protocol.name = ["leach", "leach-c", "direct"]
)");
    Printed("sweep mixed.toml --out o");
    const Table frames = ReadHdf5(m_scratch / "o/records.h5", Wanted::AllTables).at("frames");
    EXPECT_THAT(Query("o", "SELECT frames_sent FROM runs WHERE run = 2"),
                ElementsAre(std::to_string(RowsOfRun(frames, 2).Rows())));
    EXPECT_THAT(Query("o", "SELECT count(DISTINCT frames_sent) FROM runs"), ElementsAre("3"));
}

TEST_F(SweepVerb, TheShippedCampaignsRun)
{
    for (const std::string name : {"energy-heads", "detection-loss"})
    {
        Printed("sweep " + name + " --set sweep.seeds=1 --set rounds=1");
    }
    m_scratch.Write("ids.toml",
                    "rounds = 8\nprotocol.round_s = 5\nids.warmup_rounds = 4\n[sweep]\nseeds = "
                    "2\n[[attack]]\ntype = 'dos'");
    EXPECT_THAT(Printed("sweep ids.toml"),
                AllOf(HasSubstr("random-forest mcc"), HasSubstr("in the reported view")));
    const Json outcome = Succeed("sweep wsn-ds --set sweep.seeds=1 --set field.nodes=20");
    EXPECT_EQ(outcome["labels"].size(), 5);
}

TEST_F(SweepVerb, WithoutRecordsItsResultsAreTheSame)
{
    const std::string command = "sweep grid.toml --set ids.model=decision-tree --set "
                                "ids.warmup_rounds=8 --set rounds=12 ";
    Json kept = Succeed(command + "--out kept");
    Json bare = Succeed(command + "--set sweep.records=false --out bare");
    kept.erase("out");
    bare.erase("out");
    EXPECT_EQ(bare, kept);
    for (const std::string table : {"runs", "rounds", "nodes", "labels", "means", "run_scores"})
    {
        EXPECT_EQ(Query("bare", "SELECT * FROM " + table), Query("kept", "SELECT * FROM " + table));
    }
    for (const char* file : {"records.h5", "reported.h5"})
    {
        EXPECT_TRUE(std::filesystem::exists(m_scratch / "kept" / file));
        EXPECT_FALSE(std::filesystem::exists(m_scratch / "bare" / file));
    }
    EXPECT_TRUE(std::filesystem::exists(m_scratch / "bare/report.html"));

    EXPECT_THAT(Printed("sweep grid.toml --set sweep.records=false --force --out kept"),
                HasSubstr("records were not kept"));
    EXPECT_FALSE(std::filesystem::exists(m_scratch / "kept/records.h5"));
}

TEST_F(SweepVerb, ARunWithoutRecordsIsNotReusedWhereTheyAreKept)
{
    const auto fingerprint = [&](const std::string& setting) {
        Notes notes;
        return ReadCampaign(m_scratch / "grid.toml", {}, {setting}, notes).FingerprintOf(0);
    };
    EXPECT_NE(fingerprint("sweep.records=false"), fingerprint("sweep.records=true"));
}

TEST_F(SweepVerb, WithoutRecordsTheirLimitAppliesToEachRunAlone)
{
    const auto survey = [](const std::string& setting) {
        Notes notes;
        const std::vector<std::string> overrides{"sweep.seeds=20", "rounds=1000000", setting};
        SurveySettings(ReadCampaign(SourcePath("scenarios/lifetimes.toml"), {}, overrides, notes),
                       notes);
    };
    EXPECT_NO_THROW(survey("sweep.records=false"));
    EXPECT_THAT([&] { survey("sweep.records=true"); },
                testing::ThrowsMessage<Error>(HasSubstr("add --set sweep.records=false")));
    EXPECT_THAT(
        [&] { survey("energy.initial_j=1000"); },
        testing::ThrowsMessage<Error>(HasSubstr("protocol.name=direct, seed 1) may write")));
}

TEST_F(SweepVerb, LifetimesShowsEachProtocolsDeathsAndPackets)
{
    const std::string command = "sweep lifetimes --no-report --force --out o --set sweep.seeds=2 "
                                "--set field.nodes=20 --set energy.initial_j=0.03";
    const Json outcome = Succeed(command);
    const std::string text = std::regex_replace(Printed(command), std::regex(" +"), " ");
    ASSERT_EQ(outcome["settings"].size(), 10);
    EXPECT_THAT(text,
                AllOf(HasSubstr("first_death_round half_death_round last_death_round\n"),
                      HasSubstr("delivery_ratio packets_offered packets_to_sink")));
    for (int setting = 0; setting < 10; ++setting)
    {
        const Json& own = outcome["settings"][setting];
        const auto cell = [&](const char* figure, int decimals) {
            const double mean = std::stod(
                Ask("o",
                    fmt::format("SELECT avg({}) FROM runs WHERE setting = {}", figure, setting)));
            EXPECT_EQ(own["means"][figure]["mean"], mean);
            return fmt::format("{0:.{3}f} ({1:.{3}f} to {2:.{3}f})",
                               mean,
                               own["means"][figure]["low"].get<double>(),
                               own["means"][figure]["high"].get<double>(),
                               decimals);
        };
        EXPECT_THAT(text,
                    HasSubstr(fmt::format("{} {} {} {} {}\n",
                                          own["values"]["batteries"].get<std::string>(),
                                          own["values"]["protocol.name"].get<std::string>(),
                                          cell("first_death_round", 1),
                                          cell("half_death_round", 1),
                                          cell("last_death_round", 1))));
        EXPECT_THAT(text, HasSubstr(cell("packets_offered", 0) + " " + cell("packets_to_sink", 0)));
    }
    // Four of the twenty have double.
    EXPECT_THAT(Query("o",
                      "SELECT DISTINCT batteries, round(energy_spent_j + energy_left_j, 6)"
                      " FROM runs JOIN settings USING (setting) ORDER BY 2"),
                ElementsAre("equal|0.6", "a fifth double|0.72"));
    EXPECT_THAT(Printed("sweep grid.toml"), testing::Not(HasSubstr("death_round")));
}

TEST_F(SweepVerb, ADetectorTrainedOnTheRegeneratedDatasetFindsTheAttacksOfWsnDs)
{
    SKIP_WITHOUT_REAL_DATA("WSN-DS.csv.gz");
    const Json outcome = Succeed("sweep wsn-ds --out o");
    EXPECT_NEAR(outcome["records"], 374661, 0.05 * 374661);
    const Json scores = Succeed("evaluate o/records.h5 --test " +
                                ShellWord(RealData("WSN-DS.csv.gz")) + " --resample none");
    EXPECT_GE(scores["results"][0]["macro_f1"], 0.90);
}

TEST_F(SweepVerb, RunAndSweepEachSayWhenTheFileIsTheOthers)
{
    ExpectRefusal("run grid.toml", "wsn-ids sweep");
    ExpectRefusal("sweep clean", "wsn-ids run");
}

TEST_F(SweepVerb, AnyBadRunIsRefusedBeforeTheFirstStarts)
{
    m_scratch.Write("training.toml", "seed = 3\n");
    std::string list = "[1";
    for (int value = 2; value <= 30; ++value)
    {
        list += ", " + std::to_string(value);
    }
    list += "]\n";
    const std::string tooMany =
        "rounds = " + list + "field.nodes = " + list + "energy.initial_j = " + list;
    for (const auto& [sweep, message] : std::vector<std::pair<std::string, std::string>>{
             {"radio.loss_rate = [0,\n2]", "bad.toml:4: radio.loss_rate: 2 is not allowed"},
             {"radio.los_rate = [0]", "loss_rate"},
             {"radio.loss_rate = 0.1", "bad.toml:3: sweep.radio.loss_rate: give a list"},
             {"radio.loss_rate = []", "give a list"},
             {"radio.loss_rate = [0, 0.0]", "'0' stands twice"},
             {"seed = [1, 2]", "seeds = N"},
             {"seeds = 0", "sweep.seeds: 0 is not allowed"},
             {"paired = 'no'", "true or false"},
             {"seeds = 100000\nrounds = [1, 2]", "the limits are"},
             {tooMany, "27000 settings"},
             {"attack.share = [0.1]\n[[sweep.case]]\nattack.0.share = 0.2", "sets this key too"},
             {"attack.0.share = [0.1]\n[[sweep.case]]\nattack.dos.nodes = [1]",
              "sets this key too"},
             {"[[sweep.case]]\nname = 'a'\n[[sweep.case]]\nname = 'b'", "the same scenario"},
             {"[[sweep.run]]\nrounds = 1", "a column of that name"},
             {"trace.pcap = [true]", "cannot merge pcap"},
             {"protocol.setup_s = [1, 60]", "(In run 1 (protocol.setup_s=60, seed 1).)"},
             {"seeds = 3\n[ids]\ntrain_on = 'training.toml'", "both come from seed 3"}})
    {
        m_scratch.Write("bad.toml", "rounds = 2\n[sweep]\n" + sweep + "\n");
        EXPECT_THAT(Refusal("sweep bad.toml --out o"),
                    AllOf(HasSubstr("bad.toml"), HasSubstr(message)));
    }
    ExpectRefusal("sweep grid.toml --set radio.loss_rate=0.5", "--set sets this key too");
}

TEST_F(SweepVerb, TheFoldersNameMayLookLikeAUri)
{
    Printed("sweep grid.toml --set sweep.seeds=1 --no-report --out 'file:a?b=%41#c'");
    EXPECT_THAT(Query("file:a?b=%41#c", "SELECT count(*) FROM runs"), ElementsAre("4"));
}

TEST_F(SweepVerb, AnEarlierResultIsReplacedOnlyByForce)
{
    m_scratch.Write("o/mine.txt", "kept");
    Printed("sweep grid.toml --out o");
    ExpectRefusal("sweep grid.toml --out o", "--force");
    Printed("sweep grid.toml --out o --force --set sweep.seeds=1");
    EXPECT_THAT(Query("o", "SELECT count(*) FROM runs"), ElementsAre("4"));
    EXPECT_EQ(ReadFile(m_scratch / "o/mine.txt"), "kept");
}

} // namespace
} // namespace ns3::wsn::test
