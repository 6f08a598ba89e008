// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/built-in.h"
#include "ids/models/classifier-checks.h"
#include "ids/models/trees/tree-grower.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>

namespace ns3::wsn
{
namespace
{

constexpr uint32_t MOST_TREES = 10'000;
constexpr uint32_t MOST_COUNT = 1'000'000;
/// The leaf values begin with a [classes][classes] matrix, so they grow with the square of this.
constexpr std::size_t MOST_CLASSES = 1'000;
static_assert(MOST_CLASSES <= std::numeric_limits<decltype(WeightedLabel::label)>::max());

// The values of the words "none", "all" and "sqrt". They lie outside the range of the numbers.
constexpr uint32_t UNLIMITED = std::numeric_limits<uint32_t>::max();
constexpr uint32_t SQUARE_ROOT = 0;

GrowthRules
ReadRules(ParamReader& params, bool bootstrap, uint32_t defaultFeatures)
{
    return {bootstrap,
            params.Read<uint32_t>("max_depth", UNLIMITED, 1, MOST_COUNT, {{"none", UNLIMITED}}),
            params.Read<uint32_t>("min_samples_split", 2, 2, MOST_COUNT),
            params.Read<uint32_t>("min_samples_leaf", 1, 1, MOST_COUNT),
            params.Read<uint32_t>("max_features",
                                  defaultFeatures,
                                  1,
                                  MOST_COUNT,
                                  {{"all", UNLIMITED}, {"sqrt", SQUARE_ROOT}})};
}

/// Joins the trees into one ensemble. Its leaf values begin with one row for each class, which all
/// pure leaves of that class share.
TreeEnsemble
JoinTrees(std::vector<GrownTree> trees, std::size_t features, std::size_t classes)
{
    TreeEnsemble ensemble;
    ensemble.features = features;
    ensemble.baseMargins.resize(classes);
    Matrix& values = ensemble.leafValues;
    values = Matrix(classes, classes);
    for (std::size_t label = 0; label < classes; ++label)
    {
        values.Row(label)[label] = 1;
    }
    for (GrownTree& tree : trees)
    {
        const auto root = static_cast<uint32_t>(ensemble.nodes.size());
        ensemble.trees.push_back({root, 0});
        for (TreeNode node : tree.nodes)
        {
            node.left += root;
            if (node.values >= classes)
            {
                node.values += values.rows - classes;
            }
            ensemble.nodes.push_back(node);
        }
        ensemble.covers.insert(ensemble.covers.end(), tree.covers.begin(), tree.covers.end());
        values.values.insert(values.values.end(), tree.mixedLeaves.begin(), tree.mixedLeaves.end());
        values.rows = values.values.size() / classes;
        tree = {};
    }
    return ensemble;
}

class Forest : public TreeClassifier
{
  public:
    Forest(uint32_t trees, const GrowthRules& rules)
        : m_trees(trees),
          m_rules(rules)
    {
    }

    void Fit(const Samples& samples, uint64_t seed, Notes& notes) override
    {
        RequireTrainable(samples);
        if (samples.classes > MOST_CLASSES)
        {
            throw Error(fmt::format("the label has {} classes, and trees take at most {}. "
                                    "Check that the right column is the label.",
                                    samples.classes,
                                    MOST_CLASSES));
        }
        std::vector<GrownTree> trees =
            GrowTrees(samples, RulesFor(samples.x.columns, notes), m_trees, seed);
        SetEnsemble(JoinTrees(std::move(trees), samples.x.columns, samples.classes));
    }

  private:
    GrowthRules RulesFor(std::size_t features, Notes& notes) const
    {
        // Only a tree that grows without limit can mend a cut that a sample has misplaced.
        GrowthRules rules = m_rules;
        if (rules.maxDepth != UNLIMITED || rules.minSplit > 2 || rules.minLeaf > 1)
        {
            rules.splitRows = UNLIMITED;
        }
        if (rules.maxFeatures == SQUARE_ROOT)
        {
            rules.maxFeatures = static_cast<uint32_t>(std::sqrt(features));
        }
        else if (rules.maxFeatures != UNLIMITED && rules.maxFeatures > features)
        {
            notes.push_back(fmt::format("max_features is {}, so every split tries all {} features.",
                                        rules.maxFeatures,
                                        features));
        }
        return rules;
    }

    uint32_t m_trees;
    GrowthRules m_rules;
};

} // namespace

std::unique_ptr<Classifier>
CreateDecisionTree(ParamReader& params)
{
    return std::make_unique<Forest>(1, ReadRules(params, false, UNLIMITED));
}

std::unique_ptr<Classifier>
CreateRandomForest(ParamReader& params)
{
    const auto trees = params.Read<uint32_t>("trees", 100, 1, MOST_TREES);
    GrowthRules rules = ReadRules(params, true, SQUARE_ROOT);
    rules.splitRows =
        params.Read<uint32_t>("split_rows", 256, 64, MOST_COUNT, {{"all", UNLIMITED}});
    return std::make_unique<Forest>(trees, rules);
}

} // namespace ns3::wsn
