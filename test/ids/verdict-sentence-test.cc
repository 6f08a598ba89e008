// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/explain/phrases.h"
#include "ids/explain/verdict-sentence.h"
#include "ids/preprocess/derivation.h"
#include "test/ids/toy-tables.h"

#include <gmock/gmock.h>

#include <array>

namespace ns3::wsn::test
{
namespace
{

using testing::EndsWith;

/// The sentence on the first row, which is the one attack.
std::string
SentenceOf(Table table)
{
    std::vector<std::string> labels(table.Rows(), "normal");
    labels[0] = "dos";
    table.columns.push_back(TextColumn(LABEL_COLUMN, labels));
    Notes notes;
    PipelineOptions options{"decision-tree"};
    options.resampling = Resampling::None;
    const Pipeline pipeline = Pipeline::Fit(table, options, notes);
    return DescribeVerdict(table,
                           FindHonestRows(pipeline, table),
                           Explain(pipeline, table, {0}, 1),
                           0,
                           "It");
}

std::string
SentenceOf(double value, double usual)
{
    return SentenceOf({{NumberColumn("x", {value, usual, usual, usual})}});
}

TEST(VerdictSentence, GivesThreeDigitsUnlessTheNumbersNeedMore)
{
    EXPECT_THAT(SentenceOf(0.01234567, 98.76543),
                EndsWith("Its x is 0.0123; for normal rows that is usually 98.8."));
    EXPECT_THAT(SentenceOf(-1234567.8, 999.2),
                EndsWith("Its x is -1234568; for normal rows that is usually 999."));
    EXPECT_THAT(SentenceOf(49.99912, 49.99834),
                EndsWith("Its x is 49.999; for normal rows that is usually 49.998."));
}

TEST(VerdictSentence, ComparesAHeadWithHonestHeadsAndNotWithTheManyMembers)
{
    EXPECT_EQ(
        SentenceOf({{NumberColumn("is_head", {1, 1, 1, 1, 0, 0, 0, 0, 0}),
                     NumberColumn("forwarded_share", {0.51, 0.98, 1, 1, 0, 0, 0, 0, 0.51})}}),
        "It was flagged as dos. The model put the chance of an attack at 100%. It sent 51% of "
        "the packets that it owed the base station; for honest heads that is usually 98% to 100%.");
}

TEST(VerdictSentence, InTheReportedViewAPacketThatDidNotArriveIsNotCalledUnsent)
{
    EXPECT_THAT(
        SentenceOf({{NumberColumn(REPORTED_COLUMN, {1, 1, 1, 1}),
                     NumberColumn("data_sent_to_bs", {1, 9, 9, 9})}}),
        EndsWith("The base station received 1 packet from it; for normal rows that is usually 9."));
}

TEST(VerdictSentence, WithoutShapleyValuesItNamesTheOddestDeedsAndNoCircumstance)
{
    const Table table{{NumberColumn("is_head", {1, 1, 1, 1}),
                       NumberColumn("send_code", {9, 1, 1, 1}),
                       NumberColumn("data_received", {21, 10, 15, 20}),
                       NumberColumn("join_received", {5, 4, 5, 6}),
                       NumberColumn("adv_sent", {30, 1, 1, 2})}};
    Answers answers{{"normal", "attack"}, Matrix(4, 2)};
    answers.probabilities.values = {0.25F, 0.75F, 1, 0, 0.25F, 0.75F, 1, 0};
    const auto sentence = [&](std::size_t row) {
        return DescribeUnexplained(table, table.Select({1, 2, 3}), answers, row, "It");
    };
    EXPECT_THAT(
        sentence(0),
        testing::MatchesRegex("It was flagged[.] .* at 75%[.] This sets it apart[^.]*: It "
                              "advertised itself as head 30 times[^I]*It received 21 [^I]*"));
    EXPECT_THAT(sentence(2), EndsWith("is unusual by itself for honest heads."));
}

TEST(VerdictSentence, EveryFeatureOfTheRecordsHasWords)
{
    Table records = EmptyRecords();
    for (const std::vector<Column>& more :
         {ReportedColumns(), RoutingColumns(), RoutingEvidenceColumns()})
    {
        records.columns.insert(records.columns.end(), more.begin(), more.end());
    }
    WSN_DS_TIMING.Store(records);
    PipelineOptions options;
    options.context = true;
    options.signs = SignUse::Add;
    for (const Column& column :
         WithSignRoles(Derivation(options).Apply(records), SignUse::Add, true).columns)
    {
        EXPECT_TRUE(column.role != Role::Feature || FindPhrase(column.name, 1) != nullptr)
            << column.name;
    }
}

} // namespace
} // namespace ns3::wsn::test
