// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/harness.h"
#include "test/ids/toy-tables.h"

#include "ns3/wsn-explanation.h"

namespace ns3::wsn::test
{
namespace
{

using testing::EndsWith;

/// The sentence on an attack with that value, among normal rows with the median.
std::string
SentenceOf(double value, double median)
{
    const Table table{{NumberColumn("x", {value, median, median}),
                       TextColumn(LABEL_COLUMN, {"dos", "normal", "normal"})}};
    Notes notes;
    const Pipeline pipeline = Pipeline::Fit(table, {"decision-tree"}, notes);
    return DescribeVerdict(pipeline, table, Explain(pipeline, table, {0}, 1), 0, "It");
}

TEST(VerdictSentence, GivesFourDigitsUnlessTheNumbersNeedMore)
{
    EXPECT_THAT(SentenceOf(0.01234567, 98.76543),
                EndsWith("x is 0.01235 (training median: 98.77)."));
    EXPECT_THAT(SentenceOf(-1234567.8, 9999.7),
                EndsWith("x is -1234568 (training median: 9999.7)."));
    EXPECT_THAT(SentenceOf(49.99912, 49.99834), EndsWith("x is 49.999 (training median: 49.998)."));
}

} // namespace
} // namespace ns3::wsn::test
