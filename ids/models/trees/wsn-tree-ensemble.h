// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TREE_ENSEMBLE_H
#define WSN_TREE_ENSEMBLE_H

#include "ns3/wsn-classifier.h"

#include <limits>
#include <optional>

namespace ns3::wsn
{

/// A leaf is a split that sends every row left, to itself, so a walk needs no test at each step.
struct TreeNode
{
    static constexpr float LEAF_THRESHOLD = std::numeric_limits<float>::infinity();

    uint32_t feature{0};
    /// A row goes left if its value is <= this. A rule `x < t` is stored as the float before t,
    /// and a threshold in double precision as the last float that is not above it.
    float threshold{LEAF_THRESHOLD};
    uint32_t left{0};   ///< the right child follows it
    uint32_t values{0}; ///< a leaf's row of `leafValues`

    static TreeNode Leaf(uint32_t index, uint32_t values)
    {
        return {0, LEAF_THRESHOLD, index, values};
    }

    bool IsLeaf() const
    {
        return threshold >= LEAF_THRESHOLD;
    }
};

struct Tree
{
    uint32_t root{0};
    uint32_t firstMargin{0}; ///< a leaf's values add to this margin and those after it
};

/**
 * Every tree model, in flat arrays. A row's margins are the base margins plus the values of the
 * leaf that it reaches in each tree; the link turns them into probabilities.
 *
 * A forest's leaf holds a share for every class. A boosted tree's holds one value, for one margin.
 */
struct TreeEnsemble
{
    enum class Link
    {
        Mean,    ///< one margin for each class, divided by the number of trees
        Softmax, ///< one margin for each class
        Sigmoid, ///< one margin: the log-odds of the second of two classes
    };

    std::size_t features{0};
    Link link{Link::Mean};
    std::vector<double> baseMargins; ///< [margins]
    std::vector<Tree> trees;
    std::vector<TreeNode> nodes; ///< tree after tree, each child after its parent
    std::vector<double> covers;  ///< [nodes]: the training weight that reached each
    Matrix leafValues;           ///< [distinct leaves][values per leaf]; leaves may share a row

    std::size_t Classes() const;
    /// The place in `nodes` after the last node of `trees[tree]`.
    std::size_t EndOfTree(std::size_t tree) const;
    /// Describes the first way in which the arrays do not form proper trees, or is empty if they
    /// do. Prediction does not check, and relies on this.
    std::string FindFault() const;
    /// From [rows][features] to [rows][Classes()]. The first of the most probable classes is always
    /// the first with the largest margin, so exported code need not apply the link.
    Matrix PredictProbabilities(const Matrix& x) const;

    void Save(Hdf5Group& group) const;
    /// Throws unless the group holds a faultless ensemble for that many features and classes.
    static TreeEnsemble Load(const Hdf5Group& group, std::size_t features, std::size_t classes);
};

/// A classifier whose Fit ends by calling SetEnsemble. The ensemble then predicts, saves and loads.
class TreeClassifier : public Classifier
{
  public:
    Matrix PredictProbabilities(const Matrix& x) const final;
    void Save(Hdf5Group& group) const final;
    void Load(const Hdf5Group& group, std::size_t features, std::size_t classes) final;

    /// Throws if not fitted.
    const TreeEnsemble& Ensemble() const;

  protected:
    /// Throws if the ensemble has a fault.
    void SetEnsemble(TreeEnsemble ensemble);

  private:
    std::optional<TreeEnsemble> m_ensemble;
};

} // namespace ns3::wsn

#endif // WSN_TREE_ENSEMBLE_H
