// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/reproduce/case-results.h"
#include "jobs/resumable-results.h"
#include "support/fingerprint.h"
#include "test/harness/harness.h"
#include "test/ids/toy-tables.h"

#include <set>

namespace ns3::wsn::test
{
namespace
{

TEST(CaseResult, IsPackedToTheLastBit)
{
    const Scores scores =
        Score({{"normal", "attaqu\xe9"}, {true, true}, {0, 0, 0}, {0, 0, 1}, {3, 2}});
    const CaseResult kept{{"tree", {1.0 / 3, scores}}, "runs", 7, {"a note"}};
    const CaseResult read = UnpackCase(PackCase(kept));
    EXPECT_EQ(read.result.pooled.fitS, 1.0 / 3);
    EXPECT_EQ(read.result.pooled.scores.Figures(), kept.result.pooled.scores.Figures());
    EXPECT_EQ(read.result.pooled.scores.classes.at(1).name, "attaqu\xe9");
    EXPECT_EQ(read.groups, 7);
    EXPECT_EQ(read.notes, kept.notes);
}

TEST(Fingerprint, FollowsContentAndNotItsSource)
{
    EXPECT_NE(Fingerprint({"1", "23"}), Fingerprint({"12", "3"}));

    std::vector<Table> tables(5, ToyRuns(1, 1));
    tables[1].Get("y").values.back() += 1e-12;
    tables[2].Get("node").role = Role::Feature;
    tables[3].Get(LABEL_COLUMN).categories[2] = "other";
    tables[4].source = "elsewhere";
    std::set<std::string> fingerprints;
    for (const Table& table : tables)
    {
        fingerprints.insert(FingerprintOfColumns(table));
    }
    EXPECT_EQ(fingerprints.size(), 4);
    EXPECT_EQ(FingerprintOfColumns(tables[4]), FingerprintOfColumns(tables[0]));
}

} // namespace
} // namespace ns3::wsn::test
