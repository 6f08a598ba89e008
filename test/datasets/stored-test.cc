// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/dataset-writer.h"
#include "test/datasets/tables.h"

#include "ns3/wsn-hdf5.h"

#include <SQLiteCpp/Database.h>

namespace ns3::wsn::test
{
namespace
{

using testing::ElementsAre;
using testing::HasSubstr;

std::string
RefusalOf(const std::filesystem::path& path)
{
    return BadInputMessage([&] { ReadQuietly(path); });
}

TEST(DatasetWriter, BatchesAddUpAcrossChunks)
{
    const Scratch scratch;
    Table batch = MadeUpRecords(1, 2, 500);
    Table whole;
    DatasetWriter writer(scratch / "a.h5");
    while (whole.Rows() < Hdf5Group::CHUNK_VALUES)
    {
        writer.Append("records", batch);
        whole.Append(batch);
    }
    // After a chunk is written: a missing integer, and categories in another order, one of them
    // new.
    batch.Get("rank").values[3] = NAN;
    batch.Get(LABEL_COLUMN).categories = {"sybil", NORMAL_LABEL};
    writer.Append("records", batch);
    whole.Append(batch);
    writer.Close();
    EXPECT_TRUE(ContentOf(ReadQuietly(scratch / "a.h5")) == ContentOf(whole));
}

TEST(DatasetWriter, WritesNumbersAsNumbers)
{
    const Scratch scratch;
    WriteTable(MadeUpRecords(1, 1, 2), scratch / "a.h5");
    const Hdf5Group root = Hdf5Group::OpenFile(scratch / "a.h5");
    EXPECT_EQ(root.GetAttribute<int64_t>("format_version"), 1);
    EXPECT_EQ(root.GetAttribute<int64_t>("seed"), 7);
    EXPECT_EQ(root.GetAttribute<double>("slot_s"), 0.0336);
    EXPECT_THAT(root.OpenGroup("records").Read<int64_t>("head_id"), ElementsAre(0, -1));
}

TEST(DatasetWriter, ATableMayHaveNoRows)
{
    const Scratch scratch;
    WriteTable(EmptyRecords(), scratch / "a.h5");
    EXPECT_EQ(ContentOf(ReadQuietly(scratch / "a.h5")), ContentOf(EmptyRecords()));
}

TEST(DatasetWriter, AFileThatWasNotClosedIsNoDataset)
{
    const Scratch scratch;
    DatasetWriter(scratch / "a.h5").Append("records", MadeUpRecords(1, 1, 2));
    EXPECT_THAT(RefusalOf(scratch / "a.h5"), HasSubstr("holds no records"));
}

TEST(StoredDataset, AnotherColumnCanBeTheLabel)
{
    const Scratch scratch;
    WriteTable(MadeUpRecords(1, 1, 3), scratch / "a.h5");
    const Table table = ReadQuietly(scratch / "a.h5", "compromised");
    EXPECT_THAT(CellsOf(table), HasSubstr("\nlabel: <1> <0> <0>"));
    EXPECT_THAT(NamesWithRole(table, Role::Truth), ElementsAre("original_label", "label"));
}

TEST(StoredDataset, TruncatedFilesAreRefused)
{
    const Scratch scratch;
    for (const char* name : {"a.h5", "a.sqlite", "a.csv.gz"})
    {
        WriteTable(MadeUpRecords(1, 10, 100), scratch / name);
        std::filesystem::resize_file(scratch / name, file_size(scratch / name) * 3 / 4);
        EXPECT_THAT(RefusalOf(scratch / name), testing::AllOf(HasSubstr(name), HasSubstr("again")));
    }
}

TEST(StoredDataset, ANewerHdf5FileIsRefused)
{
    const Scratch scratch;
    Hdf5Group::CreateFile(scratch / "a.h5").SetAttribute<int64_t>("format_version", 2);
    EXPECT_THAT(RefusalOf(scratch / "a.h5"), HasSubstr("format version 2"));
}

TEST(StoredDataset, ColumnsNamedLikeSqlitesRowNumberKeepTheRowsInOrder)
{
    const Scratch scratch;
    Table table = MadeUpRecords(1, 1, 3);
    for (const char* name : {"_ROWID_", "rowid", "oid"})
    {
        table.columns.push_back({name, Column::Type::Integer, Role::Key, "", "", {}, {9, 4, 6}});
    }
    WriteTable(table, scratch / "a.sqlite");
    SQLite::Database((scratch / "a.sqlite").string(), SQLite::OPEN_READWRITE)
        .exec("CREATE INDEX mine ON records (oid)");
    Notes notes;
    EXPECT_THAT(ReadTable(scratch / "a.sqlite", {}, notes).Get("oid").values,
                testing::ElementsAre(9, 4, 6));
}

TEST(StoredDataset, AnEditedSqliteFileIsChecked)
{
    const Scratch scratch;
    const std::vector<std::pair<const char*, const char*>> cases{
        {"UPDATE metadata SET value = 2 WHERE key = 'format_version'", "format version 2"},
        {"UPDATE records SET rank = 'x' WHERE node = 1", "row 2, column 'rank': there is text"},
        {"UPDATE records SET rssi_dbm = 9e999", "row 1, column 'rssi_dbm': the value is infinite"},
        {"UPDATE records SET label = NULL", "column 'label': the value is missing"},
        {"UPDATE columns SET role = 'feture'", "Did you mean 'feature'"},
        {"ALTER TABLE records DROP COLUMN rank", "no such column: rank"},
        {"UPDATE metadata SET key = '' WHERE key = 'seed'", "name of the metadata '' is empty"},
        {"UPDATE columns SET name = 'rank' WHERE name = 'node'",
         "column 'rank' is empty, repeated"},
        {"DROP TABLE records", "holds no records"},
    };
    for (const auto& [edit, message] : cases)
    {
        WriteTable(MadeUpRecords(1, 1, 3), scratch / "a.sqlite");
        SQLite::Database((scratch / "a.sqlite").string(), SQLite::OPEN_READWRITE).exec(edit);
        EXPECT_THAT(RefusalOf(scratch / "a.sqlite"), HasSubstr(message));
    }
}

} // namespace
} // namespace ns3::wsn::test
