// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/preprocess/encoder.h"
#include "test/ids/classifier-fixtures.h"
#include "test/ids/toy-tables.h"

#include <cmath>

namespace ns3::wsn::test
{
namespace
{

using testing::AllOf;
using testing::HasSubstr;

class DamagedModel : public testing::Test
{
  protected:
    const Scratch m_scratch;
    Hdf5Group m_file = Hdf5Group::CreateFile(m_scratch / "model.h5");
};

TEST_F(DamagedModel, AnEncoderIsRefused)
{
    const Encoder encoder =
        Encoder::Fit({{NumberColumn("x", {1, 2}), TextColumn("proto", {"tcp", "udp"})}});
    const std::vector<std::pair<std::string, Damage>> damages{
        {"no feature", Rewrite<std::string>("names", [](auto& all) { all.clear(); })},
        {"one twice", Rewrite<std::string>("names", [](auto& all) { all[1] = all[0]; })},
        {"'medians' has", Rewrite<double>("medians", [](auto& all) { all.pop_back(); })},
        {"'x'", Rewrite<double>("scales", [](auto& all) { all[0] = 0; })},
        {"'x'", Rewrite<double>("low_caps", [](auto& all) { all[0] = NAN; })},
        {"'x'", Rewrite<uint8_t>("is_text", [](auto& all) { all[0] = 1; })},
        {"'proto'", Rewrite<std::string>("categories_1", [](auto& all) { all.clear(); })},
        {"'proto'", Rewrite<std::string>("categories_1", [](auto& all) { all.resize(1001); })},
    };
    for (const auto& [fault, damage] : damages)
    {
        Hdf5Group group = m_file.CreateGroup("features");
        encoder.Save(group);
        damage(group);
        EXPECT_THAT(BadInputMessage([&] { Encoder::Load(group); }),
                    AllOf(HasSubstr("model.h5"), HasSubstr(fault)));
        m_file.Remove("features");
    }
}

TEST_F(DamagedModel, TreesWithAbsurdSizesAreRefused)
{
    const Samples samples = DiscreteSamples({20, 20}, 2, 6, 2);
    ExpectDamageRefused(
        "decision-tree",
        samples,
        {Rewrite<double>("node_cover", [](auto& all) { all[0] = 1e-320; }), [](Hdf5Group& group) {
             Rewrite<float>("leaf_values", [](auto& all) { all.clear(); })(group);
             group.SetAttribute<int64_t>("values_per_leaf", -1);
         }});
    ExpectDamageRefused("xgboost",
                        samples,
                        {Rewrite<float>("leaf_values", [](auto& all) { all[0] = 3e38F; }),
                         Rewrite<double>("base_margin", [](auto& all) { all[0] = -1e300; })});
}

TEST_F(DamagedModel, KnnTakesNoMoreNeighboursThanItCanBeFittedWith)
{
    ExpectDamageRefused("knn", DiscreteSamples({600, 600}, 1, 6), {[](Hdf5Group& group) {
                            group.SetAttribute<int64_t>("neighbours", 1001);
                        }});
}

TEST_F(DamagedModel, ANetworkThatOverflowsOrIsTooLargeNamesItsFile)
{
    const Samples samples = DiscreteSamples({20, 20, 20}, 2, 6, 9);
    FitClassifier("mlp", samples, {{"epochs", "1"}}).classifier->Save(m_file);
    Rewrite<float>("parameters", [](auto& all) { all.assign(all.size(), 1e30F); })(m_file);
    const auto loaded = CreateClassifier("mlp", {});
    loaded->Load(m_file, 2, 3);
    EXPECT_THAT(BadInputMessage([&] { loaded->PredictProbabilities(samples.x); }),
                AllOf(HasSubstr("overflows"), HasSubstr("model.h5")));

    EXPECT_THAT(BadInputMessage([&] { CreateClassifier("gru", {})->Load(m_file, 1001, 3); }),
                AllOf(HasSubstr("larger than any"), HasSubstr("model.h5")));
}

} // namespace
} // namespace ns3::wsn::test
