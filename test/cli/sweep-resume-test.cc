// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/cli/sweep-fixture.h"

namespace ns3::wsn::test
{
namespace
{

namespace fs = std::filesystem;

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr int CANNOT_TEST = 77;

/// Its second setting writes files of over 300 kB, and the others do not.
const std::string UNEVEN =
    "field.nodes = 20\nprotocol.round_s = 2\n[sweep]\nrounds = [2, 1500, 3]\n";
const std::string SMALL_FILES_ONLY = "ulimit -c 0 -f 300; ";

/// Starts a sweep of 40 runs as the process $sweep, and waits for the first run to finish.
const std::string START = R"sh(
    $0 sweep grid.toml --set sweep.seeds=10 --jobs 2 & sweep=$!
    until [[ -n $(ls wsn-ids-out/grid-1/unfinished-sweep/runs 2>/dev/null) ]]; do
        kill -0 $sweep && sleep 0.005 || exit
    done
)sh";

class SweepResume : public SweepFixture
{
  protected:
    /// Resumes what START began, and checks that only the unfinished runs are made.
    void ExpectResumed() const
    {
        const std::string out = "wsn-ids-out/grid-1";
        EXPECT_FALSE(fs::exists(m_scratch / out / "records.h5"));
        EXPECT_FALSE(fs::exists(m_scratch / out / "results.sqlite"));
        const auto finished =
            std::distance(fs::directory_iterator(m_scratch / out / "unfinished-sweep/runs"), {});
        ASSERT_LT(finished, 40);
        EXPECT_THAT(Printed("sweep grid.toml --set sweep.seeds=10"),
                    HasSubstr(", " + std::to_string(finished) + " from before"));
        Printed("sweep grid.toml --set sweep.seeds=10 --no-report --out calm");
        ExpectSameFiles("calm", out);
    }

    /// Runs a script beside a Slurm. In it, `finish` waits for the jobs.
    ProgramResult WithSlurm(const std::string& script) const
    {
        return m_scratch.Run(
            {"timeout",
             "600",
             "bash",
             "-ec",
             "finish() { while [[ -n $(squeue --noheader) ]]; do sleep 0.2; done; }\n" + script,
             BuildPath("wsn-ids")},
            SourcePath("test/slurm/with-slurm"));
    }
};

TEST_F(SweepResume, AfterTheParentIsKilled)
{
    // The pipe to cat stays open for as long as any worker lives.
    EXPECT_EQ(Script("{ " + START + "kill -9 $sweep; wait $sweep; echo $?; } | cat").out, "137\n");
    ExpectResumed();
}

TEST_F(SweepResume, AfterWorkersAreKilled)
{
    const ProgramResult result = Script(START + R"(
        while kill -0 $sweep; do kill -9 $(</proc/$sweep/task/$sweep/children); done 2>/dev/null
        wait $sweep)");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("died of signal 9"));
    ExpectResumed();
}

TEST_F(SweepResume, ASecondSweepInTheSameFolderIsRefused)
{
    const ProgramResult result = Script(START + R"(
        kill -STOP $sweep
        $0 sweep grid.toml --set sweep.seeds=10; second=$?
        kill -CONT $sweep
        wait $sweep && exit $second)");
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("another sweep is at work"));
}

TEST_F(SweepResume, AFailedRunIsNamedAndTheOthersAreKept)
{
    m_scratch.Write("uneven.toml", UNEVEN);
    const ProgramResult failed = Script(SMALL_FILES_ONLY + "$0 sweep uneven.toml --out o");
    EXPECT_EQ(failed.status, 1);
    EXPECT_THAT(failed.err,
                AllOf(HasSubstr("1 of the 3 runs"), HasSubstr("run 1 (rounds=1500, seed 1): ")));

    m_scratch.Write("uneven.toml", "field.nodes = 20\nprotocol.round_s = 2\nsweep.rounds = [3, 2]");
    EXPECT_THAT(Printed("sweep uneven.toml --out o"), HasSubstr("2 from before"));
    Printed("sweep uneven.toml --out calm");
    ExpectSameFiles("calm", "o");
}

TEST_F(SweepResume, AKeptRunThatIsDamagedIsRepeated)
{
    m_scratch.Write("uneven.toml", UNEVEN);
    ASSERT_EQ(Script(SMALL_FILES_ONLY + "$0 sweep uneven.toml --out o").status, 1);
    const fs::path run = *fs::directory_iterator(m_scratch / "o/unfinished-sweep/runs");
    fs::resize_file(run / "records.h5", 1000);

    m_scratch.Write("uneven.toml", "field.nodes = 20\nprotocol.round_s = 2\nsweep.rounds = [3, 2]");
    EXPECT_THAT(Printed("sweep uneven.toml --out o"), HasSubstr("1 from before"));
    Printed("sweep uneven.toml --out calm");
    ExpectSameFiles("calm", "o");
}

TEST_F(SweepResume, RunsOfAChangedCampaignOrInputAreNeverUsed)
{
    m_scratch.Write("uneven.toml", "field.positions = 'at.txt'\n" + UNEVEN);
    const auto place = [&](int step) {
        std::string lines;
        for (int node = 0; node < 20; ++node)
        {
            lines += std::to_string(node * step) + " 0\n";
        }
        m_scratch.Write("at.txt", lines);
    };
    place(1);
    ASSERT_EQ(Script(SMALL_FILES_ONLY + "$0 sweep uneven.toml --out o").status, 1);
    ExpectRefusal("sweep uneven.toml --out o --set radio.loss_rate=0.1",
                  "2 finished runs that are not this campaign's");
    place(2);
    ExpectRefusal("sweep uneven.toml --out o", "--force");
    EXPECT_THAT(Printed("sweep uneven.toml --out o --force"), Not(HasSubstr("from before")));
    Printed("sweep uneven.toml --out calm");
    ExpectSameFiles("calm", "o");
}

TEST_F(SweepResume, AfterTheDiskFillsAtEveryStage)
{
    if (Script("mkdir disk && unshare --mount mount -t tmpfs none disk").status != 0)
    {
        GTEST_SKIP() << "mounting a small disk needs root";
    }
    // The disk grows until the sweep gets through. Until then it must fail, and show no result.
    const ProgramResult result = Script(R"(unshare --mount bash -c '
        mount -t tmpfs -o size=4k none disk
        for ((kb = 40; kb < 9000; kb += 60)); do
            $0 sweep grid.toml --set sweep.seeds=1 --no-report --out disk/o && exec cp -r disk/o .
            [[ $? == 1 && $(ls -A disk/o) == unfinished-sweep ]] || exit 9
            mount -o remount,size=${kb}k disk
        done' $0)");
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.err, AllOf(HasSubstr("4 of the 4 runs"), HasSubstr("/merged-")));
    EXPECT_THAT(result.out, HasSubstr("4 from before"));
    Printed("sweep grid.toml --set sweep.seeds=1 --out calm");
    ExpectSameFiles("calm", "o");
}

TEST_F(SweepResume, SlurmGivesTheSameFilesAndTakesNamesAsText)
{
    const std::string odd = "a 'b' \"$(touch ran)\" `touch ran` %j;\n#SBATCH -x";
    m_scratch.Write(odd + ".toml", GRID);
    m_scratch.Write("name", odd);
    // The campaign changes while its jobs wait, which must not reach them.
    const ProgramResult result = WithSlurm(R"sh(
        name=$(<name)
        "$0" sweep "$name.toml" --set sweep.seeds=1 --out calm
        scontrol update partition=test state=down
        "$0" sweep "$name.toml" --set sweep.seeds=1 --out "$name" --slurm
        echo 'rounds = 1' >"$name.toml"
        squeue --noheader --format='%K %E'
        scontrol update partition=test state=up
        finish)sh");
    if (result.status == CANNOT_TEST)
    {
        GTEST_SKIP() << result.err;
    }
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.out, AllOf(HasSubstr("0-3%4"), HasSubstr("afterany:")));
    ExpectSameFiles("calm", odd);
    EXPECT_THAT(m_scratch.List(), testing::Each(Not(testing::EndsWith("ran"))));
}

TEST_F(SweepResume, SlurmsMergeNamesAFailedRunAndASecondSubmissionAddsIt)
{
    m_scratch.Write("uneven.toml", UNEVEN);
    // Slurm hands the limits of sbatch on to its jobs.
    const ProgramResult result = WithSlurm("(" + SMALL_FILES_ONLY + R"(
        $0 sweep uneven.toml --out o --slurm); finish; cat o/slurm-logs/merge-*.log
        $0 sweep uneven.toml --out o --slurm; finish)");
    if (result.status == CANNOT_TEST)
    {
        GTEST_SKIP() << result.err;
    }
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.out,
                AllOf(HasSubstr("run 1 (rounds=1500, seed 1): it did not finish"),
                      HasSubstr("Submitted 1 runs")));
    Printed("sweep uneven.toml --out calm");
    ExpectSameFiles("calm", "o");
}

TEST_F(SweepResume, SlurmIsAskedForBeforeAnythingIsWritten)
{
    EXPECT_THAT(Refusal("sweep grid.toml --slurm --out o", "PATH=/nowhere"),
                HasSubstr("needs sbatch"));
}

} // namespace
} // namespace ns3::wsn::test
