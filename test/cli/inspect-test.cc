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

TEST(InspectVerb, ComparesNumbersAndTextsClassByClass)
{
    const Scratch scratch;
    scratch.Write("a.csv",
                  "x,kind,own,label\n1,up,0,normal\n2,up,0,normal\n3,up,0,normal\n4,down,0,normal\n"
                  ",down,0,normal\n9,up,0,dos\n");
    scratch.Write("b.csv", "label,kind,x\nworm,up,7\nnormal,down,3\nnormal,left,5\n");
    const auto json = nlohmann::json::parse(
        scratch.Run({"inspect", "a.csv", "--against", "b.csv", "--json"}).out);
    const auto& classes = json.at("against");
    ASSERT_EQ(classes.size(), 3);
    EXPECT_EQ(classes[0].at("class"), "normal");
    EXPECT_EQ(classes[0].at("columns").at("x").dump(),
              R"({"distance":0.5,"other_quartiles":[3.5,4.0,4.5],"quartiles":[1.75,2.5,3.25]})");
    EXPECT_DOUBLE_EQ(classes[0].at("columns").at("kind").at("distance"), 0.6);
    EXPECT_EQ(classes[1].at("other_rows"), 0);
    EXPECT_TRUE(classes[1].at("columns").at("x").at("distance").is_null());
    EXPECT_EQ(classes[2].at("class"), "worm");
    EXPECT_THAT(json.at("notes").dump(), HasSubstr("as text: own."));
    EXPECT_THAT(scratch.Run({"inspect", "a.csv", "--against", "b.csv"}).out,
                ContainsRegex("normal: 5 rows against 2\n.*x +1.75, 2.5, 3.25 +3.5, 4, 4.5 +0.50"));

    scratch.Write("c.csv", "y,label\n1,normal\n");
    const ProgramResult apart = scratch.Run({"inspect", "a.csv", "--against", "c.csv"});
    EXPECT_EQ(apart.status, 2);
    EXPECT_THAT(apart.err, HasSubstr("no feature in common"));
}

TEST(InspectVerb, ComparesRecordsByWhatTheNodeWasInItsRound)
{
    const Scratch scratch;
    WriteTable(MadeUpRecords(1, 10, 3), scratch / "a.h5");
    const auto json =
        nlohmann::json::parse(scratch.Run({"inspect", "a.h5", "--against", "a.h5", "--json"}).out);
    std::map<std::string, int> rows;
    for (const auto& entry : json.at("against"))
    {
        rows[entry.at("part")] += entry.at("rows").get<int>();
        EXPECT_EQ(entry.at("columns").at("energy_spent_j").at("distance"), 0);
    }
    // Every fifth row has neither joins nor schedules.
    EXPECT_EQ(rows,
              (std::map<std::string, int>{{"all", 30},
                                          {"heads with members", 8},
                                          {"heads without members", 2},
                                          {"members with a head", 16},
                                          {"nodes without a head", 4}}));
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
