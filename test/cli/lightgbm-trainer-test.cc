// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/ids/classifier-fixtures.h"
#include "test/ids/toy-tables.h"

#include "ns3/wsn-table-io.h"

namespace ns3::wsn::test
{
namespace
{

namespace fs = std::filesystem;
using testing::HasSubstr;

/// The program runs with a copy of the library in prefix/lib, and with only path/ on PATH.
class LightgbmTrainer : public testing::Test
{
  protected:
    void SetUp() override
    {
        WriteTable(ToyRuns(1, 0.8), m_scratch / "toy.h5");
        for (const char* folder : {"prefix/lib", "prefix/bin", "path"})
        {
            fs::create_directories(m_scratch / folder);
        }
        fs::copy(BuildPath("libwsn-ids.so"), m_scratch / "prefix/lib");
    }

    ProgramResult Run(std::vector<std::string> words) const
    {
        words.insert(words.begin(),
                     {"LD_LIBRARY_PATH=" + (m_scratch / "prefix/lib").string(),
                      "PATH=" + (m_scratch / "path").string(),
                      BuildPath("wsn-ids")});
        return m_scratch.Run(words, "env");
    }

    ProgramResult Train() const
    {
        return Run({"train", "toy.h5", "--model", "lightgbm", "--out", "model.h5", "--force"});
    }

    Scratch m_scratch;
};

TEST_F(LightgbmTrainer, WithoutItTheMessageSaysHowToGetIt)
{
    const ProgramResult result = Train();
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("Put micromamba, mamba or conda on PATH"));
    EXPECT_FALSE(fs::exists(m_scratch / "model.h5"));
}

TEST_F(LightgbmTrainer, IsFoundWhenInstalledOrOnPathAndNotNeededToPredict)
{
    if (!fs::exists(BuildPath("wsn-ids-lightgbm")))
    {
        GTEST_SKIP() << "this build has no LightGBM";
    }
    for (const std::string folder : {"prefix/bin", "path"})
    {
        fs::copy(BuildPath("wsn-ids-lightgbm"), m_scratch / folder);
        const ProgramResult result = Train();
        EXPECT_EQ(result.status, 0) << folder << result.err;
        fs::remove(m_scratch / folder / "wsn-ids-lightgbm");
    }
    const ProgramResult result = Run({"predict", "model.h5", "toy.h5", "--out", "verdicts.csv"});
    EXPECT_EQ(result.status, 0) << result.err;
}

TEST_F(LightgbmTrainer, ItsFailureIsReported)
{
    for (const auto& [script, cause] : {std::pair{"echo no room >&2; exit 1", "failed: no room"},
                                        {"kill -KILL $$", "failed: it was stopped"}})
    {
        m_scratch.WriteProgram("path/wsn-ids-lightgbm", std::string("#!/bin/sh\n") + script + "\n");
        const ProgramResult result = Train();
        EXPECT_EQ(result.status, 1);
        EXPECT_THAT(result.err, HasSubstr(cause));
    }
}

} // namespace
} // namespace ns3::wsn::test
