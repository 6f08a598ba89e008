// SPDX-License-Identifier: GPL-2.0-or-later

// Files of every format version open whole. test/stored/README.md says how they were made.

#include "results/stored-results.h"
#include "test/datasets/tables.h"
#include "test/harness/program-fixture.h"

#include "ns3/wsn-outlier-detector.h"

#include <hdf5.h>

namespace ns3::wsn::test
{
namespace
{

namespace fs = std::filesystem;

using testing::HasSubstr;

class StoredFiles : public ProgramFixture
{
  protected:
    void SetUp() override
    {
        fs::copy(SourcePath("test/stored/v1"), m_scratch / "", fs::copy_options::recursive);
    }

    void SetVersion(const std::string& name, int64_t version) const
    {
        const hid_t file = H5Fopen((m_scratch / name).c_str(), H5F_ACC_RDWR, H5P_DEFAULT);
        const hid_t attribute = H5Aopen(file, "format_version", H5P_DEFAULT);
        ASSERT_GE(H5Awrite(attribute, H5T_NATIVE_INT64, &version), 0);
        H5Aclose(attribute);
        H5Fclose(file);
    }
};

TEST_F(StoredFiles, RecordsKeepEveryCellTableAndSetting)
{
    const Table records = ReadQuietly(m_scratch / "records.h5");
    EXPECT_EQ(CellsOf(records), CellsOf(ReadQuietly(m_scratch / "records.csv")));
    EXPECT_EQ(ContentOf(records), ContentOf(ReadQuietly(m_scratch / "records.sqlite")));
    EXPECT_EQ(records.metadata.at("seed"), "1");
    EXPECT_EQ(records.Get("energy_spent_j").unit, "J");
    EXPECT_TRUE(RoundTiming::Load(records));

    for (const std::string name : {"records.h5", "records.sqlite"})
    {
        Succeed("convert --force " + name + " again.sqlite");
        SQLite::Database database((m_scratch / "again.sqlite").string());
        database.exec("ATTACH '" + (m_scratch / "records.sqlite").string() + "' AS old");
        for (const char* table : {"nodes", "rounds", "stations", "columns", "categories"})
        {
            const std::string kept =
                std::string("SELECT count(*) FROM (SELECT * FROM old.") + table;
            EXPECT_GT(database.execAndGet(kept + ")").getInt(), 0);
            EXPECT_EQ(
                database.execAndGet(kept + " EXCEPT SELECT * FROM main." + table + ")").getInt(),
                0);
        }
    }
}

TEST_F(StoredFiles, ModelsOfEveryKindGiveTheirVerdicts)
{
    std::vector<std::string> names = ClassifierNames();
    names.emplace_back("embedded");
    for (const std::string& name : names)
    {
        SCOPED_TRACE(name);
        Succeed("predict models/" + name + ".h5 records.h5 --force --out now.csv");
        const Table now = ReadQuietly(m_scratch / "now.csv");
        const Table then = ReadQuietly(m_scratch / ("models/" + name + ".csv"));
        ASSERT_EQ(now.ColumnNames(), then.ColumnNames());
        for (const char* column : name != "embedded" && IsOutlierDetector(name)
                                      ? std::vector{"p_normal", "p_attack"}
                                      : std::vector{"p_normal", "p_blackhole", "p_dos"})
        {
            // A network's sums depend on the processor's vector width.
            EXPECT_THAT(now.Get(column).values,
                        testing::Pointwise(testing::DoubleNear(1e-4), then.Get(column).values));
        }
    }
}

TEST_F(StoredFiles, NetworksGoInto8BitsAtTheirOwnSizes)
{
    for (const std::string name : {"mlp", "dcnn", "dcnn-sa"})
    {
        SCOPED_TRACE(name);
        Succeed("export models/" + name + ".h5 --force --out sensor.h5");
        Succeed("predict sensor.h5 records.h5 --force --out now.csv");
        EXPECT_THAT(
            ReadQuietly(m_scratch / "now.csv").Get("p_normal").values,
            testing::Pointwise(
                testing::DoubleNear(0.02),
                ReadQuietly(m_scratch / ("models/" + name + ".csv")).Get("p_normal").values));
    }
}

TEST_F(StoredFiles, AModelStillKnowsItsTrainingRows)
{
    for (const auto& [rows, cause] :
         {std::pair{"records.h5", "both come from seed 1"}, {"records.csv", "has the same rows"}})
    {
        const Json verdicts =
            Succeed(std::string("predict models/svm.h5 --force --out v.csv ") + rows);
        EXPECT_THAT(verdicts["notes"].dump(), HasSubstr(cause));
    }
}

TEST_F(StoredFiles, ResultsOfEveryVerbGiveTheirPage)
{
    const char* accuracy = "SELECT printf('%.4f', accuracy) FROM scores WHERE subset = 'all'";
    for (const auto& [folder, figure] : std::vector<std::pair<std::string, std::string>>{
             {"run", accuracy},
             {"evaluate", accuracy},
             {"dcnn-sa", "SELECT printf('%.4f', mcc) FROM scores WHERE subset = 'all'"},
             {"mlstl", accuracy},
             {"sweep", "SELECT value FROM info WHERE key = 'name'"},
             {"explain", "SELECT feature FROM importance"}})
    {
        SCOPED_TRACE(folder);
        EXPECT_EQ(Succeed("report " + folder)["notes"], Json::array());
        EXPECT_NE(ReadFile(m_scratch / folder / "report.html").find(Ask(folder, figure)),
                  std::string::npos);
    }
}

TEST_F(StoredFiles, ResultsWithoutAKindAreMigratedAndStayAsTheyAre)
{
    for (const char* kind : {"run", "sweep", "evaluate", "explain", "mlstl", "dcnn-sa"})
    {
        const fs::path path = m_scratch / kind / "results.sqlite";
        Ask(kind, "UPDATE info SET value = 'not read' WHERE key = 'command' RETURNING 1");
        const std::string before = ReadFile(path);
        const StoredResults results(path, StoredResults::Origin::Anyone);
        EXPECT_EQ(results.Info(KIND_KEY), kind);
        EXPECT_EQ(results.Count("SELECT count(false_positive_rate) FROM scores"), 0);
        EXPECT_TRUE(ReadFile(path) == before);
    }
    SQLite::Database((m_scratch / "run/results.sqlite").string(), SQLite::OPEN_READWRITE)
        .exec("CREATE TRIGGER undo AFTER INSERT ON info BEGIN DELETE FROM runs; END");
    Succeed("report run");
    const std::string page = ReadFile(m_scratch / "run/report.html");
    EXPECT_NE(page.find("<dt>Defence</dt>"), std::string::npos);
    EXPECT_NE(page.find(R"("name":"energy_spent_j","unit":"J")"), std::string::npos);

    // Its macro-F1 counted a class without rows, which the page must say.
    Ask("evaluate", "UPDATE class_scores SET support = 0 WHERE class = 'dos' RETURNING 1");
    Succeed("report evaluate");
    EXPECT_NE(ReadFile(m_scratch / "evaluate/report.html").find("1 of them without rows"),
              std::string::npos);
}

TEST_F(StoredFiles, CellsOfAnEarlierBuildAreComputedAgain)
{
    Succeed("convert records.h5 ds.csv --layout wsn-ds");
    const std::string command = "reproduce mlstl ds.csv --model decision-tree --task binary "
                                "--resample none --protocol honest --folds 2 --out mlstl";
    ExpectRefusal(command, "another build");
    EXPECT_EQ(Succeed(command + " --force")["cells_reused"], 0);
    EXPECT_EQ(Succeed(command)["cells_reused"], 1);
}

TEST_F(StoredFiles, NewerVersionsAreRefused)
{
    SetVersion("records.h5", 2);
    ExpectRefusal("inspect records.h5", "Use a newer wsn-ids");
    SetVersion("models/knn.h5", 2);
    ExpectRefusal("predict models/knn.h5 records.csv --out v.csv", "Use a newer wsn-ids");
    Ask("run", "UPDATE info SET value = 2 WHERE key = 'format_version' RETURNING value");
    ExpectRefusal("report run", "newer wsn-ids");
}

} // namespace
} // namespace ns3::wsn::test
