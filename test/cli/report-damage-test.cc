// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/cli/report-fixture.h"

namespace ns3::wsn::test
{
namespace
{

namespace fs = std::filesystem;

class DamagedResults : public ReportFixture
{
  protected:
    /// Each edit of the results in "out" gets a message with the file's name and that cause.
    void ExpectRefusals(const std::vector<std::pair<const char*, const char*>>& edits) const
    {
        fs::create_directory(m_scratch / "edited");
        for (const auto& [sql, cause] : edits)
        {
            SCOPED_TRACE(sql);
            fs::copy(m_scratch / "out/results.sqlite",
                     m_scratch / "edited",
                     fs::copy_options::overwrite_existing);
            Change("edited", sql);
            const ProgramResult result = Shell("report edited");
            EXPECT_EQ(result.status, 2);
            EXPECT_THAT(result.err, testing::HasSubstr("edited/results.sqlite"));
            EXPECT_THAT(result.err, testing::HasSubstr(cause));
            EXPECT_EQ(std::distance(fs::directory_iterator(m_scratch / "edited"), {}), 1);
        }
    }
};

TEST_F(DamagedResults, OfAnyJob)
{
    ExpectRefusal("report nowhere", "nowhere is not a folder with results.sqlite");
    m_scratch.Write("text/results.sqlite", std::string(200, 'x'));
    ExpectRefusal("report text", "is damaged, or is not a file of results");

    Succeed("run clean --set rounds=2 --out out --no-report");
    const std::string bytes = ReadFile(m_scratch / "out/results.sqlite");
    m_scratch.Write("short/results.sqlite", bytes.substr(0, bytes.size() / 2));
    ExpectRefusal("report short", "short/results.sqlite is damaged");
    ExpectRefusals(
        {{"UPDATE info SET value = '99' WHERE key = 'format_version'; UPDATE rounds SET round = "
          "'a'",
          "has format 99"},
         {"UPDATE info SET value = '-1' WHERE key = 'format_version'", "names no format"},
         {"UPDATE info SET value = 'ls' WHERE key = 'kind'", "has no report for"},
         {"UPDATE info SET value = NULL WHERE key = 'seed'", "'value' is not text"},
         {"DELETE FROM info WHERE key = 'seed'", "table 'info' has no row for 'seed'"},
         {"DROP TABLE info", "no such table: info"},
         {"DROP TABLE info; CREATE VIEW info AS WITH RECURSIVE rows(key, value) AS (SELECT 1, 1 "
          "UNION ALL SELECT 1, 1 FROM rows) SELECT * FROM rows",
          "'info' is not a plain table"},
         {"ALTER TABLE rounds ADD lost_more AS (1)", "'rounds' is not a plain table"}});
}

TEST_F(DamagedResults, OfARun)
{
    Succeed("run small.toml --compare --out out");
    ExpectRefusals(
        {{"DELETE FROM runs", "table 'runs' has no rows"},
         {"DELETE FROM stations", "table 'stations' has no rows"},
         {"DELETE FROM node_rounds", "table 'node_rounds' has no rows"},
         {"DROP TABLE fates", "no such table: fates"},
         {"DROP TABLE node_rounds", "no such table: node_rounds"},
         {"DROP TABLE comparison", "no such table: comparison"},
         {"ALTER TABLE node_rounds DROP label", "no such column: label"},
         {"ALTER TABLE runs DROP alive", "unknown column 'alive'"},
         {"UPDATE runs SET delivery_ratio = 'high'", "'delivery_ratio' is not a number"},
         {"UPDATE rounds SET round = -1 WHERE round = 3",
          "'rounds', rowid 3, 'round' is not a whole"},
         {"UPDATE rounds SET round = 1e18 WHERE round = 3", "'round' is not a whole number"},
         {"UPDATE rounds SET round = 4e9 WHERE round = 3", "one row for each round from 1 to 14"},
         {"UPDATE rounds SET lost_dropped = NULL", "'lost_dropped' is not a whole number"},
         {"UPDATE rounds SET energy_left_j = 1e999", "'energy_left_j' is not a number"},
         {"UPDATE comparison_rounds SET round = 99 WHERE rowid = 1", "skips a round"},
         {"DELETE FROM nodes WHERE node = 7", "one row for each node from 0 to 39"},
         {"UPDATE nodes SET attack = x'00'", "'attack' is not text"},
         {"UPDATE node_rounds SET node = 40 WHERE rowid = 1", "node 40, which table 'nodes' lacks"},
         {"INSERT INTO bans VALUES (40, 1, 2, 0)", "table 'bans' names node 40"},
         {"INSERT INTO node_rounds SELECT * FROM node_rounds", "the same round, node"},
         {"INSERT INTO verdicts SELECT * FROM verdicts", "judges a record twice"},
         {"UPDATE verdicts SET probability = NULL", "'probability' is not a number"}});
}

TEST_F(DamagedResults, OfAnEvaluation)
{
    Succeed("evaluate odd.csv --model decision-tree --out out --no-report");
    ExpectRefusals({{"DELETE FROM scores", "table 'scores' has no row for 'all'"},
                    {"DELETE FROM confusion", "table 'confusion' has no row for 'decision-tree'"},
                    {"DROP TABLE curves", "no such table: curves"},
                    {"UPDATE scores SET macro_f1 = NULL", "has no 'macro_f1'"},
                    {"UPDATE confusion SET true_class = CAST(true_class AS BLOB)",
                     "'true_class' is not text"}});
}

TEST_F(DamagedResults, OfASweep)
{
    m_scratch.Write("grid.toml", "rounds = 1\n[sweep]\nseeds = 1\nfield.nodes = [10, 20]");
    Succeed("sweep grid.toml --out out --no-report");
    ExpectRefusals(
        {{"UPDATE means SET setting = 1e9 WHERE setting = 1", "names setting 1000000000"},
         {"UPDATE settings SET setting = 5 WHERE setting = 1", "each setting from 0 to 1"},
         {"UPDATE settings SET `field.nodes` = 'ten' WHERE setting = 0", "mixes text"},
         {"DELETE FROM settings", "table 'settings' has no rows"},
         {"DELETE FROM runs", "which table 'runs' lacks"},
         {"DELETE FROM means", "table 'means' has no outcome"}});
}

TEST_F(DamagedResults, OfAnExplanation)
{
    Succeed("train odd.csv --model decision-tree --out model.h5");
    Succeed("explain model.h5 odd.csv --rows 10 --out out --no-report");
    ExpectRefusals({{"DELETE FROM importance", "table 'importance' has no rows"},
                    {"DELETE FROM feature_values", "which table 'feature_values' lacks"},
                    {"UPDATE shap_values SET base = NULL", "'base' is not a number"},
                    {"UPDATE info SET value = '-1' WHERE key = 'explained_rows'", "not a count"}});
}

TEST_F(DamagedResults, OfAPaper)
{
    Succeed("run demo --set rounds=4 --out data --no-report");
    Succeed("convert data/records.h5 data.csv --layout wsn-ds");
    Succeed("reproduce mlstl data.csv --model decision-tree --task binary --folds 2 --out out "
            "--no-report");
    ExpectRefusals({{"UPDATE comparison SET source = 'mine'", "unknown source 'mine'"},
                    {"DELETE FROM comparison WHERE source != 'honest'", "lacks a published line"}});
}

} // namespace
} // namespace ns3::wsn::test
