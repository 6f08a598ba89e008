// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/datasets/tables.h"

#include <nlohmann/json.hpp>

namespace ns3::wsn::test
{
namespace
{

using testing::ContainsRegex;
using testing::HasSubstr;

TEST(InspectVerb, GivesRowsLabelsRunsAndColumnsAsJson)
{
    const Scratch scratch;
    WriteTable(MadeUpRecords(2, 2, 3), scratch / "a.h5");
    const auto json = nlohmann::json::parse(scratch.Run({"inspect", "a.h5", "--json"}).out);
    EXPECT_EQ(json.at("format"), "HDF5");
    EXPECT_EQ(json.at("rows"), 12);
    EXPECT_EQ(json.at("runs"), 2);
    EXPECT_EQ(json.at("labels").dump(), R"({"grayhole":2,"normal":10})");
    const auto& headId = json.at("columns").at(4);
    EXPECT_EQ(headId.at("name"), "head_id");
    EXPECT_EQ(headId.at("role"), "key");
    EXPECT_EQ(headId.at("min"), -1);
}

TEST(InspectVerb, ShowsRangesAndGapsAndAsksForALabel)
{
    const Scratch scratch;
    scratch.Write("a.csv", "x,kind\n,up\n2.5,up\n-1,down\n4,up\n");
    const ProgramResult plain = scratch.Run({"inspect", "a.csv"});
    EXPECT_EQ(plain.status, 0);
    EXPECT_THAT(plain.out, ContainsRegex("x +feature +real +-1 to 4 +1\n"));
    EXPECT_THAT(plain.err, HasSubstr("no label column"));
    EXPECT_THAT(scratch.Run({"inspect", "a.csv", "--label", "kind"}).out,
                ContainsRegex("up +3 +75.00%"));
}

TEST(InspectVerb, SaysWhatWouldMislead)
{
    const Scratch scratch;
    scratch.Write("a.csv", "x,flat,label\n1,0,normal\n1,0,normal\n1,0,dos\n2,0,dos\n");
    const std::string text = scratch.Run({"inspect", "a.csv"}).out;
    EXPECT_THAT(text, ContainsRegex("duplicates of an earlier row +1 +25.00%"));
    EXPECT_THAT(text, ContainsRegex("another label +3 "));
    EXPECT_THAT(text, ContainsRegex("constant features +1 *\n +flat\n"));
    EXPECT_THAT(text, ContainsRegex("x > 1 +75.00%"));
}

TEST(InspectVerb, FindsTheFlawsOfWsnDs)
{
    SKIP_WITHOUT_REAL_DATA("WSN-DS.csv.gz");
    const auto json = nlohmann::json::parse(
        Scratch().Run({"inspect", RealData("WSN-DS.csv.gz").string(), "--json"}).out);
    EXPECT_EQ(json.at("duplicates"), 8873);
    EXPECT_EQ(json.at("runs"), 139);
    EXPECT_EQ(json.at("groups"), 136);
    const auto& best = json.at("single_column").at("rules").at(0);
    EXPECT_EQ(best.at("condition"), "is_head > 0");
    EXPECT_NEAR(best.at("accuracy").get<double>(), 0.974, 0.0005);
}

} // namespace
} // namespace ns3::wsn::test
