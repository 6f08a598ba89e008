// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/datasets/tables.h"

#include <rapidcheck/gtest.h>

#include <cstring>

namespace ns3::wsn::test
{
namespace
{

/// Short texts, made of what troubles a CSV reader, a spreadsheet or a query.
rc::Gen<std::string>
AwkwardText()
{
    const auto piece =
        rc::gen::elementOf(Texts{"a", "é",  "1",  "0", ".", ",", ";", "\t", " ",   "\"", "'",
                                 "`", "\n", "\r", "=", "-", "+", "@", "NA", "inf", "/",  "%"});
    return rc::gen::map(rc::gen::resize(4, rc::gen::container<Texts>(rc::gen::resize(100, piece))),
                        [](const Texts& pieces) {
                            std::string text;
                            for (const std::string& part : pieces)
                            {
                                text += part;
                            }
                            return text;
                        });
}

double
AnyFiniteDouble()
{
    const uint64_t bits = *rc::gen::resize(100, rc::gen::arbitrary<uint64_t>());
    double value = 0;
    std::memcpy(&value, &bits, sizeof value);
    return std::isfinite(value) && *rc::gen::arbitrary<bool>()
               ? value
               : *rc::gen::arbitrary<int>() / 1000.0;
}

Table
AnyTable()
{
    using Type = Column::Type;
    const int rows = *rc::gen::inRange(1, 12);
    Table table{{{LABEL_COLUMN, Type::Category, Role::Truth, "", "", {NORMAL_LABEL, "7", "=x"}}}};
    for (int i = *rc::gen::inRange(1, 6); i > 0; --i)
    {
        table.columns.push_back({"=" + *AwkwardText() + std::to_string(i),
                                 *rc::gen::element(Type::Integer, Type::Real, Type::Category),
                                 *rc::gen::element(Role::Key, Role::Feature, Role::Truth),
                                 *AwkwardText(),
                                 *AwkwardText()});
    }
    for (Column& column : table.columns)
    {
        for (int row = 0; row < rows; ++row)
        {
            double value = NAN;
            if (column.name == LABEL_COLUMN)
            {
                value = *rc::gen::element(0, 1, 2);
            }
            else if (*rc::gen::element(true, true, true, false))
            {
                value = column.type == Type::Category ? column.Intern(*AwkwardText())
                        : column.type == Type::Real   ? AnyFiniteDouble()
                                                      : *rc::gen::arbitrary<int>();
            }
            column.values.push_back(value);
        }
    }
    table.metadata = {{"text", *AwkwardText()}, {"seed", "18446744073709551615"}, {"rate", "0.1"}};
    return table;
}

Table
Through(const Table& table, const char* name)
{
    const Scratch scratch;
    WriteTable(table, scratch / name);
    return ReadQuietly(scratch / name);
}

RC_GTEST_PROP(RoundTrip, Hdf5AndSqliteKeepEverything, ())
{
    const Table table = AnyTable();
    RC_ASSERT(ContentOf(Through(table, "a.h5")) == ContentOf(table));
    RC_ASSERT(ContentOf(Through(table, "a.sqlite")) == ContentOf(table));
}

RC_GTEST_PROP(RoundTrip, CsvKeepsEveryCell, ())
{
    const Table table = AnyTable();
    RC_ASSERT(CellsOf(Through(table, *rc::gen::arbitrary<bool>() ? "a.csv" : "a.csv.gz")) ==
              CellsOf(table));
}

TEST(RoundTrip, CsvHoldsShortNumbersAndNoFormula)
{
    const Scratch scratch;
    const Table table{
        {{"@a", Column::Type::Category, Role::Feature, "", "", {"=1+1", "-", "x,y"}, {0, 1, 2}},
         {"b", Column::Type::Real, Role::Feature, "", "", {}, {0.1, -3, 1e-300}}}};
    WriteTable(table, scratch / "a.csv");
    EXPECT_EQ(ReadFile(scratch / "a.csv"), "'@a,b\n'=1+1,0.1\n-,-3\n\"x,y\",1e-300\n");
}

} // namespace
} // namespace ns3::wsn::test
