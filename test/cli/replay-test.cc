// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/program-fixture.h"

#include "ns3/wsn-outlier-detector.h"

namespace ns3::wsn::test
{
namespace
{

using testing::HasSubstr;

constexpr const char* SMALL = R"(
rounds = 14
field.nodes = 30
protocol = {round_s = 20, reports = true}
attack = [{type = "grayhole", share = 0.2, head_probability = 0.3}, {type = "blackhole", head_probability = 0.3}]
)";

class InsideTheSimulation : public ProgramFixture, public testing::WithParamInterface<std::string>
{
  protected:
    void SetUp() override
    {
        m_scratch.Write("s.toml", SMALL);
        Printed("run s.toml --seed 7 --no-report --out recorded");
    }

    void ExpectVerdictsOfTrainAndPredict(const std::string& model, const std::string& select) const;
};

void
InsideTheSimulation::ExpectVerdictsOfTrainAndPredict(const std::string& model,
                                                     const std::string& select) const
{
    // A network's verdicts must agree however little it has learned.
    const std::vector<std::string> keys = ClassifierParamNames(model);
    const std::string brief = std::count(keys.begin(), keys.end(), "epochs") > 0
                                  ? "epochs=" + std::to_string(Repeats(1, 3))
                                  : "";
    // An outlier detector takes a warm-up without its labels, so it learns from the file on both
    // sides.
    const bool outliers = IsOutlierDetector(model);
    Printed(std::string("run s.toml --set rounds=8 --no-report --out warmup --seed ") +
            (outliers ? "5" : "3"));
    const Json run =
        Succeed("run s.toml --seed 3 --no-report --out inside --set " +
                ShellWord("ids={model='" + model + "', select='" + select + "', params={" + brief +
                          "}, " + (outliers ? "train_on='warmup/reported.h5'" : "warmup_rounds=8") +
                          ", test_on=['live', 'recorded/reported.h5']}"));
    ASSERT_EQ(run["ids"].size(), 1);
    EXPECT_EQ(run["ids"][0]["other_tests"].size(), 1);

    Printed("train warmup/reported.h5 --model " + model + " --context --select " + select +
            " --seed 3 --out model.h5" + (brief.empty() ? "" : " --param " + brief));
    Printed("predict model.h5 inside/reported.h5 --out live.sqlite");
    Printed("predict model.h5 recorded/reported.h5 --out replay.sqlite");

    SQLite::Database results((m_scratch / "inside/results.sqlite").string());
    const auto countEqual = [&](const std::string& name, const std::string& subset) {
        results.exec("ATTACH '" + (m_scratch / (name + ".sqlite")).string() + "' AS " + name);
        return results
            .execAndGet("SELECT count(*) FROM verdicts v JOIN " + name +
                        ".records p USING (round, node, predicted) WHERE subset LIKE '" + subset +
                        "' AND probability = max(p_normal, " +
                        (outliers            ? "p_attack"
                         : model == "hybrid" ? "p_grayhole, p_blackhole, p_unknown"
                                             : "p_grayhole, p_blackhole") +
                        ")")
            .getInt();
    };
    EXPECT_EQ(countEqual("live", "all"), (outliers ? 14 : 6) * 30);
    EXPECT_EQ(countEqual("replay", "replay of %"), 14 * 30);
}

TEST_P(InsideTheSimulation, VerdictsEqualThoseOfTrainAndPredict)
{
    if (const std::string reason = WhyUnavailable(GetParam()); !reason.empty())
    {
        GTEST_SKIP() << reason;
    }
    ExpectVerdictsOfTrainAndPredict(GetParam(), "none");
}

using SelectingInsideTheSimulation = InsideTheSimulation;

TEST_F(SelectingInsideTheSimulation, VerdictsEqualThoseOfTrainAndPredict)
{
    ExpectVerdictsOfTrainAndPredict("dcnn-sa", "shap");
}

INSTANTIATE_TEST_SUITE_P(EveryModel,
                         InsideTheSimulation,
                         testing::ValuesIn(ClassifierNames()),
                         [](const auto& test) {
                             std::string name = test.param;
                             std::replace(name.begin(), name.end(), '-', '_');
                             return name;
                         });

using Replay = InsideTheSimulation;

TEST_F(Replay, RefusesWhatTheDetectorLearnedFrom)
{
    Printed("convert recorded/records.h5 copy.csv");
    const auto refusal = [&](const std::string& seed, const std::string& ids) {
        return Refusal("run s.toml --seed " + seed + " --set " +
                       ShellWord("ids={context=false, " + ids + "}"));
    };
    EXPECT_THAT(refusal("7", "warmup_rounds=8, test_on='recorded/records.h5'"),
                HasSubstr("seed 7"));
    EXPECT_THAT(refusal("1", "train_on='recorded/records.h5', test_on='copy.csv'"),
                HasSubstr("seed 7"));
    EXPECT_THAT(refusal("1", "test_on='Live'"), HasSubstr("or write \"live\""));
}

TEST_F(Replay, TakesAnyLabelledTableAndSeveralModels)
{
    std::array<std::string, 2> files{"size,label\n", "size,label\n"};
    for (int row = 0; row < 500; ++row)
    {
        files[row % 2] += std::to_string(row) + (row < 250 ? ",normal\n" : ",dos\n");
    }
    m_scratch.Write("even.csv", files[0]);
    m_scratch.Write("odd.csv", files[1]);
    const std::string ids = "ids={model=['decision-tree', 'random-forest'], context=false, "
                            "train_on='even.csv', test_on='odd.csv'}";
    const Json run = Succeed("run s.toml --set rounds=1 --set " + ShellWord(ids));
    ASSERT_EQ(run["ids"].size(), 2);
    for (const auto& detector : run["ids"])
    {
        EXPECT_EQ(detector["classes"]["dos"]["support"], 125);
        EXPECT_GT(detector["accuracy"], 0.98);
    }
}

} // namespace
} // namespace ns3::wsn::test
