// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/evaluate/evaluation.h"
#include "test/datasets/tables.h"

#include "ns3/wsn-hdf5.h"
#include "ns3/wsn-labels.h"

#include <SQLiteCpp/Database.h>
#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#include <hdf5.h>

#include <array>
#include <clocale>

namespace ns3::wsn::test
{
namespace
{

namespace fs = std::filesystem;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

class ForeignFiles : public testing::Test
{
  protected:
    using Files = std::vector<std::pair<std::string, std::string>>;

    /// In the form that the extension names.
    fs::path Pack(const std::string& name, const Files& files) const
    {
        archive* packed = archive_write_new();
        EXPECT_EQ(archive_write_set_format_filter_by_ext(packed, name.c_str()), ARCHIVE_OK);
        archive_write_open_filename(packed, (m_scratch / name).c_str());
        for (const auto& [path, text] : files)
        {
            archive_entry* entry = archive_entry_new();
            archive_entry_set_pathname(entry, path.c_str());
            archive_entry_set_filetype(entry, path.back() == '/' ? AE_IFDIR : AE_IFREG);
            archive_entry_set_size(entry, static_cast<la_int64_t>(text.size()));
            archive_write_header(packed, entry);
            archive_write_data(packed, text.data(), text.size());
            archive_entry_free(entry);
        }
        archive_write_free(packed);
        return m_scratch / name;
    }

    fs::path Database(const std::string& statements) const
    {
        fs::remove(m_scratch / "a.db");
        SQLite::Database((m_scratch / "a.db").string(),
                         SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
            .exec(statements);
        return m_scratch / "a.db";
    }

    /// Adds a dataset to a.h5, as NumPy would hold it.
    fs::path AddDataset(const char* name,
                        hid_t type,
                        const std::vector<hsize_t>& shape,
                        const void* data) const
    {
        const fs::path path = m_scratch / "a.h5";
        const hid_t file = fs::exists(path)
                               ? H5Fopen(path.c_str(), H5F_ACC_RDWR, H5P_DEFAULT)
                               : H5Fcreate(path.c_str(), H5F_ACC_EXCL, H5P_DEFAULT, H5P_DEFAULT);
        const hid_t space = H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr);
        const hid_t dataset =
            H5Dcreate2(file, name, type, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
        if (data != nullptr)
        {
            H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, data);
        }
        H5Dclose(dataset);
        H5Sclose(space);
        H5Fclose(file);
        return m_scratch / "a.h5";
    }

    void ExpectThePlainTable(const fs::path& path) const
    {
        EXPECT_EQ(ContentOf(ReadQuietly(path)), ContentOf(ReadCsvText(m_plain))) << path;
    }

    static std::string Refusal(const fs::path& path)
    {
        return BadInputMessage([&] { ReadQuietly(path); });
    }

    const Scratch m_scratch;
    const std::string m_plain{
        "class,delay,kind,size\nBenign,0.1,it's,7\nflood,,\"a, b\",3\nBenign,2.5,it's,5\n"};
};

TEST_F(ForeignFiles, AnArchiveGivesItsOneTable)
{
    for (const char* name : {"a.zip", "a.tar", "a.tar.gz", "a.tar.bz2", "a.tar.xz", "a.7z"})
    {
        ExpectThePlainTable(Pack(name,
                                 {{"set/", ""},
                                  {"set/README.txt", "Words."},
                                  {"set/t.csv", m_plain},
                                  {"__MACOSX/set/._t.csv", "x"},
                                  {"set/.checkpoints/t.csv", "x"},
                                  {"set/Thumbs.db", "x"},
                                  {"set/paper.pdf", "x"}}));
    }
}

TEST_F(ForeignFiles, AnEntryMayHaveAnyName)
{
    ExpectThePlainTable(Pack("a.tar", {{"./kddcup.data_10_percent", m_plain}}));
    const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const locale_t before = uselocale(utf8);
    const fs::path path =
        Pack("a.zip", {{"Donn\303\251es/README", "x"}, {"Donn\303\251es/t.csv", m_plain}});
    uselocale(before);
    freelocale(utf8);
    Notes notes;
    ReadTable(path, {}, notes);
    EXPECT_THAT(notes, Contains(HasSubstr("its table is Donn\303\251es/t.csv")));
}

TEST_F(ForeignFiles, OtherArchivesAreRefusedWithWhatTheyHold)
{
    EXPECT_THAT(Refusal(Pack("a.zip", {{"train.csv", m_plain}, {"test.csv.xz", m_plain}})),
                HasSubstr("several tables: train.csv, test.csv"));
    EXPECT_THAT(Refusal(Pack("a.zip", {{"paper.pdf", "x"}})), HasSubstr("without a table"));
    EXPECT_THAT(Refusal(Pack("a.zip", {{"t.h5", std::string(9, '\0')}})), HasSubstr("Unpack it"));
    EXPECT_THAT(Refusal(Pack("a.zip", {{"xl/sheet1.xml", "x"}, {"[Content_Types].xml", "x"}})),
                HasSubstr("a workbook. The Python package reads it"));
}

TEST_F(ForeignFiles, AWrongChecksumIsDamage)
{
    WriteTable(ReadCsvText(m_plain), m_scratch / "a.csv.gz");
    std::string bytes = ReadFile(m_scratch / "a.csv.gz");
    bytes[bytes.size() - 8] ^= 1;
    EXPECT_THAT(Refusal(m_scratch.Write("a.csv.gz", bytes)), HasSubstr("damaged"));

    bytes = ReadFile(Pack("a.zip", {{"t.csv", m_plain}}));
    bytes[bytes.find("PK\x01\x02") + 16] ^= 1;
    bytes[bytes.find("PK\x07\x08") + 4] ^= 1;
    EXPECT_THAT(Refusal(m_scratch.Write("a.zip", bytes)), HasSubstr("damaged"));
}

TEST_F(ForeignFiles, ArffTakesBothQuotesAndComments)
{
    const std::string header =
        "\xEF\xBB\xBF% words\r\n@RELATION 'a b'\r\n\r\n@attribute 'class' {Benign, flood}\n"
        "@ATTRIBUTE\tdelay real\n@attribute \"kind\" string\n@attribute size numeric\n";
    const std::string arff = header + "@data\nBenign, 0.1, 'it\\'s', 7\n% it's a "
                                      "remark\n'flood',?,'a, b',3\n\nBenign,2.5,\"it's\",5\n";
    ExpectThePlainTable(m_scratch.Write("a.arff", arff));
    ExpectThePlainTable(Pack("a.zip", {{"t.arff", arff}}));
    EXPECT_EQ(CellsOf(ReadCsvText(
                  "@relation r\n@attribute port{80, 443, other}\n@attribute class string\n@data\n"
                  "80\t'5\\% a\\\\'\t% why\n\"443\" , b % it's\nother,b\n")),
              "port: <80> <443> <other>\nlabel: <5% a\\> <b> <b>\n");
    for (const auto& [text, cause] :
         Files{{header, "no line @data"},
               {header + "@data\n", "no rows"},
               {header + "@data\n{0 flood}\n", "line 9: the rows are sparse"},
               {header + "@data\nflood,1,a,2,{5}\n", "has a weight"},
               {header + "@data\nflood,1,'a,2\n", "never closes"},
               {header + "@data\nflood,1\n", "line 9, column 3"},
               {header + "@attribute bag relational\n", "line 8"}})
    {
        EXPECT_THAT(Refusal(m_scratch.Write("a.arff", text)), HasSubstr(cause));
    }
}

TEST_F(ForeignFiles, Hdf5HasAVectorForEachColumn)
{
    const hid_t padded = H5Tcopy(H5T_C_S1);
    H5Tset_size(padded, 6);
    Hdf5Group file = Hdf5Group::CreateFile(m_scratch / "a.h5");
    file.Write<double>("delay", {0.1, NAN, 2.5});
    file.Write<std::string>("kind", {"it's", "a, b", "it's"});
    file.Write<int32_t>("size", {7, 3, 5});
    file.Close();
    ExpectThePlainTable(AddDataset("class", padded, {3}, "Benignflood\0Benign"));
    EXPECT_THAT(Refusal(AddDataset("weights", padded, {2}, "Benignflood")),
                HasSubstr("'weights' is no column"));
    H5Tclose(padded);
}

TEST_F(ForeignFiles, Hdf5HasAMatrixAndItsLabels)
{
    std::vector<float> x;
    std::vector<int> y;
    std::string text = "x0,x1,label\n";
    for (int row = 0; row < 1500; ++row)
    {
        x.insert(x.end(), {row % 7 / 4.0F, row == 1400 ? INFINITY : row % 5 * 1.0F});
        y.push_back(row % 3);
        text += fmt::format("{},{},{}\n", x[x.size() - 2], x.back(), y.back());
    }
    AddDataset("X", H5T_NATIVE_FLOAT, {1500, 2}, x.data());
    const Table table = ReadQuietly(AddDataset("y", H5T_NATIVE_INT, {1500, 1}, y.data()));
    EXPECT_EQ(ContentOf(table), ContentOf(ReadCsvText(text)));
    EXPECT_TRUE(std::isnan(table.Get("x1").values[1400]));
}

TEST_F(ForeignFiles, Hdf5VectorsXAndYAreColumnsAndTextMayBeBytes)
{
    const hid_t bytes = H5Tcopy(H5T_C_S1);
    H5Tset_size(bytes, H5T_VARIABLE);
    const std::array<const char*, 2> texts{"left", "right"};
    const std::array<double, 2> numbers{0.5, 1.5};
    AddDataset("x", bytes, {2}, texts.data());
    EXPECT_EQ(CellsOf(ReadQuietly(AddDataset("y", H5T_NATIVE_DOUBLE, {2}, numbers.data()))),
              "x: <left> <right>\ny: 0.5 1.5\n");
    H5Tclose(bytes);
}

TEST_F(ForeignFiles, Hdf5PastTheLimitsIsRefusedUnread)
{
    AddDataset("X", H5T_NATIVE_FLOAT, {1'000'000, 501}, nullptr);
    EXPECT_THAT(Refusal(AddDataset("y", H5T_NATIVE_INT, {1'000'000}, nullptr)),
                HasSubstr("too large"));
}

TEST_F(ForeignFiles, SqliteHasOneTable)
{
    const std::string table =
        "CREATE TABLE `my flows` (class, delay REAL, kind TEXT, size); INSERT INTO `my flows` "
        "VALUES ('Benign', 0.1, 'it''s', 7), ('flood', NULL, 'a, b', '3'), ('Benign', 2.5, "
        "'it''s', 5);";
    ExpectThePlainTable(Database(table + "CREATE VIEW v AS SELECT 1"));
    EXPECT_THAT(Refusal(Database(table + "CREATE TABLE b (c)")), HasSubstr("tables: b, my flows"));
    EXPECT_THAT(Refusal(Database(table + "UPDATE `my flows` SET size = x'00'")),
                HasSubstr("row 1, column 'size'"));
    EXPECT_THAT(Refusal(Database(table + "UPDATE `my flows` SET class = NULL")),
                HasSubstr("row 1, column 'class': '' is no label"));
    EXPECT_THAT(Refusal(Database(table + "DELETE FROM `my flows`")), HasSubstr("no rows"));
}

TEST_F(ForeignFiles, InfinityIsMissingAndATwinCountsOnce)
{
    Notes notes;
    const Table table = ReadTable(
        m_scratch.Write("a.csv", " rate, n, n, Label\nInfinity,1,1,a\n-inf,,,b\n2,3,3,a\n"),
        {},
        notes);
    EXPECT_EQ(CellsOf(table), "rate: missing missing 2\nn: 1 missing 3\nlabel: <a> <b> <a>\n");
    EXPECT_THAT(
        notes,
        AllOf(Contains(HasSubstr("missing: 2 in 'rate'")), Contains(HasSubstr("'n' twice"))));
}

TEST_F(ForeignFiles, NslKddNeedsNoHeaderAndItsDifficultyIsNoFeature)
{
    const std::string features = "0,tcp,http,SF,?," + Repeat("1,", 36);
    for (const std::string difficulty : {",21", ",21,", ""})
    {
        const Table table =
            ReadCsvText(fmt::format("{0}normal{1}\n{0}neptune{1}\n", features, difficulty));
        EXPECT_THAT(table.Get(LABEL_COLUMN).categories, ElementsAre("normal", "neptune"));
        EXPECT_THAT(NamesWithRole(table, Role::Feature),
                    AllOf(testing::SizeIs(41), Contains("dst_host_srv_rerror_rate")));
    }
    EXPECT_THAT(
        NamesWithRole(ReadCsvText("src_bytes,dst_host_srv_count,attack,level\n1,2,normal,20\n"),
                      Role::Feature),
        ElementsAre("src_bytes", "dst_host_srv_count"));
}

TEST_F(ForeignFiles, ClassesThatDifferOnlyInUnicodeFormAreOne)
{
    const Table table =
        ReadCsvText("a,label\n1,d\xC3\xA9ni\n2,de\xCC\x81ni\n3,d\xC3\xA9ni\n4,deni\n5,x\x96y\n");
    EXPECT_THAT(table.Get(LABEL_COLUMN).categories, ElementsAre("deni", "d\xC3\xA9ni", "x\x96y"));
    EXPECT_EQ(RowsOfClasses(table, {"DE\xCC\x81NI"}).Rows(), 3);
    EXPECT_THAT(ListUnseen(ReadCsvText("a,label\n1,normal\n2,d\xC3\xA9ni\n"), "de\xCC\x81ni"),
                ElementsAre("d\xC3\xA9ni"));
}

} // namespace
} // namespace ns3::wsn::test
