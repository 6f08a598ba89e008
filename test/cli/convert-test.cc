// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/dataset-writer.h"
#include "test/datasets/tables.h"

namespace ns3::wsn::test
{
namespace
{

using testing::ElementsAre;
using testing::HasSubstr;

void
WriteRun(const std::filesystem::path& path)
{
    DatasetWriter writer(path);
    writer.Append("nodes",
                  {{{"x_m", Column::Type::Real, Role::Key, "m", "East", {}, {1.5, 2, 3}}}});
    writer.Append("records", MadeUpRecords(1, 2, 3));
    writer.Close();
}

TEST(ConvertVerb, SqliteCarriesEveryTable)
{
    const Scratch scratch;
    WriteRun(scratch / "a.h5");
    EXPECT_EQ(scratch.Run({"convert", "a.h5", "b.sqlite"}).out, "Wrote 6 rows to b.sqlite\n");
    EXPECT_EQ(scratch.Run({"convert", "b.sqlite", "c.h5"}).err, "");
    EXPECT_TRUE(ReadFile(scratch / "c.h5") == ReadFile(scratch / "a.h5"));
}

TEST(ConvertVerb, SaysWhatCsvDrops)
{
    const Scratch scratch;
    WriteRun(scratch / "a.h5");
    const ProgramResult result = scratch.Run({"convert", "a.h5", "b.csv", "--layout", "wsn-ds"});
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.err, HasSubstr("no room for the table 'nodes', the column 'rssi_dbm'"));
    EXPECT_THAT(ReadFile(scratch / "b.csv"), testing::StartsWith(" id, Time, Is_CH,"));
}

TEST(ConvertVerb, ReplacesAnOutputOnlyByForce)
{
    const Scratch scratch;
    scratch.Write("a.csv", "x;kind\n1;up\n");
    scratch.Write("b.csv", "precious");
    EXPECT_EQ(scratch.Run({"convert", "a.csv", "b.csv"}).status, 2);
    EXPECT_EQ(ReadFile(scratch / "b.csv"), "precious");
    EXPECT_EQ(scratch.Run({"convert", "a.csv", "b.csv", "--force", "--label", "kind"}).status, 0);
    EXPECT_EQ(ReadFile(scratch / "b.csv"), "x,label\n1,up\n");
}

TEST(ConvertVerb, BadInputWritesNothingAndLosesNothing)
{
    const Scratch scratch;
    scratch.Write("a.csv", "x;label\n1;up\n");
    const std::vector<std::pair<Texts, const char*>> cases{
        {{"convert", "a.csv", "./a.csv", "--force"}, "the input itself"},
        {{"convert", "gone.csv", "b.h5"}, "gone.csv: No such file"},
        {{"convert", ".", "b.h5"}, "is a folder"},
        {{"convert", "a.csv", "b.xlsx"}, "End the name in .csv"},
        {{"convert", "a.csv", "b.csv", "--layout", "wsnds"}, "Did you mean 'wsn-ds'"},
        {{"convert", "a.csv", "b.h5", "--layout", "wsn-ds"}, "is for CSV"},
        {{"convert", "a.csv", "b.csv", "--layout", "wsn-ds"}, "does not fit"},
    };
    for (const auto& [arguments, message] : cases)
    {
        const ProgramResult result = scratch.Run(arguments);
        EXPECT_EQ(result.status, 2);
        EXPECT_THAT(result.err, HasSubstr(message));
    }
    EXPECT_THAT(scratch.List(), ElementsAre("a.csv"));
    EXPECT_EQ(ReadFile(scratch / "a.csv"), "x;label\n1;up\n");
}

TEST(ConvertVerb, AFullDiskIsAFailureAndLeavesNothing)
{
    const Scratch scratch;
    WriteTable(MadeUpRecords(1, 20, 100), scratch / "a.h5");
    for (const char* name : {"b.csv", "b.csv.gz", "b.h5", "b.sqlite"})
    {
        const ProgramResult result =
            scratch.Run({"-c",
                         R"(trap '' XFSZ; ulimit -f 8; exec "$0" convert a.h5 "$1")",
                         BuildPath("wsn-ids"),
                         name},
                        "sh");
        EXPECT_EQ(result.status, 1) << name;
        EXPECT_THAT(result.err, HasSubstr("has room"));
    }
    EXPECT_THAT(scratch.List(), ElementsAre("a.h5"));
}

} // namespace
} // namespace ns3::wsn::test
