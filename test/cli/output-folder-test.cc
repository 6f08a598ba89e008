// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/cli/sweep-fixture.h"
#include "test/ids/toy-tables.h"

namespace ns3::wsn::test
{
namespace
{

namespace fs = std::filesystem;

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class OutputFolder : public SweepFixture
{
  protected:
    /// The files in `o`.
    std::vector<std::string> Files() const
    {
        std::vector<std::string> names;
        for (const std::string& path : m_scratch.List())
        {
            if (path.rfind("o/", 0) == 0 && fs::is_regular_file(m_scratch / path))
            {
                names.push_back(path.substr(2));
            }
        }
        return names;
    }

    const std::string m_run{
        "run clean --set rounds=2 --set protocol.reports=false --no-report --out o"};
    const std::string m_tune{"evaluate toy.h5 --model decision-tree --folds 2 --inner-folds 2 "
                             "--grid max_depth=1,2 --no-report --out o"};
};

TEST_F(OutputFolder, ForceRemovesAllOfTheEarlierJobAndNothingElse)
{
    WriteTable(ToyRuns(4, 1), m_scratch / "toy.h5");
    m_scratch.Write("o/frames.pcap", "the user's, since no run is here");
    Succeed(m_tune);
    EXPECT_THAT(Files(), ElementsAre("cells.sqlite", "frames.pcap", "results.sqlite"));

    Succeed("run lr-wpan --set rounds=1 --set trace.pcap=true --set protocol.reports=true --out o "
            "--force");
    ASSERT_THAT(Files(), testing::IsSupersetOf({"reported.h5", "report-files/alive.csv"}));
    m_scratch.Write("o/report-files/mine.gp", "mine");
    m_scratch.Write("o/slurm-logs/task-1-1.log", "not of a sweep");
    m_scratch.Write("o/unfinished-sweep/plan", "");
    Succeed(m_run + " --force");
    EXPECT_THAT(Files(),
                ElementsAre("records.h5",
                            "report-files/mine.gp",
                            "results.sqlite",
                            "slurm-logs/task-1-1.log"));
}

TEST_F(OutputFolder, AnUnfinishedJobIsAJob)
{
    WriteTable(ToyRuns(4, 1), m_scratch / "toy.h5");
    Succeed(m_tune);
    fs::remove(m_scratch / "o/results.sqlite");
    ExpectRefusal(m_run, "cells.sqlite");
    ExpectRefusal("sweep grid.toml --out o", "cells.sqlite");
    Succeed(m_tune);
}

TEST_F(OutputFolder, NoJobReplacesTheOneThatItsInputBelongsTo)
{
    Succeed("run demo --set rounds=12 --no-report --out o");
    Succeed("train o/records.h5 --model decision-tree --out m.h5");
    fs::create_symlink("o/records.h5", m_scratch / "link.h5");
    for (const std::string command : {"evaluate o/records.h5",
                                      "evaluate link.h5 --grid trees=1,2",
                                      "explain m.h5 o/records.h5",
                                      "run clean --seed 5 --set ids.train_on=o/records.h5",
                                      "sweep grid.toml --set ids.train_on=o/records.h5"})
    {
        for (const char* out : {" --out o", " --out ./o/ --force"})
        {
            EXPECT_THAT(Refusal(command + out),
                        AllOf(HasSubstr("is an input"), Not(HasSubstr("--force"))));
        }
    }
}

TEST_F(OutputFolder, AnotherBuildReusesNoFits)
{
    WriteTable(ToyRuns(4, 1), m_scratch / "toy.h5");
    Succeed(m_tune);
    m_scratch.Write("other/libwsn-ids.so", ReadFile(BuildPath("libwsn-ids.so")) + "changed");
    EXPECT_THAT(Shell(m_tune + " --force", "LD_LIBRARY_PATH=other").err,
                HasSubstr("8 fits, 1 of them done"));
    EXPECT_THAT(Shell(m_tune + " --force").err, HasSubstr("8 fits, 8 of them done"));
}

TEST_F(OutputFolder, ALocaleThatIsNotInstalledStopsNothing)
{
    const std::string locale = "LC_ALL=xx_XX.UTF-8";
    ASSERT_EQ(Shell("run clean --set rounds=2 --out o", locale).status, 0);
    EXPECT_THAT(ReadFile(m_scratch / "o/report.html"), HasSubstr("<svg"));
    EXPECT_THAT(Refusal("sweep grid.toml --slurm", locale + " PATH=/nowhere"), HasSubstr("sbatch"));
}

TEST_F(OutputFolder, MoreRecordsThanCanBeReadAreRefusedBeforeTheWork)
{
    const std::string endless = " --set rounds=1000000 --no-report --set energy.initial_j=";
    EXPECT_THAT(Refusal("run clean" + endless + "1e6", "timeout 60"),
                HasSubstr("100000000 records"));
    m_scratch.Write("many.toml", "sweep.seeds = 3\nfield.nodes = 10");
    EXPECT_THAT(Refusal("sweep many.toml" + endless + "1e6", "timeout 60"),
                HasSubstr("30000000 records"));
    // These networks die long before.
    Succeed("run clean" + endless + "0.1");
}

} // namespace
} // namespace ns3::wsn::test
