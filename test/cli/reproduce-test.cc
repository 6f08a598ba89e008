// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/layouts/layout-wsn-ds.h"
#include "test/harness/program-fixture.h"
#include "test/ids/toy-tables.h"

#include "ns3/wsn-table-io.h"

#include <fmt/format.h>

#include <csignal>

namespace ns3::wsn::test
{
namespace
{

using Words = std::vector<std::string>;
using ::testing::Contains;
using ::testing::HasSubstr;

constexpr int ROWS = 600;

/// Six runs of five rounds in the layout of WSN-DS. The features are noise, but for `data_sent`,
/// which is `separation` higher for each step of class. Ids give the class away.
Words
ToyRows(int separation, uint32_t seed = 1)
{
    std::mt19937 random(seed);
    Words rows;
    for (int row = 0; row < ROWS; ++row)
    {
        const int node = row % 20;
        const int round = row / 20 % 5 + 1;
        const int step = node < 14 ? 0 : node < 18 ? 1 : 2;
        const int id = (100 + round) * 1000 + node;
        std::string line = fmt::format("{},{},{},{}", id, 50 * round, random() % 2, 101000 + node);
        for (int column = 4; column < 18; ++column)
        {
            line += fmt::format(",{}", random() % 10 + (column == 12 ? separation * step : 0));
        }
        rows.push_back(line + "," + Words{"Normal", "Blackhole", "Flooding"}[step]);
    }
    return rows;
}

class Reproduce : public ProgramFixture
{
  protected:
    void SetUp() override
    {
        Write("toy.csv", ToyRows(6));
    }

    void Write(const std::string& name, const Words& rows) const
    {
        m_scratch.Write(
            name,
            fmt::format("{}\n{}\n", fmt::join(WsnDsColumnNames(), ","), fmt::join(rows, "\n")));
    }
};

TEST_F(Reproduce, HonestCellsAreThoseOfEvaluate)
{
    const Json json =
        Succeed("reproduce mlstl toy.csv --model decision-tree --protocol honest --seed 4");
    ASSERT_EQ(json["comparison"].size(), 4);
    // The second time they are read back, so a score that the store drops would show.
    const Json again = Succeed("reproduce mlstl toy.csv --model decision-tree --protocol honest "
                               "--seed 4 --out " +
                               json["out"].get<std::string>());
    EXPECT_EQ(again["cells_reused"], 4);
    EXPECT_EQ(again["comparison"], json["comparison"]);
    for (const Json& entry : json["comparison"])
    {
        Json expected = WithoutTimes(
            Succeed(fmt::format("evaluate toy.csv --model decision-tree --seed 4 --task {} "
                                "--resample {}",
                                entry["task"].get<std::string>(),
                                entry["resample"].get<std::string>()))["results"][0]);
        expected.erase("model");
        const Json honest = WithoutTimes(entry["honest"]);
        for (const auto& item : expected.items())
        {
            EXPECT_EQ(honest.at(item.key()), item.value()) << item.key();
        }
        EXPECT_EQ(honest["leaky"], false);
        EXPECT_EQ(honest["held_out"], "runs");
        EXPECT_FALSE(entry.contains("reproduced"));
    }
}

TEST_F(Reproduce, OnlyThePapersProtocolReadsIdsAndTestsOnSyntheticRows)
{
    Write("noise.csv", ToyRows(0));
    const std::string command = "reproduce mlstl noise.csv --model decision-tree --task multiclass";
    const Json json = Succeed(command + " --out o");
    const Json& plain = json["comparison"][0];
    EXPECT_EQ(plain["reproduced"]["accuracy"], 1);
    EXPECT_LT(plain["honest"]["macro_f1"], 0.45);
    EXPECT_EQ(plain["published"]["accuracy"], 0.9949);
    EXPECT_EQ(plain["published"]["auc"], nullptr);

    const Json& resampled = json["comparison"][1]["reproduced"];
    EXPECT_EQ(resampled["leaky"], true);
    EXPECT_EQ(resampled["folds"].size(), 10);
    EXPECT_GT(resampled["rows"], 2 * ROWS);
    EXPECT_EQ(json["comparison"][1]["honest"]["rows"], ROWS);
    EXPECT_EQ(json["resampled_rows"]["multiclass"],
              Json({{"published", 1699786}, {"reproduced", resampled["rows"]}}));
    EXPECT_THAT(json["notes"].dump(), HasSubstr("not the whole of WSN-DS"));
    EXPECT_THAT(Shell(command + " --out o").out,
                testing::AllOf(HasSubstr("LEAKY"), HasSubstr("reproduced, leaky  100.00")));
}

TEST_F(Reproduce, ErrorsUseThePapersCodesAndTheFileHasTheSameFigures)
{
    // With the labels dealt at random, not even the ids help.
    Words rows = ToyRows(0);
    std::mt19937 random(2);
    for (std::string& row : rows)
    {
        row = row.substr(0, row.rfind(',')) + (random() % 2 == 0 ? ",Normal" : ",Flooding");
    }
    Write("two.csv", rows);
    const Json json = Succeed("reproduce mlstl two.csv --model decision-tree --resample none "
                              "--protocol paper --folds 3 --out o");
    const Json& binary = json["comparison"][0]["reproduced"];
    const Json& classes = json["comparison"][1]["reproduced"];
    const double wrong = 1 - classes["accuracy"].get<double>();
    EXPECT_NEAR(wrong, 0.5, 0.1);
    EXPECT_NEAR(classes["mae"], 4 * wrong, 1e-12);
    EXPECT_NEAR(classes["mse"], 16 * wrong, 1e-12);
    EXPECT_NEAR(classes["alphabetical_rmse"], std::sqrt(wrong), 1e-12);
    EXPECT_NEAR(binary["mae"], wrong, 1e-12);
    EXPECT_EQ(binary["attack_recall"], binary["classes"]["attack"]["recall"]);
    EXPECT_EQ(binary["folds"][2]["rows"], ROWS / 3);

    EXPECT_NEAR(std::stod(Ask("o",
                              "SELECT c.attack_f1 FROM comparison c JOIN scores s ON s.model = "
                              "cell AND subset = 'all' AND s.rmse = c.rmse WHERE task = 'binary' "
                              "AND leaky")),
                binary["attack_f1"],
                1e-12);
}

TEST_F(Reproduce, ResumesAfterAKillWithTheSameTable)
{
    const std::string command =
        "reproduce mlstl toy.csv --model decision-tree,random-forest --folds 3 --threads 1";
    const Json whole = Succeed(command + " --out whole");
    for (const auto& [out, signal] :
         std::map<std::string, int>{{"", SIGKILL}, {" --out o", SIGKILL}, {" --out p", SIGTERM}})
    {
        SCOPED_TRACE(out);
        // Once the second batch shows in the file, the first is safe and six are still to come.
        const std::string folder = out.empty() ? "wsn-ids-out" : out.substr(out.size() - 1);
        const std::string kill =
            fmt::format("& while kill -0 $! && ! grep -qs honest/binary/smote {}/*.sqlite; do "
                        "sleep 0.01; done; kill -{} $!; wait $!",
                        folder,
                        signal);
        ASSERT_EQ(Shell(command + out, "", kill).status, 128 + signal);
        EXPECT_FALSE(std::filesystem::exists(m_scratch / folder / "results.sqlite"));

        const Json resumed = Succeed(command + out);
        EXPECT_THAT(resumed["cells_reused"], testing::AllOf(testing::Ge(2), testing::Lt(16)));
        EXPECT_EQ(WithoutTimes(resumed["comparison"]), WithoutTimes(whole["comparison"]));
        EXPECT_EQ(resumed["notes"], whole["notes"]);
    }
    EXPECT_THAT(m_scratch.List(), testing::Not(Contains(HasSubstr("unfinished"))));
    EXPECT_THAT(m_scratch.List(), Contains("wsn-ids-out/mlstl-1/cells.sqlite"));
}

TEST_F(Reproduce, AddsToItsOwnResultsAndMixesOrReplacesNoOthers)
{
    const std::string narrow = " --task binary --resample none --protocol paper --out o --model ";
    const std::string command = "reproduce mlstl toy.csv" + narrow;
    const Json first = Succeed(command + "random-forest");
    const Json both = Succeed(command + "decision-tree");
    ASSERT_EQ(both["comparison"].size(), 2);
    EXPECT_EQ(both["comparison"][1], first["comparison"][0]);
    EXPECT_THAT(Ask("o", "SELECT value FROM info WHERE key = 'command'"),
                testing::AllOf(HasSubstr("--protocol paper --model decision-tree\nwsn-ids "),
                               testing::EndsWith("--protocol paper --model random-forest")));

    Write("other.csv", ToyRows(6, 2));
    for (const std::string& other : {command + "decision-tree --seed 2",
                                     command + "decision-tree --folds 3",
                                     "reproduce mlstl other.csv" + narrow + "decision-tree"})
    {
        ExpectRefusal(other, "--force");
        const Json forced = Succeed(other + " --force");
        EXPECT_EQ(forced["cells_reused"], 0);
        EXPECT_EQ(forced["comparison"].size(), 1);
    }
    EXPECT_EQ(Succeed(command + "decision-tree --force")["comparison"], both["comparison"]);

    Ask("o", "INSERT INTO info VALUES ('mine', 'a remark') RETURNING key");
    ExpectRefusal(command + "decision-tree", "has been changed");
}

TEST_F(Reproduce, MarksAModelThatCannotRun)
{
    // A copy of the library, away from its build, finds no trainer beside it.
    std::filesystem::copy_file(BuildPath("libwsn-ids.so"), m_scratch / "libwsn-ids.so");
    const ProgramResult result =
        Shell("reproduce mlstl toy.csv --model lightgbm --task binary --out o --json",
              "PATH=/nowhere LD_LIBRARY_PATH=.");
    ASSERT_EQ(result.status, 0) << result.err;
    const Json cell = Json::parse(result.out)["comparison"][0]["honest"];
    EXPECT_EQ(cell["status"], "not run");
    EXPECT_EQ(cell["accuracy"], nullptr);
    EXPECT_THAT(cell["why_not_run"], HasSubstr("wsn-ids-lightgbm"));
    EXPECT_EQ(
        Ask("o", "SELECT count(*) FROM comparison WHERE status = 'not run' AND accuracy IS NULL"),
        "4");
}

TEST_F(Reproduce, SaysHowAShuffledCopyWasSplit)
{
    Words rows = ToyRows(6);
    std::shuffle(rows.begin(), rows.end(), std::mt19937(1));
    Write("shuffled.csv", rows);
    const ProgramResult result = Shell("reproduce mlstl shuffled.csv --model decision-tree");
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.out, HasSubstr("5 folds of 600 groups (identical rows)"));
    EXPECT_THAT(result.err, HasSubstr("runs cannot be recovered"));
}

TEST_F(Reproduce, RefusesBadInputAndWritesNothing)
{
    WriteTable(ToyRuns(5, 1), m_scratch / "plain.h5");
    Write("calm.csv", {ToyRows(6)[0], ToyRows(6)[1]});
    Succeed("resample toy.csv balanced.h5");
    ExpectRefusal("reproduce mlstl plain.h5 --out o", "not laid out like WSN-DS");
    ExpectRefusal("reproduce mlstl calm.csv", "against attacks");
    ExpectRefusal("reproduce mlstl balanced.h5 --protocol paper", "has been resampled");
    ExpectRefusal("reproduce mltsl toy.csv", "unknown paper");
    ExpectRefusal("reproduce mlstl toy.csv --model svm", "unknown MLSTL-WSN model");
    ExpectRefusal("reproduce mlstl toy.csv --resample smote", "no table");
    ExpectRefusal("reproduce mlstl toy.csv --protocol leaky", "unknown protocol");
    const std::string tree = "reproduce mlstl toy.csv --model decision-tree";
    ExpectRefusal(tree + " --folds 1000", "cannot deal");
    ExpectRefusal(tree + " --folds 1000 --protocol paper", "cannot deal");
    ExpectRefusal(tree + " --out toy.csv", "cannot write");
}

} // namespace
} // namespace ns3::wsn::test
