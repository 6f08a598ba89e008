// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/built-in.h"
#include "ids/models/classifier-checks.h"
#include "ids/numeric/rows.h"

#include "ns3/wsn-outlier-detector.h"
#include "ns3/wsn-tree-ensemble.h"

#include <algorithm>
#include <numeric>

namespace ns3::wsn
{
namespace
{

/// Trees that cut at random, in which an outlier's path is short (Liu, Ting and Zhou 2008,
/// doi:10.1109/ICDM.2008.17). A leaf holds its path's length as a share of LONGEST_PATH.
class IsolationForest : public OutlierDetector
{
  public:
    IsolationForest(uint32_t trees, uint32_t sampleRows)
        : m_trees(trees),
          m_sampleRows(sampleRows)
    {
    }

    void Save(Hdf5Group& group) const override
    {
        OutlierDetector::Save(group);
        Trained(m_forest).Save(group);
    }

    void Load(const Hdf5Group& group, std::size_t features, std::size_t classes) override
    {
        OutlierDetector::Load(group, features, classes);
        m_forest = TreeEnsemble::Load(group, features, classes);
    }

  private:
    static constexpr double LONGEST_PATH = 64;

    /// The mean depth at which that many rows would be told apart, had the tree grown on.
    static double EstimateDepth(double rows)
    {
        constexpr double EULER = 0.5772156649;
        return rows <= 2 ? rows - 1 : 2 * (std::log(rows - 1) + EULER) - 2 * (rows - 1) / rows;
    }

    std::optional<double> Learn(const Matrix& normal, uint64_t seed, Notes& /*notes*/) override
    {
        TreeEnsemble& forest = m_forest.emplace();
        forest.features = normal.columns;
        forest.baseMargins = {0, 0};
        forest.leafValues.columns = 2;
        for (uint32_t tree = 0; tree < m_trees; ++tree)
        {
            const std::vector<std::size_t> rows =
                SampleRows(normal.rows, m_sampleRows, {seed, RandomStream::Use::Batches, tree});
            RandomStream random(seed, RandomStream::Use::Tree, tree);
            forest.trees.push_back({AddNodes(1), 0});
            Grow(forest.trees.back().root, normal, rows, 0, std::log2(rows.size()), random);
        }
        return std::nullopt;
    }

    /// Returns the place of the first.
    uint32_t AddNodes(std::size_t count)
    {
        const std::size_t first = m_forest->nodes.size();
        m_forest->nodes.resize(first + count);
        m_forest->covers.resize(first + count);
        return static_cast<uint32_t>(first);
    }

    void Grow(uint32_t node,
              const Matrix& x,
              const std::vector<std::size_t>& rows,
              int depth,
              double mostDepth,
              RandomStream& random)
    {
        TreeEnsemble& forest = *m_forest;
        forest.covers[node] = rows.size();
        std::vector<uint32_t> inputs(depth < mostDepth ? x.columns : 0);
        std::iota(inputs.begin(), inputs.end(), 0);
        random.Shuffle(inputs);
        for (const uint32_t input : inputs) // until one of them varies
        {
            const auto [least, most] =
                std::minmax_element(rows.begin(), rows.end(), [&](std::size_t a, std::size_t b) {
                    return x.Row(a)[input] < x.Row(b)[input];
                });
            const float low = x.Row(*least)[input];
            const float high = x.Row(*most)[input];
            if (low < high)
            {
                const float cut =
                    std::min(static_cast<float>(low + random.Fraction() * (double{high} - low)),
                             std::nextafter(high, low));
                std::vector<std::size_t> sides[2];
                for (const std::size_t row : rows)
                {
                    sides[x.Row(row)[input] <= cut ? 0 : 1].push_back(row);
                }
                const uint32_t left = AddNodes(2);
                forest.nodes[node] = {input, cut, left, 0};
                Grow(left, x, sides[0], depth + 1, mostDepth, random);
                Grow(left + 1, x, sides[1], depth + 1, mostDepth, random);
                return;
            }
        }
        const auto share = static_cast<float>((depth + EstimateDepth(rows.size())) / LONGEST_PATH);
        forest.nodes[node] = TreeNode::Leaf(node, static_cast<uint32_t>(forest.leafValues.rows++));
        forest.leafValues.values.insert(forest.leafValues.values.end(), {share, 1 - share});
    }

    std::vector<double> Score(const Matrix& x) const override
    {
        const Matrix shares = Trained(m_forest).PredictProbabilities(x);
        std::vector<double> lengths;
        for (std::size_t row = 0; row < x.rows; ++row)
        {
            lengths.push_back(shares.Row(row)[0] * LONGEST_PATH);
        }
        return lengths;
    }

    uint32_t m_trees;
    uint32_t m_sampleRows;
    std::optional<TreeEnsemble> m_forest;
};

} // namespace

std::unique_ptr<Classifier>
CreateIsolationForest(ParamReader& params)
{
    const auto trees = params.Read<uint32_t>("trees", 100, 1, 10'000);
    return std::make_unique<IsolationForest>(trees,
                                             params.Read<uint32_t>("max_samples", 256, 2, 65'536));
}

} // namespace ns3::wsn
