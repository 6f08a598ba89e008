// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TEST_SWEEP_FIXTURE_H
#define WSN_TEST_SWEEP_FIXTURE_H

#include "test/datasets/tables.h"
#include "test/harness/program-fixture.h"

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

class SweepFixture : public ProgramFixture
{
  protected:
    void SetUp() override
    {
        m_scratch.Write("grid.toml", GRID);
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
};

} // namespace ns3::wsn::test

#endif // WSN_TEST_SWEEP_FIXTURE_H
