// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/datasets/tables.h"
#include "test/harness/program-fixture.h"

#include <hdf5.h>

namespace ns3::wsn::test
{
namespace
{

using testing::HasSubstr;

/// What is past a limit would need many times the memory that the program gets here.
class Limits : public ProgramFixture
{
  protected:
    void SetUp() override
    {
#ifdef __SANITIZE_ADDRESS__
        GTEST_SKIP() << "the sanitizer needs more address space than the cap leaves";
#endif
    }

    void ExpectRefusedUnderCap(const std::string& arguments, const std::string& cause) const
    {
        EXPECT_THAT(Refusal(arguments + " --threads 2", "ulimit -v 1000000;"), HasSubstr(cause))
            << arguments;
    }

    /// gzip files may be put end to end, which makes a huge one quickly.
    void WriteHuge(const std::string& header, const std::string& block, int blocks) const
    {
        m_scratch.Write("header", header);
        m_scratch.Write("block", block);
        m_scratch.Run({"-c", "gzip -f header block"}, "sh");
        m_scratch.Write("huge.csv.gz",
                        ReadFile(m_scratch / "header.gz") +
                            Repeat(ReadFile(m_scratch / "block.gz"), blocks));
    }

    static std::string Header(int features)
    {
        std::string header;
        for (int i = 0; i < features; ++i)
        {
            header += "f" + std::to_string(i) + ",";
        }
        return header + "label\n";
    }
};

TEST_F(Limits, OfScenarios)
{
    ExpectRefusedUnderCap("run clean --set field.nodes=60001", "from 1 to 60000");
    ExpectRefusedUnderCap("run clean --set 'field.tiles=[1000, 1000]'", "limits are 60000");
    ExpectRefusedUnderCap("run clean --set rounds=1000001", "to 1000000");
    ExpectRefusedUnderCap("sweep energy-heads --set sweep.seeds=100000", "limits are");
    m_scratch.Write("many.txt", Repeat("1 2\n", 4'000'000));
    ExpectRefusedUnderCap("run clean --set field.positions=many.txt", "60000 positions");
}

TEST_F(Limits, OfRowsAndCells)
{
    WriteHuge(Header(3), Repeat("1,2,3,a\n", 100'000), 501);
    ExpectRefusedUnderCap("inspect huge.csv.gz", "50000000 rows");
    WriteHuge(Header(1999), Repeat(Repeat("1,", 1999) + "a\n", 1000), 251);
    ExpectRefusedUnderCap("evaluate huge.csv.gz", "500000000 cells");
}

TEST_F(Limits, OfColumnsAndLines)
{
    WriteHuge(Header(2000), Repeat("1,", 2000) + "a\n", 1);
    ExpectRefusedUnderCap("inspect huge.csv.gz", "2000 columns");
    WriteHuge(Header(1), Repeat("1", 1'000'000), 2000);
    ExpectRefusedUnderCap("inspect huge.csv.gz", "longer than the limit");
}

TEST_F(Limits, OfCategoriesAndClasses)
{
    const auto write = [&](int features, int texts, int classes) {
        std::string text = Header(features);
        for (int row = 0; row < 30'000; ++row)
        {
            text += Repeat("t" + std::to_string(row / 2 % texts) + ",", features) + "c" +
                    std::to_string(row % classes) + "\n";
        }
        m_scratch.Write("a.csv", text);
    };
    write(1, 15'000, 2);
    ExpectRefusedUnderCap("train a.csv --out m.h5", "a feature may have 1000");
    write(11, 1000, 2);
    ExpectRefusedUnderCap("train a.csv --out m.h5", "limits are 10000 inputs");
    write(1, 2, 1001);
    ExpectRefusedUnderCap("inspect a.csv", "a label may have 1000");
}

TEST_F(Limits, OfModels)
{
    WriteTable(MadeUpRecords(2, 10, 5), m_scratch / "a.h5");
    for (const char* model :
         {"random-forest --param trees=1000000000", "mlp --param units=1000000000"})
    {
        ExpectRefusedUnderCap(std::string("train a.h5 --out m.h5 --model ") + model, "1000000000");
    }
}

TEST_F(Limits, AnHdf5FileIsNotTakenAtItsWord)
{
    for (const auto& [rows, cause] :
         {std::pair<hsize_t, const char*>{400'000'000, "too large"}, {19'000'000, "damaged"}})
    {
        WriteTable(MadeUpRecords(1, 1, 2), m_scratch / "a.h5");
        const hid_t file = H5Fopen((m_scratch / "a.h5").c_str(), H5F_ACC_RDWR, H5P_DEFAULT);
        for (const std::string& name : EmptyRecords().ColumnNames())
        {
            const hid_t column = H5Dopen2(file, ("records/" + name).c_str(), H5P_DEFAULT);
            H5Dset_extent(column, &rows);
            H5Dclose(column);
        }
        H5Fclose(file);
        ExpectRefusedUnderCap("inspect a.h5", cause);
    }
}

} // namespace
} // namespace ns3::wsn::test
