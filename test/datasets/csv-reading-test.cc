// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/datasets/tables.h"

namespace ns3::wsn::test
{
namespace
{

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string
Refusal(const std::string& text, const std::string& label = "")
{
    return BadInputMessage([&] { ReadCsvText(text, label); });
}

TEST(CsvReading, OrdinaryFormsGiveTheCleanFilesTable)
{
    for (const char* text : {
             "rate,proto,label\n1.5,tcp,normal\n2,udp,dos\n",
             "rate;proto;label\n1.5;tcp;normal\n2;udp;dos",
             "rate\tproto\tlabel\n1,5\ttcp\tnormal\n2\tudp\tdos\n",
             "sep=;\nrate;proto;label\n1,5;tcp;normal\n2,0;udp;dos\n",
             "\xEF\xBB\xBF\"rate\",proto,label\r\n\"1,5\",\"tcp\",\"normal\"\r\n2,udp,dos\r\n",
             "rate,proto,label\r1.5,tcp,normal\r2,udp,dos\r",
             "rate,proto\r,label\n1.5,tcp\r,normal\n2,udp\r,dos\r\r\n",
             "\nrate,proto,label\n,,\n1.5,tcp,normal\n  \n2,udp,dos\n\n",
             "My data,,\nSaved today\nrate,proto,label\n1.5,tcp,normal\n2,udp,dos\n",
             " rate , proto ,label,\n +1.5 , tcp ,normal,\n2e0,udp,dos,\n",
             ",rate,proto,label\n,1.5,tcp,normal\n,2,udp,dos\n",
             "rate,proto,label\n1.5,tcp,normal\n\xEF\xBB\xBFrate,proto,label\n2,udp,dos\n",
             "rate,\tproto,\tlabel\n1.5,\ttcp,\tnormal\n2,\tudp,\tdos\n",
             "rate,proto,Attack Type\n1.5,tcp,BENIGN\n2,udp,dos\n",
             "rate,proto,Class\n1.5,tcp,\" Normal\"\n2,udp,dos\n",
         })
    {
        EXPECT_EQ(CellsOf(ReadCsvText(text)),
                  "rate: 1.5 2\nproto: <tcp> <udp>\nlabel: <normal> <dos>\n")
            << text;
    }
}

TEST(CsvReading, FindsTypesAndMissingValues)
{
    const Table table = ReadCsvText("a,b,c,d\n1,NA,3pc,\n2,0.5,tcp,\n3,,?,\n");
    EXPECT_EQ(CellsOf(table),
              "a: 1 2 3\nb: missing 0.5 missing\nc: <3pc> <tcp> missing\n"
              "d: missing missing missing\n");
    EXPECT_EQ(table.Get("a").type, Column::Type::Integer);
    EXPECT_EQ(table.Get("b").type, Column::Type::Real);
    EXPECT_EQ(table.Find(LABEL_COLUMN), nullptr);
}

TEST(CsvReading, ANumberAmongManyWordsIsACategory)
{
    EXPECT_THAT(ReadCsvText("proto,label\n6,a\ntcp,a\nudp,b\n").Get("proto").categories,
                ElementsAre("6", "tcp", "udp"));
}

TEST(CsvReading, ClassesMergeAcrossSpellingsAndIgnoreRowOrder)
{
    EXPECT_THAT(ReadCsvText("x,label\n1,Worms\n1,dos\n1,DoS\n1,DoS\n1,NORMAL\n1,benign\n")
                    .Get(LABEL_COLUMN)
                    .categories,
                ElementsAre("normal", "DoS", "Worms"));
    EXPECT_THAT(ReadCsvText("x,target\n1,10\n1,2.0\n1,0\n1,2\n").Get(LABEL_COLUMN).categories,
                ElementsAre("0", "2", "10"));
}

TEST(CsvReading, IdentifiersAndOtherLabelsAreNoFeatures)
{
    const std::string text = ",ID,Flow ID,Timestamp,valid,attack_cat,label\n"
                             "0,1,a-b,9,1,Normal,0\n1,2,b-c,8,0,DoS,1\n";
    const Table table = ReadCsvText(text);
    EXPECT_THAT(NamesWithRole(table, Role::Feature), ElementsAre("valid"));
    EXPECT_THAT(NamesWithRole(table, Role::Truth), ElementsAre("label", "original_label"));
    EXPECT_THAT(table.Get(LABEL_COLUMN).categories, ElementsAre("normal", "DoS"));

    const Table binary = ReadCsvText(text, "label");
    EXPECT_THAT(NamesWithRole(binary, Role::Feature), ElementsAre("valid"));
    EXPECT_THAT(binary.Get(LABEL_COLUMN).categories, ElementsAre("0", "1"));
}

TEST(CsvReading, AFileWithoutAHeaderTakesTheLabelByPosition)
{
    const std::string text = "1,0.5,up\n2,0.25,down\n";
    const Table table = ReadCsvText(text, "3");
    EXPECT_EQ(CellsOf(table), "column_1: 1 2\ncolumn_2: 0.5 0.25\nlabel: <up> <down>\n");
    EXPECT_THAT(NamesWithRole(table, Role::Feature), ElementsAre("column_2"));
    EXPECT_THAT(Refusal(text), HasSubstr("--label 3"));
    EXPECT_THAT(Refusal(text, "4"), HasSubstr("from 1 to 3"));
}

TEST(CsvReading, AFirstRowOfTextsThatRecurIsNoHeader)
{
    EXPECT_EQ(ReadCsvText("tcp,up\nudp,down\ntcp,down\nudp,up\n", "2").Rows(), 4);
    EXPECT_EQ(ReadCsvText("proto,way\nudp,down\ntcp,down\nudp,up\n", "2").Rows(), 3);
}

TEST(CsvReading, RowsThatCountLikeAHeaderStayRows)
{
    EXPECT_EQ(ReadCsvText("7,0,1,a\n5,6,7,b\n", "4").Rows(), 2);
    EXPECT_EQ(ReadCsvText("0,1,a\n5,6,a\n", "3").Rows(), 2);
    EXPECT_EQ(ReadCsvText("0,1,2\n0,1,2\n5,6,1\n0,1,2\n").Rows(), 3);
    EXPECT_EQ(ReadCsvText("1,2,3,label\n5,6,7,b\n", "4").Rows(), 1);
}

TEST(CsvReading, AttacksAloneGetNoNormalCode)
{
    const Table table =
        ReadCsvText("Is_CH,ADV_S,ADV_R,SCH_S,label\n1,1,0,1,3\n1,1,0,2,3\n0,0,1,0,3\n");
    EXPECT_THAT(table.Get(LABEL_COLUMN).categories, ElementsAre("3"));
}

TEST(CsvReading, ColumnsThatNumberTheRowsAreNoFeatures)
{
    std::string text = "rising,x,shuffled,sparse,label\n";
    for (int row = 1; row <= 22; ++row)
    {
        for (const int cell : {row * row, row % 5, row * 7 % 23, row * 7 % 23 * 2})
        {
            text += std::to_string(cell) + ",";
        }
        text += row % 2 == 0 ? "a\n" : "b\n";
    }
    EXPECT_THAT(NamesWithRole(ReadCsvText(text), Role::Feature), ElementsAre("x", "sparse"));
    EXPECT_THAT(NamesWithRole(ReadCsvText(text.substr(text.find('\n')), "5"), Role::Key),
                ElementsAre("column_1", "column_3"));
}

TEST(CsvReading, WhatPandasAddsIsNoFeature)
{
    const Table table =
        ReadCsvText(",Unnamed: 0,x,attack_cat_DoS,label_enc,label\n0,0,5,1,3,No Attack\n");
    EXPECT_THAT(NamesWithRole(table, Role::Feature), ElementsAre("x"));
    EXPECT_THAT(table.Get(LABEL_COLUMN).categories, ElementsAre("normal"));
}

TEST(CsvReading, KnownLayoutsNeedNoHeader)
{
    for (const Layout layout : {Layout::Native, Layout::WsnDs})
    {
        const Scratch scratch;
        WriteTable(MadeUpRecords(1, 2, 3), scratch / "a.csv", layout);
        std::istringstream lines(ReadFile(scratch / "a.csv"));
        std::string line;
        std::string indexed;
        for (std::getline(lines, line); std::getline(lines, line);)
        {
            indexed += "7," + line + "\n";
        }
        EXPECT_THAT(CellsOf(ReadCsvText(indexed)),
                    testing::StartsWith(CellsOf(ReadQuietly(scratch / "a.csv"))));
    }
    const Table flows = ReadCsvText(Repeat("9,0.5,tcp,-,FIN," + Repeat("1,", 38) + "DoS,1\n", 2));
    EXPECT_EQ(NamesWithRole(flows, Role::Feature).size(), 42);
    EXPECT_THAT(flows.Get(LABEL_COLUMN).categories, ElementsAre("DoS"));
}

TEST(CsvReading, NamesInOtherScriptsStayApart)
{
    EXPECT_THAT(Refusal("x,类别\n1,a\n", "温度"), HasSubstr("unknown column"));
}

TEST(CsvReading, UnswNb15TakesThePublishedNamesAndOrder)
{
    EXPECT_EQ(
        CellsOf(ReadCsvText("LABEL,Attack Cat,CT STATE TTL,Sttl,Proto,ID\n1,DoS,2,9,tcp,4\n")),
        "id: 4\nproto: <tcp>\nsttl: 9\nct_state_ttl: 2\nlabel: <DoS>\noriginal_label: 1\n");
}

TEST(CsvReading, TakesTheNumberedHeaderOfPandas)
{
    EXPECT_EQ(CellsOf(ReadCsvText("0,1,label\n5,6,a\n")), "0: 5\n1: 6\nlabel: <a>\n");
}

TEST(CsvReading, BrokenFilesNameThePlaceAndTheCause)
{
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "is empty"},
        {"a,label\n", "no rows"},
        {"words\nmore words\n", "only one column"},
        {"a,b,label\n1,2,x\n\n1,x\n1,2,x\n", "line 4, column 3: the row has 2 cells"},
        {"a,label\n1,\"x\ny\"\n1,x,3\n", "line 4, column 3: the row has 3 cells"},
        {"a,label\n1,x\noops,x\n", "line 3, column 'a': 'oops' is not a number"},
        {"a,label\noops,x\n" + Repeat("1,x\n", 2000), "line 2, column 'a': 'oops'"},
        {"a,label\n" + Repeat("1,x\n", 2000) + "oops,x\n", "line 2002, column 'a': 'oops'"},
        {"a,label\n" + Repeat("-,x\n", 2000) + "1,x\n", "line 2, column 'a': '-'"},
        {"a,label\n5,x\n\"1,234.5\",x\n\"2,345.5\",x\n", "'1,234.5' is not a number"},
        {"a,label\n\"1,234.5\",x\n", "'1,234.5' is not a number"},
        {"a,label\n12%,x\n13 m,x\n", "'12%' is not a number"},
        {"a,label\n−66.5,x\n", "is not a number"},
        {"a,label\n(66.5),x\n(70),x\n", "'(66.5)' is not a number"},
        {"a,label\n66.5-,x\n70-,x\n", "'66.5-' is not a number"},
        {"a,label\n1e999,x\n", "out of range"},
        {"a,label\n\"1,234\",x\n5,x\n", "line 2, column 'a': '1,234' may have"},
        {"a;label\n1.234;x\n5;x\n", "line 2, column 'a': '1.234' may have"},
        {"a;b;label\n1.234;0,5;x\n", "one decimal mark"},
        {"a,label\n1,x\n2,\n", "line 3, column 'label': '' is no label"},
        {"a,label\n1,x\n2,\"y\n3,z\n", "line 3: a quote opens and never closes"},
        {"a,label\n1,x\n2,\"y\"z\n", "line 3: column 2 has a stray quote"},
        {"a,a,label\n1,2,x\n", "two columns are named 'a'"},
        {"a,class,target\n1,2,3\n", "'class' or 'target'. Choose with --label"},
        {"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
        {"PAR1\x15", "a Parquet file. The Python package reads it"},
        {std::string("\xFF\xFEx\0,\0", 6), "CSV UTF-8"},
        {"a,label\n1," + std::string(1 << 20, 'x'), "line 2: the row is longer than the limit"},
        {Repeat("a,", 2000) + "label\n", "2000 columns"},
    };
    for (const auto& [text, message] : cases)
    {
        EXPECT_THAT(BadInputMessage([&content = text] { ReadCsvText(content); }),
                    AllOf(HasSubstr("in.csv"), HasSubstr(message)));
    }
    EXPECT_THAT(Refusal("rate,label\n1,x\n", "rat"), HasSubstr("Did you mean 'rate'"));
}

TEST(CsvReading, UnswNb15AsPublished)
{
    SKIP_WITHOUT_REAL_DATA("UNSW_NB15_testing-set.csv.gz");
    const Table table = ReadQuietly(RealData("UNSW_NB15_testing-set.csv.gz"));
    EXPECT_EQ(table.Rows(), 82332U);
    EXPECT_EQ(NamesWithRole(table, Role::Feature).size(), 42U);
    EXPECT_THAT(
        table.Get(LABEL_COLUMN).CountCategories(),
        testing::IsSupersetOf({testing::Pair("normal", 37000U), testing::Pair("DoS", 4089U)}));
}

TEST(CsvReading, UnswNb15AsAUserSavedIt)
{
    SKIP_WITHOUT_REAL_DATA("unsw-semicolons.csv");
    EXPECT_THAT(ReadQuietly(RealData("unsw-semicolons.csv")).Get(LABEL_COLUMN).CountCategories(),
                ElementsAre(testing::Pair("0", 243U), testing::Pair("1", 757U)));
}

} // namespace
} // namespace ns3::wsn::test
