// SPDX-License-Identifier: GPL-2.0-or-later

// The verbs on files that are not the project's own.

#include "test/datasets/tables.h"
#include "test/harness/program-fixture.h"

#include <random>

namespace ns3::wsn::test
{
namespace
{

using testing::HasSubstr;

class OtherFiles : public ProgramFixture
{
  protected:
    /// 60 rows in which `rate` and `proto` both tell something of the class.
    void WriteFlows(const std::string& name, const std::string& header, const Texts& classes)
    {
        std::string text = header + "\n";
        const bool capitals = header.find("PROTO") != std::string::npos;
        for (std::size_t row = 0; row < 60; ++row)
        {
            const std::size_t label = row % classes.size();
            text += std::to_string(10 * label + m_random() % 1000 / 1000.0) + "," +
                    (m_random() % 2 == 0 ? (capitals ? "TCP," : "tcp,") : "udp,") + classes[label] +
                    "\n";
        }
        m_scratch.Write(name, text);
    }

    static std::string NotesOf(const Json& result)
    {
        return result["notes"].dump();
    }

    std::mt19937 m_random{1};
};

TEST_F(OtherFiles, EveryVerbTakesSeveralAtOnce)
{
    WriteFlows("a.csv", "rate,proto,label", {"normal", "dos"});
    WriteFlows("b.csv", "RATE,PROTO,class", {"Normal", "DOS"});
    WriteFlows("c.csv", "rate,proto,label", {"normal", "dos"});
    for (const char* arguments : {"inspect a.csv b.csv",
                                  "convert a.csv b.csv both.h5",
                                  "evaluate a.csv b.csv --no-report --out e",
                                  "train a.csv b.csv --out m.h5",
                                  "predict m.h5 b.csv c.csv --out v.csv",
                                  "explain m.h5 b.csv c.csv --no-report"})
    {
        EXPECT_EQ(Succeed(arguments)["rows"], 120) << arguments;
    }
    EXPECT_EQ(Ask("e", "SELECT value FROM info WHERE key = 'command'"),
              "wsn-ids evaluate a.csv b.csv");
    EXPECT_EQ(Succeed("resample a.csv b.csv r.csv")["rows_read"], 120);
    EXPECT_EQ(Succeed("evaluate --test b.csv --test c.csv a.csv --no-report")["results"][0]["rows"],
              120);
    ExpectRefusal("convert a.csv", "OUT is required");
    ExpectRefusal("convert a.csv b.csv c.csv", "c.csv exists already");
    ExpectRefusal("train a.csv b.csv --out b.csv --force", "the input itself");
}

TEST_F(OtherFiles, ATestFileMaySpellItsColumnsAndClassesOtherwise)
{
    WriteFlows("a.csv", "rate,proto,label", {"normal", "DoS", "Worm"});
    WriteFlows("b.csv", "Rate,PROTO,Class", {"BENIGN", "dos", "WORM"});
    const Json evaluation = Succeed("evaluate a.csv --test b.csv --no-report");
    EXPECT_EQ(evaluation["features"].size(), 2);
    EXPECT_EQ(evaluation["results"][0]["macro_f1"], 1);
    Succeed("train a.csv --out m.h5");
    EXPECT_EQ(Succeed("predict m.h5 b.csv --out v.csv")["scores"]["macro_f1"], 1);
}

TEST_F(OtherFiles, CodesAreNeverScoredAgainstNames)
{
    WriteFlows("names.csv", "rate,proto,label", {"normal", "dos"});
    WriteFlows("codes.csv", "rate,proto,label", {"0", "1"});
    ExpectRefusal("evaluate names.csv --test codes.csv", "which is which");
    ExpectRefusal("evaluate names.csv --test codes.csv --task binary", "which is which");
    ExpectRefusal("evaluate codes.csv --test names.csv", "which is which");
    m_scratch.Write("s.toml",
                    "ids = {train_on = 'names.csv', test_on = 'codes.csv', context = false}");
    ExpectRefusal("run s.toml", "which is which");
    Succeed("train names.csv --task binary --out m.h5");
    const Json verdicts = Succeed("predict m.h5 codes.csv --out v.csv");
    EXPECT_TRUE(verdicts["scores"].is_null());
    EXPECT_THAT(NotesOf(verdicts), HasSubstr("which is which"));
    EXPECT_THAT(ReadQuietly(m_scratch / "v.csv").Get(LABEL_COLUMN).categories,
                testing::ElementsAre("0", "1"));
}

TEST_F(OtherFiles, TheLabelsOfATestFileChooseNoFeatures)
{
    WriteFlows("a.csv", "rate,proto,label", {"normal", "dos"});
    m_scratch.Write("b.csv", "rate,proto,label\n" + Repeat("0.5,tcp,normal\n10.5,udp,dos\n", 20));
    EXPECT_EQ(Succeed("evaluate a.csv --test b.csv --no-report")["features"].size(), 2);
}

TEST_F(OtherFiles, ADetectorOfTheNetworkNeedsItsClassNames)
{
    WriteFlows("codes.csv", "rank,proto,label", {"normal", "1"});
    WriteFlows("flags.csv", "rank,proto,label", {"False", "True"});
    ExpectRefusal("run clean --set ids.train_on=codes.csv", "has class codes");
    ExpectRefusal("run clean --set ids.train_on=flags.csv", "has no class 'normal'");
    Succeed("train flags.csv --out m.h5");
    ExpectRefusal("run clean --set ids.load=m.h5", "has no class 'normal'");
}

TEST_F(OtherFiles, AClassThatTrainingLacksIsReportedAndMissed)
{
    WriteFlows("a.csv", "rate,proto,label", {"normal", "dos"});
    WriteFlows("b.csv", "rate,proto,label", {"normal", "dos", "worm"});
    const Json evaluation = Succeed("evaluate a.csv --test b.csv --no-report");
    EXPECT_THAT(NotesOf(evaluation), HasSubstr("'worm' has no training rows"));
    EXPECT_EQ(evaluation["results"][0]["classes"]["worm"]["recall"], 0);
    EXPECT_DOUBLE_EQ(evaluation["results"][0]["accuracy"], 2.0 / 3);
}

TEST_F(OtherFiles, AShuffledWsnDsSaysThatItHasNoRuns)
{
    Succeed("run blackhole --set rounds=20 --no-report --out r");
    Succeed("convert r/records.h5 ds.csv --layout wsn-ds");
    m_scratch.Run({"-c", "(head -1 ds.csv; sed 1d ds.csv | shuf --random-source=ds.csv) > s.csv"},
                  "sh");
    const Json evaluation = Succeed("evaluate s.csv --model decision-tree --no-report");
    EXPECT_EQ(evaluation["held_out"], "identical rows");
    EXPECT_THAT(NotesOf(evaluation), HasSubstr("shuffled"));
}

TEST_F(OtherFiles, ViewsAreMixedOnlyWhenAskedFor)
{
    Succeed("run blackhole --seed 1 --set rounds=10 --no-report --out a");
    Succeed("run blackhole --seed 2 --set rounds=10 --set ids.warmup_rounds=5 --no-report --out b");
    const std::string evaluate = "evaluate a/records.h5 --test b/reported.h5 --no-report";
    ExpectRefusal(evaluate, "--mix-views");
    EXPECT_EQ(Succeed(evaluate + " --mix-views")["view"], "mixed");
    Succeed("train a/records.h5 --out m.h5");
    ExpectRefusal("predict m.h5 b/reported.h5 --out v.csv", "--mix-views");
    EXPECT_EQ(Succeed("predict m.h5 b/reported.h5 --out v.csv --mix-views")["view"], "mixed");
}

TEST_F(OtherFiles, BrokenInputIsRefusedByEveryVerbAndLeavesNothing)
{
    WriteFlows("good.csv", "rate,proto,label", {"normal", "dos"});
    const std::string good = ReadFile(m_scratch / "good.csv");
    Succeed("train good.csv --out m.h5");
    for (const std::string name : {"cut.csv.gz", "cut.h5"})
    {
        Succeed("convert good.csv " + name);
        std::filesystem::resize_file(m_scratch / name, file_size(m_scratch / name) - 20);
    }
    m_scratch.Write("ragged.csv", good + "1,tcp\n");
    m_scratch.Write("text.csv", good + "high,tcp,dos\n");
    m_scratch.Write("infinite.csv", good + "1e999,tcp,dos\n");
    m_scratch.Write("empty.csv", "");
    m_scratch.Write("book.xls", "\xD0\xCF\x11\xE0");
    for (const auto& [file, cause] :
         {std::pair<std::string, std::string>{"ragged.csv", "line 62, column 3"},
          {"text.csv", "line 62, column 'rate': 'high' is not a number"},
          {"infinite.csv", "line 62, column 'rate': '1e999' is out of range"},
          {"empty.csv", "is empty"},
          {"book.xls", "workbook"},
          {"cut.csv.gz", "truncated"},
          {"cut.h5", "truncated"}})
    {
        for (const char* verb : {"inspect",
                                 "evaluate",
                                 "train --out n.h5",
                                 "predict --out v.csv m.h5",
                                 "explain m.h5"})
        {
            ExpectRefusal(verb + (" " + file), cause);
        }
        ExpectRefusal("convert good.csv " + file + " c.h5", cause);
    }
    WriteFlows("unlabelled.csv", "rate,proto,way", {"up", "down"});
    WriteFlows("alike.csv", "rate,proto,label", {"normal"});
    WriteFlows("other.csv", "speed,proto,label", {"normal", "dos"});
    for (const std::string verb : {"evaluate ", "train --out n.h5 "})
    {
        ExpectRefusal(verb + "unlabelled.csv", "--label");
        ExpectRefusal(verb + "alike.csv", "only one class");
    }
    ExpectRefusal("predict m.h5 other.csv --out v.csv", "features that the model needs: rate");
    ExpectRefusal("explain good.csv m.h5", "order of the arguments");
}

} // namespace
} // namespace ns3::wsn::test
