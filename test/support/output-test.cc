// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/job-folder.h"
#include "test/harness/harness.h"

#include "ns3/wsn-output.h"

#include <fstream>

namespace ns3::wsn::test
{

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Output, AnAbandonedOutputLeavesNothing)
{
    const Scratch scratch;
    {
        const PendingFile file(scratch / "deep/er/a.csv", false);
        std::ofstream(file.Path()) << "half";
        const PendingFolder folder(scratch / "deep/out", "run", false);
        std::ofstream(folder.Path(RESULTS_FILE)) << "half";
    }
    EXPECT_THAT(scratch.List(), IsEmpty());
}

TEST(Output, AFileIsReplacedOnlyByForceAndOnlyOnCommit)
{
    const Scratch scratch;
    const auto path = scratch.Write("a.csv", "old");
    EXPECT_THAT(BadInputMessage([&] { PendingFile(path, false).Commit(); }), HasSubstr("--force"));
    PendingFile file(path, true);
    std::ofstream(file.Path()) << "new";
    EXPECT_EQ(ReadFile(path), "old");
    file.Commit();
    EXPECT_EQ(ReadFile(path), "new");
}

TEST(Output, AFolderKeepsTheUsersOtherFiles)
{
    const Scratch scratch;
    scratch.Write("out/notes.txt", "mine");
    scratch.Write("out/results.sqlite", "old");
    EXPECT_THAT(BadInputMessage([&] { PendingFolder(scratch / "out", "run", false).Commit(); }),
                HasSubstr("--force"));
    {
        PendingFolder folder(scratch / "out", "run", true);
        std::ofstream(folder.Path(RESULTS_FILE)) << "new";
        folder.Commit();
    }
    EXPECT_THAT(scratch.List(), ElementsAre("out", "out/notes.txt", "out/results.sqlite"));
    EXPECT_EQ(ReadFile(scratch / "out/results.sqlite"), "new");
}

TEST(Error, AnUnknownNameListsOnlyTheNearMatchesFirst)
{
    EXPECT_EQ(DescribeUnknown("attack", "greyhole", {"dos", "grayhole"}),
              "unknown attack 'greyhole'. Did you mean 'grayhole'? Choose from: dos, grayhole.");
}

} // namespace ns3::wsn::test
