// SPDX-License-Identifier: GPL-2.0-or-later

// What a cluster asks of the program: Slurm's limits, bound threads, old nodes, and no locks.

#include "test/cli/sweep-fixture.h"

#include <fmt/format.h>

namespace ns3::wsn::test
{
namespace
{

namespace fs = std::filesystem;

using testing::AllOf;
using testing::HasSubstr;

/// Programs in bin/ stand in for the cluster's.
class OnACluster : public SweepFixture
{
  protected:
    void SetUp() override
    {
        SweepFixture::SetUp();
        // Its ids count the submissions. It refuses those of a step if a file has that name.
        Install("sbatch", R"sh(
            for word; do [ -e "refuse-$word" ] && echo "sbatch: over the limit" >&2 && exit 1; done
            echo "$1" >>submitted
            echo "$(wc -l <submitted);east")sh");
        Install("scancel", R"(echo "$*" >>cancelled)");
    }

    void Install(const std::string& name, const std::string& script) const
    {
        m_scratch.WriteProgram("bin/" + name, "#!/bin/sh\n" + script + "\n");
    }

    ProgramResult Run(const std::string& arguments, const std::string& variables = "") const
    {
        return Shell(arguments, "PATH=$PWD/bin:$PATH " + variables);
    }

    /// The first option of each job that the sweep of 12 runs submits.
    std::string Submit(const std::string& options) const
    {
        fs::remove(m_scratch / "submitted");
        const ProgramResult result = Run("sweep grid.toml --out o --slurm " + options);
        EXPECT_EQ(result.status, 0) << result.err;
        return ReadFile(m_scratch / "submitted");
    }

    int RunTask(int task) const
    {
        return Run(fmt::format("sweep grid.toml --out o --max-submit 6 --task {}", task)).status;
    }
};

TEST_F(OnACluster, ASweepFitsTheLimitOnJobsAndSubmitsOnlyWhatIsUnfinished)
{
    EXPECT_EQ(Submit(""), "--array=0-11%12\n--dependency=afterany:1\n");
    EXPECT_EQ(Submit("--max-submit 6 --jobs 2"), "--array=0-4%2\n--dependency=afterany:1\n");
    ASSERT_EQ(RunTask(1), 0); // runs 1, 6 and 11
    EXPECT_EQ(Submit("--max-submit 6"), "--array=0,2-4%4\n--dependency=afterany:1\n");
    EXPECT_EQ(Submit(""), "--array=0,2-5,7-10%9\n--dependency=afterany:1\n");
    EXPECT_THAT(Run("sweep grid.toml --out o --max-submit 6 --merge").err,
                HasSubstr("seed 2): it did not finish. See the log of task 2"));

    ASSERT_THAT((std::vector{RunTask(0), RunTask(2), RunTask(3), RunTask(4)}), testing::Each(0));
    EXPECT_EQ(Submit("--max-submit 6"), "--parsable\n"); // the merge alone, which waits for nothing
    Printed("sweep grid.toml --out o --max-submit 6 --merge");
    Printed("sweep grid.toml --out calm --no-report");
    ExpectSameFiles("calm", "o");
    ExpectRefusal("sweep grid.toml --max-submit 6", "Add --slurm");
}

TEST_F(OnACluster, ARefusedMergeCancelsTheArrayOnItsOwnCluster)
{
    m_scratch.Write("refuse-merge", "");
    // A parent that ignores SIGCHLD must not hide the children's exit status.
    const ProgramResult result = Run("sweep grid.toml --out o --slurm", "env --ignore-signal=CHLD");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err,
                AllOf(HasSubstr("over the limit"),
                      HasSubstr("array 1 was cancelled"),
                      HasSubstr("--max-submit")));
    EXPECT_EQ(ReadFile(m_scratch / "cancelled"), "--clusters=east 1\n");

    Install("scancel", "exit 1");
    EXPECT_THAT(Run("sweep grid.toml --out o --slurm").err, HasSubstr("run scancel"));
}

TEST_F(OnACluster, AnSbatchThatWaitsEndsWithTheSweep)
{
    Install("sbatch", "kill -TERM $PPID; exec sleep 100");
    // The pipe to cat stays open for as long as sbatch lives.
    const ProgramResult result =
        Script("PATH=$PWD/bin:$PATH; $0 sweep grid.toml --out o --slurm 2>&1 | timeout 20 cat");
    EXPECT_EQ(result.status, 0);
}

TEST_F(OnACluster, ChildrenHaveNoSignalBlockedAndEveryProcessor)
{
    // Not a script, since a shell clears its own mask.
    m_scratch.WriteProgram("bin/gnuplot",
                           R"(#!/usr/bin/env -S sed -nEs -e "/^(SigBlk|Cpus_allowed):/w )" +
                               (m_scratch / "seen").string() + "\" -- /proc/self/status\n");
    const std::string expected =
        "SigBlk:\t0000000000000000\n" + Script("grep ^Cpus_allowed: /proc/self/status").out;
    Run("run grayhole --set rounds=1", "OMP_PROC_BIND=true");
    EXPECT_EQ(ReadFile(m_scratch / "seen"), expected);

    m_scratch.Write("long.toml", "rounds = 4000\nenergy.initial_j = 1e6\nsweep.seeds = 1\n");
    const ProgramResult worker = Script(R"(
        OMP_PROC_BIND=true $0 sweep long.toml --out o & sweep=$!
        until compgen -G 'o/unfinished-sweep/scratch/run-*' >/dev/null; do kill -0 $sweep || exit; done
        read -r worker </proc/$sweep/task/$sweep/children
        grep -E '^(SigBlk|Cpus_allowed):' /proc/$worker/status
        kill $sweep; wait)");
    EXPECT_EQ(worker.out, expected);
}

TEST_F(OnACluster, AnOlderProcessorGivesTheSameFiles)
{
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "the sanitizer does not run under qemu";
#endif
    if (Script("qemu-x86_64 $0 --version").status != 0)
    {
        GTEST_SKIP() << "it needs x86-64, and Debian's qemu-user";
    }
    const std::string run =
        "run demo --set rounds=12 --set ids.warmup_rounds=8 --no-report --force "
        "--set ids.params.trees=5 --out ";
    const std::string train =
        "train here/records.h5 --model dcnn-sa --resample none --param epochs=1 "
        "--param epoch_rows=64 --force --out ";
    Printed(run + "here");
    Printed(train + "here/model.h5");
    // The first has no AVX, and the second no AVX-512.
    for (int i = 0; i < Repeats(1, 2); ++i)
    {
        const std::string processor = i == 0 ? "qemu64" : "Haswell";
        for (const auto& [command, name] :
             {std::pair{run + "old", "records.h5"}, {train + "old/model.h5", "model.h5"}})
        {
            const ProgramResult result = Shell(command, "qemu-x86_64 -cpu " + processor);
            ASSERT_EQ(result.status, 0) << result.err;
            EXPECT_TRUE(ReadFile(m_scratch / "old" / name) == ReadFile(m_scratch / "here" / name))
                << processor << ": " << name;
        }
        const std::string verdicts = "SELECT predicted || probability FROM verdicts";
        EXPECT_EQ(Query("old", verdicts), Query("here", verdicts));
    }
}

TEST_F(OnACluster, EveryFileIsWrittenAndReadWithoutLocks)
{
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "the sanitizer must be the first library to load";
#endif
    Printed("sweep grid.toml --set sweep.seeds=1 --no-report --out calm");
    // NFS without its lock daemon, and Lustre without the option flock.
    for (const int cause : {ENOLCK, ENOSYS})
    {
        const std::string variables = fmt::format("WSN_LOCK_ERROR={} LD_PRELOAD={}",
                                                  cause,
                                                  ShellWord(BuildPath("test/libno-locks.so")));
        ASSERT_NE(Script(variables + " flock grid.toml true").status, 0);
        for (const char* command :
             {"run grayhole --set rounds=20 --set field.nodes=50 --set attack.share=0.4 "
              "--no-report --out run --force",
              "report run --force",
              "convert run/records.h5 records.sqlite --force",
              "evaluate records.sqlite --model knn --folds 2 --tune --grid neighbours=1,3 "
              "--no-report --force --out "
              "tuned",
              "sweep grid.toml --set sweep.seeds=1 --no-report --out o --force"})
        {
            const ProgramResult result = Shell(command, variables);
            EXPECT_EQ(result.status, 0) << command << '\n' << result.err;
        }
        ExpectSameFiles("calm", "o");
    }
}

} // namespace
} // namespace ns3::wsn::test
