// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/checkpoints.h"
#include "test/harness/harness.h"

#include <SQLiteCpp/Database.h>

namespace ns3::wsn::test
{
namespace
{

namespace fs = std::filesystem;

using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Values = Checkpoints::Values;

void
Edit(const fs::path& path, const char* sql)
{
    SQLite::Database(path.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE).exec(sql);
}

TEST(Checkpoints, GiveAJobItsOwnValuesToTheLastBit)
{
    const Scratch scratch;
    const auto path = scratch / "new/cells.sqlite";
    EXPECT_THAT(Checkpoints(path, {"one"}).Load(), IsEmpty());
    EXPECT_THAT(scratch.List(), IsEmpty());

    const Values kept{{"x'; --", {"a\0\xe9", 3}}, {"empty", ""}};
    Checkpoints(path, {"one"}).Keep(kept);
    Checkpoints(path, {"two"}).Keep({{"y", "2"}});
    EXPECT_EQ(Checkpoints(path, {"one"}).Load(), kept);
}

TEST(Checkpoints, ForgetWhatIsDamaged)
{
    const Scratch scratch;
    const auto path = scratch / "cells.sqlite";
    Checkpoints(path, {}).Keep({{"x", "1"}, {"y", "2"}});
    Edit(path, "UPDATE checkpoints SET value = '3' WHERE task = 'y'");
    EXPECT_EQ(Checkpoints(path, {}).Load(), Values({{"x", "1"}}));

    fs::resize_file(path, fs::file_size(path) / 2);
    EXPECT_THAT(Checkpoints(path, {}).Load(), IsEmpty());
    Checkpoints(path, {}).Keep({{"y", "2"}});
    EXPECT_EQ(Checkpoints(path, {}).Load(), Values({{"y", "2"}}));
}

TEST(Checkpoints, KeepTheFirstFolderOfATaskAndSeeAnyChangeInIt)
{
    const Scratch scratch;
    const Checkpoints store(scratch / "runs", {"one"});
    EXPECT_FALSE(store.HasWholeFolder("x"));
    store.KeepFolder("x", scratch.Write("first/a", "1").parent_path());
    store.KeepFolder("x", scratch.Write("second/a", "2").parent_path());
    EXPECT_TRUE(store.HasWholeFolder("x"));
    EXPECT_EQ(ReadFile(store.FolderOf("x") / "a"), "1");
    EXPECT_FALSE(Checkpoints(scratch / "runs", {"two"}).HasWholeFolder("x"));

    fs::rename(scratch / "second/a", store.FolderOf("x") / "a");
    EXPECT_FALSE(store.HasWholeFolder("x"));
}

TEST(Checkpoints, TakeAnEmptyFileButLeaveForeignAndNewerOnesAlone)
{
    const Scratch scratch;
    Checkpoints(scratch.Write("newer", ""), {}).Keep({{"x", "1"}});
    EXPECT_EQ(Checkpoints(scratch / "newer", {}).Load().size(), 1);

    Edit(scratch / "newer", "PRAGMA user_version = 4");
    Edit(scratch / "database", "CREATE TABLE cells (a)");
    scratch.Write("text", "These are my notes on prison cells.\n");
    for (const auto& [name, cause] :
         Values{{"newer", "has format 4"}, {"database", "Move it"}, {"text", "Move it"}})
    {
        const std::string before = ReadFile(scratch / name);
        Checkpoints foreign(scratch / name, {});
        EXPECT_THAT(BadInputMessage([&] { foreign.Keep({{"y", "2"}}); }), HasSubstr(cause));
        EXPECT_EQ(ReadFile(scratch / name), before);
    }
}

} // namespace
} // namespace ns3::wsn::test
