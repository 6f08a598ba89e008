// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/preprocess/encoder.h"
#include "test/harness/harness.h"
#include "test/ids/toy-tables.h"

namespace ns3::wsn::test
{
namespace
{

using ::testing::ElementsAre;
using ::testing::FloatEq;
using ::testing::HasSubstr;

TEST(Encoder, ScalesAndFillsWithWhatTheTrainingRowsSay)
{
    // Filled with the median, the column is 0, 2, 2, 2, 14: mean 4, variance 25.6.
    const Encoder encoder = Encoder::Fit({{NumberColumn("x", {0, 2, NAN, 2, 14}),
                                           NumberColumn("still", {0.1, 0.1, 0.1, 0.1, 0.1}),
                                           NumberColumn("node", {1, 2, 3, 4, 5}, Role::Key),
                                           NumberColumn("truth", {0, 0, 0, 1, 1}, Role::Truth)}});
    const Matrix x =
        encoder.Encode({{NumberColumn("still", {0.1, 2.1}), NumberColumn("x", {NAN, 104})}});
    const float deviation = std::sqrt(25.6F);
    EXPECT_THAT(encoder.Features(), ElementsAre("x", "still"));
    EXPECT_THAT(encoder.InputNames(), ElementsAre("x", "x is missing", "still"));
    EXPECT_THAT(x.values,
                ElementsAre(FloatEq(-2 / deviation), 1, 0, FloatEq(100 / deviation), 0, 2));
}

TEST(Encoder, MatchesCategoriesByNameAndAcceptsNewOnes)
{
    const Table all{{TextColumn("proto", {"tcp", "udp", "arp"})}};
    const Encoder encoder = Encoder::Fit(all.Select({0, 1}));
    EXPECT_THAT(encoder.Encode({{TextColumn("proto", {"udp", "arp", "tcp"})}}).values,
                ElementsAre(0, 1, 0, 0, 1, 0));
    EXPECT_THAT(encoder.Encode({{NumberColumn("proto", {NAN})}}).values, ElementsAre(0, 0));
    EXPECT_THAT(BadInputMessage([&] { encoder.Encode({{NumberColumn("proto", {6})}}); }),
                HasSubstr("'proto' holds numbers"));
}

TEST(Encoder, RefusesWhatItCannotEncode)
{
    std::vector<std::string> names;
    while (names.size() <= Encoder::MAX_CATEGORIES)
    {
        names.push_back(std::to_string(names.size()));
    }
    EXPECT_THAT(BadInputMessage([&] { Encoder::Fit({{TextColumn("name", names)}}); }),
                HasSubstr("'name' has 1001 different texts"));
    EXPECT_THAT(BadInputMessage([&] {
                    Encoder::Fit({{NumberColumn("x", {0, 1e300})}});
                }),
                HasSubstr("'x' holds a number too large"));
}

} // namespace
} // namespace ns3::wsn::test
