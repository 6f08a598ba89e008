// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/audit/audit.h"
#include "ids/evaluate/folds.h"
#include "test/datasets/tables.h"
#include "test/harness/program-fixture.h"

#include <set>

namespace ns3::wsn::test
{
namespace
{

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class SplitVerb : public ProgramFixture
{
  protected:
    /// Two settings on each of ten seeds.
    void SetUp() override
    {
        m_scratch.Write("c.toml",
                        "rounds = 6\nfield.nodes = 20\nattack = [{ type = 'blackhole', "
                        "head_probability = 0.5 }]\n"
                        "[sweep]\nseeds = 10\nprotocol.round_s = [20, 50]");
        Printed("sweep c.toml --out c --no-report");
    }

    Table Read(const std::string& name) const
    {
        return ReadQuietly(m_scratch / name);
    }

    std::set<double> Values(const std::string& name, const char* column) const
    {
        const std::vector<double> values = Read(name).Get(column).values;
        return {values.begin(), values.end()};
    }
};

TEST_F(SplitVerb, EveryRowIsInOnePartAndASeedInOnlyOne)
{
    const Json outcome = Succeed("split c/records.h5 --out p --shares 60,20,20");
    std::set<double> seeds;
    std::set<double> rows;
    for (const auto& [name, count] :
         {std::pair{"train.h5", 6}, {"validation.h5", 2}, {"test.h5", 2}})
    {
        const std::string path = std::string("p/") + name;
        EXPECT_EQ(Values(path, "seed").size(), count);
        EXPECT_EQ(outcome["files"][name]["rows"], count * 240);
        seeds.merge(Values(path, "seed"));
        rows.merge(Values(path, "row_id"));
    }
    EXPECT_EQ(seeds.size(), 10);
    EXPECT_EQ(rows.size(), 2400);
    EXPECT_EQ(Script("cd p && sha256sum -c SHA256SUMS").status, 0);
    Printed("evaluate p/train.h5 --test p/test.h5 --context --no-report");
}

TEST_F(SplitVerb, EveryFormatHasTheSameValuesAndRoles)
{
    const Json stored = Succeed("split c/records.h5 --out h5 --context");
    for (const std::string format : {"csv", "csv.gz", "sqlite"})
    {
        Printed("split c/records.h5 --out p --force --context --format " + format);
        const Table part = Read("p/test." + format);
        EXPECT_EQ(stored["files"]["test.h5"]["checksum"], ChecksumOfValues(part)) << format;
        for (const Column& column : Read("h5/test.h5").columns)
        {
            EXPECT_EQ(part.Get(column.name).role, column.role) << column.name;
        }
    }
    EXPECT_FALSE(std::filesystem::exists(m_scratch / "p/test.csv"));
    Printed("sweep grayhole --set rounds=2 --set sweep.seeds=3 --out b --no-report");
    Printed("split b/records.h5 --out timed --format csv");
    Printed("train timed/train.csv --signs only --out m.h5");
    Table changed = Read("h5/test.h5");
    changed.Get("data_sent").values.back() += 1;
    EXPECT_NE(stored["files"]["test.h5"]["checksum"], ChecksumOfValues(changed));
}

TEST_F(SplitVerb, FoldsAreThoseOfEvaluate)
{
    Printed("split c/records.h5 --out p --folds 3 --seed 4");
    Notes notes;
    const Folds folds = MakeFolds(Read("c/records.h5"), {SplitBy::Groups, 3}, 4, notes);
    for (const double row : Values("p/fold-2-test.h5", "row_id"))
    {
        ASSERT_EQ(folds.ofRow.at(static_cast<std::size_t>(row) - 1), 1);
    }
    EXPECT_EQ(Read("p/fold-2-test.h5").Rows() + Read("p/fold-2-train.h5").Rows(), 2400);
}

TEST_F(SplitVerb, BalancingLeavesOutTrainingRowsAloneAndContextMustComeFirst)
{
    const Json plain = Succeed("split c/records.h5 --out plain")["files"];
    const Json thinned = Succeed("split c/records.h5 --out thin --balance")["files"];
    EXPECT_EQ(thinned["train.h5"]["labels"]["normal"], plain["train.h5"]["labels"]["blackhole"]);
    EXPECT_EQ(thinned["train.h5"]["labels"]["blackhole"], plain["train.h5"]["labels"]["blackhole"]);
    EXPECT_EQ(thinned["test.h5"], plain["test.h5"]);
    ExpectRefusal("train thin/train.h5 --context --out m.h5", "give --context to 'split'");

    Printed("split c/records.h5 --out both --balance --context");
    Printed("convert c/records.h5 all.h5 --context");
    const Table part = Read("both/train.h5");
    const Table all = Read("all.h5");
    for (std::size_t row = 0; row < part.Rows(); ++row)
    {
        const auto source = static_cast<std::size_t>(part.Get("row_id").values[row]) - 1;
        ASSERT_EQ(part.Get("past_head_share").values[row],
                  all.Get("past_head_share").values[source]);
    }
    Printed("train both/train.h5 --context --out m.h5");
    EXPECT_FALSE(Succeed("predict m.h5 plain/test.h5 --out v.csv")["scores"].is_null());
}

TEST_F(SplitVerb, TheSheetsCommandsMakeTheSameFilesAgain)
{
    const Json first = Succeed("split c/records.h5 --out p --balance --seed 3 --format csv");
    EXPECT_THAT(ReadFile(m_scratch / "p/datasheet.md"),
                AllOf(HasSubstr("    wsn-ids sweep c.toml --out c\n"),
                      HasSubstr("| energy_spent_j | feature | real |"),
                      HasSubstr("| J |"),
                      HasSubstr("seeds = 10"),
                      HasSubstr(first["files"]["test.csv"]["sha256"])));
    const auto again = [&](const char* key) { return first[key].get<std::string>().substr(8); };
    Printed(again("source_command") + " --out c --force");
    EXPECT_EQ(Succeed(again("command") + " --out q")["files"], first["files"]);
}

TEST_F(SplitVerb, TheSheetNamesShortcutsAndKeepsUsersTextAsText)
{
    std::string text = "<b>size|x,noise,class\n";
    for (int row = 0; row < 90; ++row)
    {
        const int kind = row % 3;
        text += std::to_string(kind == 1 ? 100 + row % 7 : row * 5 % 11) + "," +
                std::to_string(row * 7 % 13) +
                std::array{",normal\n", ",[loud](x)\n", ",quiet\n"}[kind];
    }
    m_scratch.Write("a.csv", text);
    const Json outcome = Succeed("split a.csv --out p");
    EXPECT_EQ(outcome["given_away"], Json::array({"[loud](x)"}));
    EXPECT_EQ(outcome["single_column"]["by_class"]["[loud](x)"]["condition"], "<b>size|x >= 100");
    EXPECT_THAT(ReadFile(m_scratch / "p/datasheet.md"),
                AllOf(HasSubstr(R"(\[loud\](x) (by \<b\>size\|x))"),
                      Not(HasSubstr("<b>")),
                      HasSubstr("Credit whoever")));
}

TEST_F(SplitVerb, ARareClassGoesToTrainingFirstAndRepeatsStayKnown)
{
    std::string text = "x,class\n0.5,rare\n1.5,rare\n";
    for (int row = 0; row < 100; ++row)
    {
        text += std::to_string(row * 37 % 101) + ",normal\n";
    }
    m_scratch.Write("a.csv", text);
    const Json outcome = Succeed("split a.csv --out p");
    EXPECT_EQ(outcome["files"]["train.h5"]["labels"], Json({{"normal", 70}, {"rare", 2}}));
    EXPECT_THAT(outcome["notes"].dump(), HasSubstr("test has no rows of 'rare'"));

    m_scratch.Write("twice.csv", text + text.substr(text.find('\n') + 1));
    Printed("split c/records.h5 --out less --format csv --drop rank");
    EXPECT_EQ(Read("less/train.csv").Find("rank"), nullptr);
    Printed("split twice.csv --out q");
    EXPECT_EQ(Succeed("inspect q/train.h5")["duplicates"], 72);
}

TEST_F(SplitVerb, ContextIsNotDerivedFromRoundsThatAUserThinned)
{
    Printed("convert c/records.h5 plain.csv");
    Printed("convert c/records.h5 more.csv --context");
    Script("for f in plain more; do awk 'NR % 3 == 1' $f.csv >thin-$f.csv; done");
    ExpectRefusal("convert thin-plain.csv out.csv --context", "has been thinned");
    EXPECT_EQ(Shell("convert thin-more.csv out.h5 --context").err, "");
    EXPECT_EQ(ChecksumOfValues(Read("out.h5")), ChecksumOfValues(Read("thin-more.csv")));
}

TEST_F(SplitVerb, TheRepeatedRunsOfWsnDsStayTogether)
{
    SKIP_WITHOUT_REAL_DATA("WSN-DS.csv.gz");
    const Json outcome = Succeed("split --out p " + ShellWord(RealData("WSN-DS.csv.gz")));
    EXPECT_EQ(outcome["groups"], 136);
    EXPECT_EQ(outcome["duplicates"], 8873);
    EXPECT_THAT(outcome["cite"][0], HasSubstr("Almomani"));
}

TEST_F(SplitVerb, WhatWouldLeakOrLoseFilesIsRefused)
{
    Printed("resample c/records.h5 smote.h5");
    ExpectRefusal("split smote.h5 --out p", "has been resampled");
    ExpectRefusal("split c/records.h5 --out c --force", "is an input");
    ExpectRefusal("split c/records.h5 --out p --shares 0,20", "70,15,15");
    ExpectRefusal("split c/records.h5 --out p --format parquet", "Python");
    Printed("split c/records.h5 --out p --shares 80,20");
    EXPECT_FALSE(std::filesystem::exists(m_scratch / "p/validation.h5"));
    ExpectRefusal("split c/records.h5 --out p --folds 2", "exists already");

    m_scratch.Write("t.toml",
                    "extends = 'c.toml'\n[sweep]\nseeds = 1\n"
                    "track = [{ name = 'train' }, { name = 'lossy', radio.loss_rate = 0.1 }]");
    Printed("sweep t.toml --out t --no-report");
    ExpectRefusal("split t/records.h5 --out q", "paired = false");
}

} // namespace
} // namespace ns3::wsn::test
