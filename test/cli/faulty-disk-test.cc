// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/program-fixture.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace ns3::wsn::test
{
namespace
{

namespace fs = std::filesystem;

using testing::AnyOf;
using testing::Eq;
using testing::IsSubsetOf;

/// A fingerprint of each file, by its path.
using Files = std::map<std::string, std::size_t>;

enum class Fault
{
    Error,
    Kill,
};

/// The numbers of the calls of those kinds, or of some of each kind that are evenly spread.
std::set<std::size_t>
ChooseCalls(const std::string& calls, const std::string& kinds)
{
    std::set<std::size_t> chosen;
    for (const char kind : kinds)
    {
        const auto count = static_cast<int>(std::count(calls.begin(), calls.end(), kind));
        const int step = 1 + count / Repeats(5, count + 1);
        int seen = 0;
        for (std::size_t call = calls.size(); call > 0; --call)
        {
            if (calls[call - 1] == kind && seen++ % step == 0)
            {
                chosen.insert(call);
            }
        }
    }
    return chosen;
}

/// Disturbs each write, sync, close and rename of a job in turn, in a folder with an earlier job.
class FaultyDisk : public ProgramFixture
{
  protected:
    void SetUp() override
    {
#ifdef __SANITIZE_ADDRESS__
        GTEST_SKIP() << "the sanitizer must be the first library to load";
#endif
        m_scratch.Write("tiny.toml", "rounds = 1\nfield.nodes = 4\n");
        m_scratch.Write("earlier/notes.txt", "the user's");
        const ProgramResult earlier =
            Run("run tiny.toml --seed 9 --set protocol.reports=true --out earlier");
        ASSERT_EQ(earlier.status, 0) << earlier.err;
        ASSERT_TRUE(fs::exists(m_scratch / "earlier/reported.h5"));
    }

    /// Without gnuplot, which would take most of the time.
    ProgramResult Run(const std::string& command, const std::string& variables = "") const
    {
        return Shell(command, "PATH=/nowhere " + variables);
    }

    ProgramResult Disturb(const std::string& command, std::size_t call, Fault fault) const
    {
        fs::remove_all(m_scratch / "o");
        fs::copy(m_scratch / "earlier", m_scratch / "o", fs::copy_options::recursive);
        return RunOnFaultyDisk(command, call, fault);
    }

    /// Call 0 never comes.
    ProgramResult RunOnFaultyDisk(const std::string& command, std::size_t call, Fault fault) const
    {
        return Run(command,
                   fmt::format("LD_PRELOAD={} WSN_FAULT_LOG={} WSN_FAULT_CALL={} {}",
                               ShellWord(BuildPath("test/libfaulty-disk.so")),
                               ShellWord(m_logs.Write("calls", "")),
                               call,
                               fault == Fault::Kill ? "WSN_FAULT_KILL=1" : ""));
    }

    /// Without what a job keeps while it is unfinished.
    Files Look(const std::string& folder) const
    {
        Files files;
        for (const auto& entry : fs::recursive_directory_iterator(m_scratch / folder))
        {
            const std::string name = entry.path().lexically_relative(m_scratch / folder);
            if (entry.is_regular_file() && name.rfind(".wsn-ids-", 0) != 0 &&
                name.rfind("unfinished-sweep", 0) != 0)
            {
                files[name] = std::hash<std::string>()(ReadFile(entry));
            }
        }
        return files;
    }

    /// `resumed` is for a command that goes on from what it left: it is given again each time.
    void DisturbEachCall(const std::string& command, Fault fault, bool resumed = false) const
    {
        const Files earlier = Look("earlier");
        ASSERT_EQ(Disturb(command, 0, fault).status, 0);
        const Files calm = Look("o");
        const std::string calls = ReadFile(m_logs / "calls");
        ASSERT_NE(calm, earlier);
        ASSERT_THAT(calls, testing::ContainsRegex("w.*c.*s.*r.*s"));

        for (const std::size_t call : ChooseCalls(calls, fault == Fault::Kill ? "rs" : "wcrs"))
        {
            SCOPED_TRACE(fmt::format("call {}, after {}", call, calls.substr(0, call - 1)));
            ASSERT_FALSE(HasFailure());
            const ProgramResult result = Disturb(command, call, fault);
            if (fault == Fault::Error)
            {
                EXPECT_EQ(result.status, 1) << result.err;
                EXPECT_EQ(result.out, "");
                EXPECT_EQ(Look("o"), earlier) << result.err;
            }
            else
            {
                EXPECT_NE(result.status, 0);
                EXPECT_THAT(Look("o"), AnyOf(IsSubsetOf(earlier), IsSubsetOf(calm)));
                // Even a job that is refused puts the folder in order.
                EXPECT_EQ(Run("run tiny.toml --out o").status, 2);
                EXPECT_THAT(Look("o"), AnyOf(Eq(earlier), Eq(calm)));
            }
            if (resumed || fault == Fault::Kill)
            {
                EXPECT_EQ(RunOnFaultyDisk(command, 0, fault).status, 0);
                EXPECT_EQ(Look("o"), calm);
                EXPECT_FALSE(fs::exists(m_scratch / "o/unfinished-sweep"));
            }
            else
            {
                EXPECT_THAT(m_scratch.List(), testing::Each(Not(testing::HasSubstr(".wsn-ids-"))));
            }
        }
    }

    Scratch m_logs;
};

const std::string RUN = "run tiny.toml --out o --force --no-report";
const std::string SWEEP = "sweep tiny.toml --set sweep.seeds=1 --out o --force --no-report";

TEST_F(FaultyDisk, FailsARun)
{
    DisturbEachCall(RUN, Fault::Error);
}

TEST_F(FaultyDisk, KillsARun)
{
    DisturbEachCall(RUN, Fault::Kill);
}

TEST_F(FaultyDisk, FailsASweep)
{
    DisturbEachCall(SWEEP, Fault::Error, true);
}

TEST_F(FaultyDisk, KillsASweep)
{
    DisturbEachCall(SWEEP, Fault::Kill, true);
}

TEST_F(FaultyDisk, FailsAReport)
{
    m_scratch.Write("earlier/report.html", "edited");
    DisturbEachCall("report o --force", Fault::Error);
}

TEST_F(FaultyDisk, FailsAJobsReportAndLeavesItsResults)
{
    const std::string command = "run tiny.toml --out o --force";
    ASSERT_EQ(Disturb(command, 0, Fault::Error).status, 0);
    const Files calm = Look("o");
    EXPECT_EQ(Disturb(command, ReadFile(m_logs / "calls").size(), Fault::Error).status, 1);
    EXPECT_EQ(Run("report o").status, 0);
    EXPECT_EQ(Look("o"), calm);
}

TEST_F(FaultyDisk, FailsEachKindOfSingleFile)
{
    m_scratch.Write("a.csv", "x,label\n1,normal\n2,normal\n8,dos\n9,dos\n");
    const std::string train = "train a.csv --model decision-tree --resample none --out ";
    Succeed(train + "m.h5");
    fs::remove_all(m_scratch / "earlier");
    for (const auto& [name, command] : {std::pair<std::string, std::string>{"m.h5", train},
                                        {"a.csv.gz", "convert a.csv "},
                                        {"a.sqlite", "convert a.csv "},
                                        {"m.c", "export m.h5 --out "}})
    {
        m_scratch.Write("earlier/" + name, "old");
        DisturbEachCall(fmt::format("{}o/{} --force", command, name), Fault::Error);
    }
}

} // namespace
} // namespace ns3::wsn::test
