// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/harness.h"

#include "ns3/wsn-classifier.h"

namespace ns3::wsn::test
{

using testing::HasSubstr;

TEST(ClassifierRegistry, UnknownNamesAndKeysGetTheNearMatches)
{
    EXPECT_THAT(BadInputMessage([] { CreateClassifier("random-forrest", {}); }),
                HasSubstr("Did you mean 'random-forest'"));
    EXPECT_THAT(BadInputMessage([] {
                    CreateClassifier("random-forest", {{"tree", "5"}});
                }),
                HasSubstr("Did you mean 'trees'"));
    EXPECT_THAT(
        ClassifierParamNames("decision-tree"),
        testing::ElementsAre("max_depth", "min_samples_split", "min_samples_leaf", "max_features"));
}

TEST(ParamReader, ReadsNumbersAndWordsInRange)
{
    ParamReader reader("m", {{"count", "9"}, {"depth", "none"}, {"rate", "5e-4"}});
    EXPECT_EQ(reader.Read<uint32_t>("count", 3, 1, 9), 9U);
    EXPECT_EQ(reader.Read<uint32_t>("depth", 3, 1, 9, {{"none", 0}}), 0U);
    EXPECT_EQ(reader.Read<uint32_t>("absent", 3, 1, 9), 3U);
    EXPECT_EQ(reader.Read("rate", 0.1, 0.0, 1.0), 0.0005);
}

TEST(ParamReader, RefusesAnythingElse)
{
    for (const std::string text : {"", "0", "10", "-1", "2.5", "3x", "4294967299"})
    {
        ParamReader reader("m", {{"depth", text}});
        EXPECT_EQ(BadInputMessage([&] {
                      reader.Read<uint32_t>("depth", 3, 1, 9, {{"none", 0}});
                  }),
                  "m parameter 'depth' cannot be '" + text +
                      "'. Give a whole number from 1 to 9, or 'none'.");
    }
    for (const char* text : {"nan", "0,5", "1.5"})
    {
        ParamReader reader("m", {{"rate", text}});
        EXPECT_THAT(BadInputMessage([&] { reader.Read("rate", 0.1, 0.0, 1.0); }),
                    HasSubstr("a number from 0 to 1"));
    }
}

} // namespace ns3::wsn::test
