// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/export/c-export.h"
#include "test/harness/program-fixture.h"
#include "test/ids/toy-tables.h"

#include "ns3/wsn-table-io.h"

#include <fmt/format.h>

#include <set>

namespace ns3::wsn::test
{
namespace
{

using ::testing::HasSubstr;

class ExportVerb : public ProgramFixture
{
  protected:
    void SetUp() override
    {
        WriteTable(ToyRuns(5, 0.6), m_scratch / "toy.h5");
    }
};

TEST_F(ExportVerb, ASmallModelFitsAndItsSettingsRepeatIt)
{
    for (const std::string model : {"decision-tree", "random-forest", "xgboost", "mlp", "dcnn-sa"})
    {
        SCOPED_TRACE(model);
        const int bytes = IsMadeOfTrees(model) ? 6000 : 16000;
        const Json found = Succeed("train toy.h5 --out a.h5 --force --model " + model +
                                   " --max-bytes " + std::to_string(bytes));
        EXPECT_EQ(found["held_out"], "runs");
        EXPECT_LE(found["flash_bytes"], bytes);
        EXPECT_EQ(Succeed("export a.h5 --out a.c --force")["flash_bytes"], found["flash_bytes"]);

        std::string again = "train toy.h5 --resample none --out b.h5 --force --model " + model;
        for (const auto& param : found["params"].items())
        {
            again += " --param " + param.key() + "=" + param.value().get<std::string>();
        }
        Succeed(again);
        Succeed("export b.h5 --out b.c --force");
        EXPECT_EQ(ReadFile(m_scratch / "a.c"), ReadFile(m_scratch / "b.c"));
    }
}

TEST_F(ExportVerb, TheSearchScoresOnRowsThatItDidNotFit)
{
    // The labels are noise, which a deep tree learns by heart.
    WriteTable(ToyRuns(5, 0), m_scratch / "noise.h5");
    const Json found = Succeed("train noise.h5 --max-bytes 30000 --out a.h5");
    EXPECT_GT(found["candidates"].size(), 20);
    EXPECT_LT(found["candidates"][0]["validation_macro_f1"], 0.45);
    EXPECT_EQ(found["model"], found["candidates"][0]["model"]);
    for (const Json& candidate : found["candidates"])
    {
        EXPECT_LE(candidate["flash_bytes"], 30000);
        EXPECT_LE(candidate["validation_macro_f1"], found["candidates"][0]["validation_macro_f1"]);
    }
}

TEST_F(ExportVerb, TheSearchKeepsTheSettingsThatAreGiven)
{
    const Json found = Succeed("train toy.h5 --max-bytes 1000000 --model xgboost --param "
                               "max_depth=7 --param trees=3 --out a.h5");
    EXPECT_EQ(found["candidates"].size(), 1);
    EXPECT_EQ(found["params"], (Json{{"max_depth", "7"}, {"trees", "3"}}));
}

TEST_F(ExportVerb, ANetworkIsTriedAtTwoSizesWithAndWithoutATeacher)
{
    const Json found =
        Succeed("train toy.h5 --max-bytes 20000 --model dcnn --param epochs=2 --out a.h5");
    std::set<std::string> tried;
    for (const Json& candidate : found["candidates"])
    {
        const Json& params = candidate["params"];
        EXPECT_EQ(params["bits"], "8");
        EXPECT_EQ(params["epochs"], "2");
        tried.insert(params["width"].get<std::string>() + "/" + params["bins"].get<std::string>() +
                     params.value("teacher", ""));
    }
    EXPECT_THAT(tried, ::testing::ElementsAre("32/16", "32/16xgboost", "32/32", "32/32xgboost"));
}

TEST_F(ExportVerb, NamesAListedModelThatCannotFit)
{
    const Json found =
        Succeed("train toy.h5 --max-bytes 8000 --model dcnn,decision-tree --out a.h5");
    EXPECT_THAT(found["notes"].dump(), HasSubstr("No dcnn fits in 8000 bytes."));
}

TEST_F(ExportVerb, ThePapersFormIsOnlyMadeNarrower)
{
    const Json found = Succeed("train toy.h5 --max-bytes 50000 --model dcnn --param form=paper "
                               "--param epochs=1 --param teacher=none --out a.h5");
    EXPECT_THAT(found["params"].at("width"), ::testing::AnyOf("96", "64"));
    EXPECT_FALSE(found["params"].contains("bins"));
}

TEST_F(ExportVerb, ANetworksModelIn8BitsIsTheOneThatTrainWouldMake)
{
    const std::string train = "train toy.h5 --model dcnn-sa --param epochs=2 --out ";
    Succeed(train + "floats.h5");
    Succeed(train + "trained.h5 --param bits=8");
    Succeed("export floats.h5 --out exported.h5");
    std::map<std::string, std::string> verdicts;
    for (const std::string name : {"floats", "trained", "exported"})
    {
        const Json exported = Succeed(fmt::format("export {0}.h5 --out {0}.c", name));
        EXPECT_EQ(exported["notes"].size(), name == "floats" ? 1 : 0);
        EXPECT_EQ(ReadFile(m_scratch / (name + ".c")), ReadFile(m_scratch / "floats.c"));
        Succeed("predict " + name + ".h5 toy.h5 --force --out v.csv");
        verdicts[name] = ReadFile(m_scratch / "v.csv");
    }
    EXPECT_TRUE(verdicts["exported"] == verdicts["trained"]);
    EXPECT_FALSE(verdicts["exported"] == verdicts["floats"]);
}

TEST_F(ExportVerb, SaysThatContextFeaturesAreTheCallersJob)
{
    Succeed("run grayhole --set rounds=5 --out run");
    Succeed("train run/records.h5 --context --model decision-tree --out a.h5");
    const Json exported = Succeed("export a.h5 --out a.c");
    EXPECT_THAT(exported["notes"].dump(), HasSubstr("does not derive them"));
    EXPECT_THAT(ReadFile(m_scratch / "a.c"), HasSubstr("\"forwarded_share\""));
}

TEST_F(ExportVerb, RefusesAndWritesNothing)
{
    Succeed("train toy.h5 --model knn --out knn.h5");
    m_scratch.Write("taken.c", "");
    ExpectRefusal("export knn.h5 --out a.c", "knn.h5: the model is knn, which cannot be exported");
    ExpectRefusal("export toy.h5 --out a.c", "toy.h5 is not a model");
    ExpectRefusal("export knn.h5 --out a.py", "ends in .c");
    ExpectRefusal("export knn.h5 --out taken.c", "--force");
    ExpectRefusal("train toy.h5 --max-bytes 100 --out a.h5", "the smallest takes");
    ExpectRefusal("train toy.h5 --max-bytes 32KB --out a.h5", "whole number");
    ExpectRefusal("train toy.h5 --max-bytes 9000 --model gru --out a.h5", "cannot be exported");
    ExpectRefusal("train toy.h5 --max-bytes 9000 --model dcnn --out a.h5", "the smallest takes");
    ExpectRefusal("train toy.h5 --max-bytes 99000 --model mlp --param bits=32 --out a.h5",
                  "'bits'");
    Succeed("train toy.h5 --model decision-tree --out tree.h5");
    ExpectRefusal("export tree.h5 --out a.h5", "as it is");
}

} // namespace
} // namespace ns3::wsn::test
