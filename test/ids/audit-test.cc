// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/audit/audit.h"
#include "test/harness/harness.h"
#include "test/ids/toy-tables.h"

#include <cmath>

namespace ns3::wsn::test
{
namespace
{

using ::testing::ElementsAre;

ColumnRules
RulesOf(const Table& table)
{
    return FindColumnRules(table).value_or(ColumnRules());
}

TEST(Audit, CountsEqualValuesWorkedByHand)
{
    // Run 1 repeats run 0, but for one label.
    const Audit audit = AuditTable(
        {{NumberColumn("run", {0, 0, 0, 1, 1, 1}, Role::Key),
          NumberColumn("node", {0, 1, 2, 0, 1, 2}, Role::Key),
          NumberColumn("x", {1, 1, NAN, 1, 1, NAN}),
          NumberColumn("flat", {7, 7, 7, 7, 7, 7}),
          NumberColumn("empty", std::vector<double>(6, NAN)),
          TextColumn(LABEL_COLUMN, {"normal", "normal", "normal", "normal", "dos", "normal"})}});
    EXPECT_EQ(audit.duplicates, 2U);
    EXPECT_EQ(audit.featureDuplicates, 4U);
    EXPECT_EQ(audit.conflictingRows, 4U);
    EXPECT_EQ(audit.unavoidableErrors, 1U);
    EXPECT_EQ(audit.imbalance, 5);
    EXPECT_EQ(audit.groups, 1U);
    EXPECT_THAT(audit.constantColumns, ElementsAre("flat", "empty"));
}

TEST(Audit, GivesNoFigureThatTheTableCannotHave)
{
    const Audit audit = AuditTable({{NumberColumn("node", {3, 3}, Role::Key)}});
    EXPECT_EQ(audit.duplicates, 1U);
    EXPECT_FALSE(audit.featureDuplicates || audit.conflictingRows || audit.imbalance ||
                 audit.groups || audit.rules);
    EXPECT_EQ(AuditTable(EmptyRecords()).featureDuplicates, 0U);
}

TEST(ColumnRules, FindsThresholdsSetsAndGapsInFeaturesOnly)
{
    const ColumnRules found =
        RulesOf({{NumberColumn("id", {1, 2, 3, 4, 5}, Role::Key),
                  NumberColumn("noisy", {1, 9, 5, 6, 7}),
                  NumberColumn("flat", {1, 1, 1, 1, 1}),
                  NumberColumn("low", {8, 9, 2.5, 1, NAN}),
                  NumberColumn("gap", {1, 2, NAN, NAN, NAN}),
                  TextColumn("kind", {"a", "a", "b", "c", "b"}),
                  TextColumn(LABEL_COLUMN, {"normal", "normal", "dos", "dos", "dos"})}});
    EXPECT_EQ(found.ordinary, "normal");
    EXPECT_EQ(found.baselineAccuracy, 0.6);
    std::vector<std::pair<std::string, double>> rules;
    rules.reserve(found.rules.size());
    for (const ColumnRule& rule : found.rules)
    {
        rules.emplace_back(rule.condition, rule.accuracy);
    }
    using ::testing::Pair;
    EXPECT_THAT(rules,
                ElementsAre(Pair("low <= 2.5 or missing", 1),
                            Pair("gap is missing", 1),
                            Pair("kind is 'b' or 'c'", 1),
                            Pair("noisy > 1", 0.8)));
}

TEST(ColumnRules, WithoutANormalClassTheCommonestIsOrdinary)
{
    EXPECT_EQ(RulesOf({{TextColumn(LABEL_COLUMN, {"a", "b", "b"})}}).ordinary, "b");
}

} // namespace
} // namespace ns3::wsn::test
