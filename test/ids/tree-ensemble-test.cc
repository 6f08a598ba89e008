// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/harness.h"
#include "test/ids/kernel-fixtures.h"

#include "ns3/wsn-tree-ensemble.h"

#include <cmath>

namespace ns3::wsn::test
{

using testing::FloatEq;
using testing::HasSubstr;
using testing::Pointwise;

namespace
{

/// Margin 0 is 0.5, plus 1 if feature 1 <= 2, else -1. Margin 1 is 0 plus a lone leaf's 0.25.
TreeEnsemble
Boosted()
{
    TreeEnsemble ensemble;
    ensemble.features = 2;
    ensemble.link = TreeEnsemble::Link::Softmax;
    ensemble.baseMargins = {0.5, 0};
    ensemble.trees = {{0, 0}, {3, 1}};
    ensemble.nodes = {{1, 2, 1}, TreeNode::Leaf(1, 0), TreeNode::Leaf(2, 1), TreeNode::Leaf(3, 2)};
    ensemble.covers = {10, 4, 6, 10};
    ensemble.leafValues = MatrixOf(1, {1, -1, 0.25});
    return ensemble;
}

TreeEnsemble
SaveAndLoad(const TreeEnsemble& ensemble, std::size_t features = 2, std::size_t classes = 2)
{
    const Scratch scratch;
    Hdf5Group file = Hdf5Group::CreateFile(scratch / "model.h5");
    ensemble.Save(file);
    return TreeEnsemble::Load(file, features, classes);
}

double
Logistic(double margin)
{
    return 1 / (1 + std::exp(-margin));
}

} // namespace

TEST(TreeEnsemble, LinksByHand)
{
    const Matrix x = MatrixOf(2, {9, 2, 0, std::nextafter(2.0F, 3.0F)});
    TreeEnsemble ensemble = Boosted();
    EXPECT_THAT(
        SaveAndLoad(ensemble).PredictProbabilities(x).values,
        Pointwise(FloatEq(), {Logistic(1.25), Logistic(-1.25), Logistic(-0.75), Logistic(0.75)}));

    ensemble.baseMargins = {5000, 0};
    EXPECT_THAT(ensemble.PredictProbabilities(x).values, testing::ElementsAre(1, 0, 1, 0));

    ensemble.link = TreeEnsemble::Link::Sigmoid;
    ensemble.baseMargins = {0.5};
    ensemble.trees[1].firstMargin = 0;
    EXPECT_THAT(
        SaveAndLoad(ensemble).PredictProbabilities(x).values,
        Pointwise(FloatEq(), {Logistic(-1.75), Logistic(1.75), Logistic(0.25), Logistic(-0.25)}));
}

TEST(TreeEnsemble, TakesNoRowsButNotOtherColumns)
{
    EXPECT_EQ(Boosted().PredictProbabilities(Matrix(0, 2)).rows, 0U);
    EXPECT_THROW(Boosted().PredictProbabilities(Matrix(1, 3)), Error);
}

TEST(TreeClassifier, RefusesAFitThatEndsInFaultyTrees)
{
    struct Faulty : TreeClassifier
    {
        void Fit(const Samples&, uint64_t, Notes&) override
        {
            TreeEnsemble ensemble = Boosted();
            ensemble.nodes[0].feature = 2;
            SetEnsemble(ensemble);
        }
    };

    Notes notes;
    EXPECT_THAT([&] { Faulty().Fit({}, 1, notes); },
                testing::ThrowsMessage<Error>(HasSubstr("tests a feature")));
}

TEST(TreeEnsemble, ADamagedModelIsRefused)
{
    using Link = TreeEnsemble::Link;
    const std::vector<std::pair<std::string, void (*)(TreeEnsemble&)>> damages{
        {"do not follow it", [](auto& e) { e.nodes[0].left = 0; }},
        {"do not follow it", [](auto& e) { e.nodes[0].left = 2; }},
        {"do not follow it", [](auto& e) { e.nodes[0].left = UINT32_MAX; }},
        {"node 1 has 0 parents", [](auto& e) { e.nodes[0] = TreeNode::Leaf(0, 0); }},
        {"tests a feature", [](auto& e) { e.nodes[0].feature = 2; }},
        {"tests a feature", [](auto& e) { e.nodes[1].feature = UINT32_MAX; }},
        {"threshold", [](auto& e) { e.nodes[0].threshold = NAN; }},
        {"without values", [](auto& e) { e.nodes[3].values = 3; }},
        {"leaf with children", [](auto& e) { e.nodes[3].left = 0; }},
        {"positive number", [](auto& e) { e.covers[2] = 0; }},
        {"differ in number", [](auto& e) { e.covers.pop_back(); }},
        {"'tree_root' has the wrong length", [](auto& e) { e.trees.clear(); }},
        {"first node", [](auto& e) { e.trees[0].root = 1; }},
        {"no nodes of its own", [](auto& e) { e.trees[1].root = 9; }},
        {"adds to a margin", [](auto& e) { e.trees[1].firstMargin = 2; }},
        {"not finite", [](auto& e) { e.leafValues.values[0] = INFINITY; }},
        {"whole rows", [](auto& e) { e.leafValues.columns = 2; }},
        {"whole rows", [](auto& e) { e.leafValues.columns = 0; }},
        {"one margin", [](auto& e) { e.link = Link::Sigmoid; }},
        {"shares", [](auto& e) { e.link = Link::Mean; }},
    };
    for (const auto& damage : damages)
    {
        TreeEnsemble ensemble = Boosted();
        damage.second(ensemble);
        EXPECT_THAT(BadInputMessage([&] { SaveAndLoad(ensemble); }),
                    testing::AllOf(HasSubstr("model.h5"), HasSubstr(damage.first)));
    }
    EXPECT_THAT(BadInputMessage([] { SaveAndLoad(Boosted(), 3, 2); }), HasSubstr("not 3 and 2"));
    EXPECT_THAT(BadInputMessage([] { SaveAndLoad(Boosted(), 2, 3); }), HasSubstr("not 2 and 3"));
}

} // namespace ns3::wsn::test
