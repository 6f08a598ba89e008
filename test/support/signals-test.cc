// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/child-process.h"
#include "support/signal-cleanup.h"
#include "test/harness/harness.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace ns3::wsn::test
{
namespace
{

/// The status of a program with an unfinished output, whose child sends SIGTERM to itself or to the
/// whole process group. The program exits with 3 if it lives to see the child's death.
int
StatusAfterSignal(const Scratch& scratch, bool toGroup)
{
    const auto program = [&] {
        if (setpgid(0, 0) != 0)
        {
            return EXIT_FAILURE;
        }
        CleanUpOnSignals();
        const TemporaryFolder unfinished(scratch / "", "out");
        const int status =
            ChildProcess([&] { return kill(toGroup ? 0 : getpid(), SIGTERM); }).Wait();
        return WIFSIGNALED(status) ? 3 : EXIT_FAILURE;
    };
    return ChildProcess(program).Wait();
}

TEST(Signals, OneToTheGroupEndsTheProgramBeforeItSeesItsChildDie)
{
    const Scratch scratch;
    for (int attempt = 0; attempt < 20; ++attempt)
    {
        EXPECT_EQ(StatusAfterSignal(scratch, true), W_EXITCODE(0, SIGTERM));
        EXPECT_THAT(scratch.List(), testing::IsEmpty());
    }
}

TEST(Signals, OneToTheChildAloneIsTheChildsFailure)
{
    EXPECT_EQ(StatusAfterSignal(Scratch(), false), W_EXITCODE(3, 0));
}

} // namespace
} // namespace ns3::wsn::test
