// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TEST_SWEEP_FIXTURE_H
#define WSN_TEST_SWEEP_FIXTURE_H

#include "test/datasets/tables.h"

#include <SQLiteCpp/SQLiteCpp.h>

namespace ns3::wsn::test
{

/// Four settings with three seeds each.
inline const std::string GRID = R"(rounds = 4
field.nodes = 20
[[attack]]
type = "grayhole"
head_probability = 0.5
[sweep]
seeds = 3
radio.loss_rate = [0, 0.1]
"attack.drop_probability" = [0.2, 0.9]
)";

class SweepFixture : public testing::Test
{
  protected:
    void SetUp() override
    {
        m_scratch.Write("grid.toml", GRID);
    }

    /// Returns its standard output.
    std::string Succeed(const Texts& arguments) const
    {
        const ProgramResult result = m_scratch.Run(arguments);
        EXPECT_EQ(result.status, 0) << result.err;
        return result.out;
    }

    std::string Refusal(const Texts& arguments) const
    {
        const Texts before = m_scratch.List();
        const ProgramResult result = m_scratch.Run(arguments);
        EXPECT_EQ(result.status, 2) << result.err;
        EXPECT_EQ(m_scratch.List(), before);
        return result.err;
    }

    /// The program is "$0".
    ProgramResult Shell(const std::string& script) const
    {
        return m_scratch.Run({"-c", script, BuildPath("wsn-ids")}, "bash");
    }

    /// Each row's cells, parted by spaces.
    Texts Query(const std::string& folder, const std::string& sql) const
    {
        const SQLite::Database database((m_scratch / folder / "results.sqlite").string());
        SQLite::Statement query(database, sql);
        Texts rows;
        while (query.executeStep())
        {
            std::string& row = rows.emplace_back();
            for (int i = 0; i < query.getColumnCount(); ++i)
            {
                row += (i > 0 ? " " : "") + query.getColumn(i).getString();
            }
        }
        return rows;
    }

    void ExpectSameFiles(const std::string& a, const std::string& b) const
    {
        for (const char* name : {"records.h5", "results.sqlite"})
        {
            const std::string bytes = ReadFile(m_scratch / a / name);
            EXPECT_TRUE(!bytes.empty() && bytes == ReadFile(m_scratch / b / name)) << name;
        }
        EXPECT_FALSE(std::filesystem::exists(m_scratch / b / "unfinished-sweep"));
    }

    Scratch m_scratch;
};

} // namespace ns3::wsn::test

#endif // WSN_TEST_SWEEP_FIXTURE_H
