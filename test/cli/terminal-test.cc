// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/program-fixture.h"
#include "test/ids/toy-tables.h"

#include "ns3/wsn-classifier.h"
#include "ns3/wsn-table-io.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <regex>
#include <set>

namespace ns3::wsn::test
{
namespace
{

namespace fs = std::filesystem;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;

/// Far more than a prompt stop takes on a busy machine, and far less than the long jobs would.
constexpr int PATIENCE_MS = 20'000;

class Terminal : public ProgramFixture
{
  protected:
    std::set<std::string> Verbs() const
    {
        const std::string help = Shell("--help").out;
        const std::regex line(R"(\n  ([a-z]+) )");
        return {std::sregex_token_iterator(help.begin(), help.end(), line, 1), {}};
    }
};

TEST_F(Terminal, EveryVerbsHelpHasAnExampleOfItsOwnOptions)
{
    ASSERT_GE(Verbs().size(), 12);
    for (const std::string& verb : Verbs())
    {
        const ProgramResult help = Shell(verb + " --help");
        EXPECT_EQ(help.status, 0);
        const std::size_t start = help.out.find("Example: wsn-ids " + verb + " ");
        ASSERT_NE(start, std::string::npos) << verb;
        const std::string example = help.out.substr(start);
        const std::regex option("--[a-z-]+");
        for (std::sregex_token_iterator word(example.begin(), example.end(), option), end;
             word != end;
             ++word)
        {
            EXPECT_THAT(help.out.substr(0, start), HasSubstr("  " + word->str() + " "));
        }
    }
}

TEST_F(Terminal, ProgressShowsOnATerminalAndNowhereElse)
{
    const std::string run = " run clean --no-report --set rounds=400 --set energy.initial_j=500";
    const ProgramResult piped = Shell(run);
    EXPECT_EQ(piped.err, "");
    EXPECT_EQ(piped.out.find_first_of("\r\033"), std::string::npos);

    const ProgramResult shown = m_scratch.Run(
        {"PROGRAM=" + BuildPath("wsn-ids").string(), "script", "-qec", "\"$PROGRAM\"" + run, "log"},
        "env");
    EXPECT_EQ(shown.status, 0);
    EXPECT_THAT(shown.out, ContainsRegex("Simulating \\[#* *\\] +[0-9]+%, [0-9]+ [a-z]+ left"));
    EXPECT_THAT(shown.out, HasSubstr("\r\033[KSimulated")) << "the bar is erased";
}

/// Runs the program in a process group of its own, as a shell does.
class Job
{
  public:
    Job(const Scratch& scratch, const std::string& arguments)
    {
        const std::string line = "PATH=$PWD/bin:$PATH exec \"$0\" " + arguments + " >/dev/null";
        const fs::path program = BuildPath("wsn-ids");
        const fs::path folder = scratch / "";
        std::array<int, 2> ends{};
        EXPECT_EQ(pipe2(ends.data(), O_CLOEXEC), 0);
        m_pid = fork();
        if (m_pid == 0)
        {
            std::signal(SIGINT, SIG_DFL);
            if (setpgid(0, 0) == 0 && chdir(folder.c_str()) == 0 && fcntl(ends[1], F_SETFD, 0) == 0)
            {
                execl("/bin/sh", "sh", "-c", line.c_str(), program.c_str(), nullptr);
            }
            _exit(EXIT_FAILURE);
        }
        close(ends[1]);
        m_pipe = ends[0];
    }

    ~Job()
    {
        close(m_pipe);
    }

    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;

    /// Its children inherit the pipe, so they count too.
    bool EndsWithin(int milliseconds) const
    {
        pollfd watched{m_pipe, POLLIN, 0};
        return poll(&watched, 1, milliseconds) > 0;
    }

    void PressCtrlC() const
    {
        kill(-m_pid, SIGINT);
    }

    void ExpectInterrupted() const
    {
        if (!EndsWithin(PATIENCE_MS))
        {
            ADD_FAILURE() << "it, or a child of it, goes on";
            kill(-m_pid, SIGKILL);
        }
        int status = 0;
        waitpid(m_pid, &status, 0);
        EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT) << "status " << status;
    }

  private:
    pid_t m_pid;
    int m_pipe;
};

struct Interruption
{
    std::string arguments;
    /// Ctrl-C comes once a new path matches this, if it is not empty, and `delayMs` more.
    std::string moment{"partial"};
    int delayMs{0};
    /// What a job that can be resumed keeps.
    std::string kept{};
};

const std::vector<Interruption> INTERRUPTIONS{
    {"run clean --set rounds=100000 --set energy.initial_j=1e6", "records.h5"},
    {"run grayhole --set rounds=100000 --set energy.initial_j=1e6 --save-model a/m.h5 --out b/c",
     "records.h5"},
    {"sweep long.toml --jobs 2 --out o",
     "records.h5",
     0,
     "o(/unfinished-sweep(/campaign.toml|/plan|/lock|/runs)?)?"},
    {"evaluate large.h5 --param trees=1000", "", 500},
    {"reproduce mlstl ds.csv --model mlp --out o", "cells.sqlite", 200, "o(/cells.sqlite)?"},
    {"train large.h5 --param trees=1000 --out m.h5"},
    {"train large.h5 --model lightgbm --param trees=10000 --resample none --out m.h5",
     "partial",
     1000},
    {"predict forest.h5 large.h5 --out v.csv.gz", "v.csv"},
    {"explain forest.h5 large.h5", "", 500},
    {"export forest.h5 --out d.c"},
    {"convert large.h5 c.csv.gz", "c.csv"},
    {"resample large.h5 r.sqlite", "r.sqlite"},
    {"split large.h5 --format csv --out parts", "train.csv"},
    {"score noise.h5 verdicts.csv --out o", "partial.*/.*\\.csv", 0, "o(/results.sqlite)?"},
    {"report done", "partial.*/.*\\.csv"},
};

class CtrlC : public Terminal
{
  protected:
    /// Paths come and go during the walk.
    std::vector<std::string> NewPaths(const std::vector<std::string>& before) const
    {
        std::vector<std::string> paths;
        std::error_code gone;
        for (fs::recursive_directory_iterator entry(m_scratch / "", gone), end; entry != end;
             entry.increment(gone))
        {
            const std::string path = entry->path().lexically_relative(m_scratch / "").string();
            if (!std::binary_search(before.begin(), before.end(), path))
            {
                paths.push_back(path);
            }
        }
        return paths;
    }

    void Interrupt(const Interruption& interruption) const
    {
        SCOPED_TRACE(interruption.arguments);
        const std::vector<std::string> before = m_scratch.List();
        const auto isDue =
            ::testing::Matches(::testing::Contains(ContainsRegex(interruption.moment)));
        const Job job(m_scratch, interruption.arguments);
        for (int waitedMs = 0; !interruption.moment.empty() && !isDue(NewPaths(before)); ++waitedMs)
        {
            if (job.EndsWithin(1) || waitedMs == PATIENCE_MS)
            {
                ADD_FAILURE() << "no such path appeared";
                break;
            }
        }
        EXPECT_FALSE(job.EndsWithin(interruption.delayMs)) << "it ended by itself";
        job.PressCtrlC();
        job.ExpectInterrupted();
        EXPECT_THAT(NewPaths(before), ::testing::Each(::testing::MatchesRegex(interruption.kept)));
        fs::remove_all(m_scratch / "o");
    }
};

TEST_F(CtrlC, StopsEveryVerbAndLeavesNothingHalfWritten)
{
    WriteTable(ToyRuns(1000, 0.5), m_scratch / "large.h5");
    WriteTable(ToyRuns(25, 0, 2), m_scratch / "noise.h5");
    Succeed("train noise.h5 --resample none --out forest.h5");
    Succeed("predict forest.h5 noise.h5 --out verdicts.csv");
    Succeed("run grayhole --no-report --out done");
    Succeed("convert done/records.h5 ds.csv --layout wsn-ds");
    m_scratch.Write("long.toml", "rounds = 40000\nenergy.initial_j = 1e6\n[sweep]\nseeds = 4\n");
    // Holds the report up for as long as its caller lives.
    m_scratch.WriteProgram("bin/gnuplot", "#!/bin/sh\nwhile echo >&2; do sleep 0.05; done\n");

    std::set<std::string> covered{"inspect", "list"}; // they write no file
    for (const Interruption& interruption : INTERRUPTIONS)
    {
        const std::string& arguments = interruption.arguments;
        covered.insert(arguments.substr(0, arguments.find(' ')));
        if (arguments.find("lightgbm") == std::string::npos || WhyUnavailable("lightgbm").empty())
        {
            Interrupt(interruption);
        }
    }
    EXPECT_EQ(covered, Verbs());
}

} // namespace
} // namespace ns3::wsn::test
