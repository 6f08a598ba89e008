// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-tree-ensemble.h"

#include "datasets/table/lists.h"
#include "ids/models/classifier-checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace ns3::wsn
{
namespace
{

/// In the order of TreeEnsemble::Link.
constexpr std::array LINK_NAMES{"mean", "softmax", "sigmoid"};

/// Writes one member of every item as a dataset of the type Stored.
template <typename Stored, typename Item, typename Member>
void
WriteMember(Hdf5Group& group,
            const std::string& name,
            const std::vector<Item>& items,
            Member Item::*member)
{
    const auto stored = [&](const Item& item) { return static_cast<Stored>(item.*member); };
    group.Write(name, Transformed(items, stored));
}

/// Reads what WriteMember wrote. The first member that is read sets the number of items.
template <typename Stored, typename Item, typename Member>
void
ReadMember(const Hdf5Group& group,
           const std::string& name,
           std::vector<Item>& items,
           Member Item::*member)
{
    const auto values = group.Read<Stored>(name);
    if (values.empty() || (!items.empty() && items.size() != values.size()))
    {
        RefuseDamagedModel(group, fmt::format("'{}' has the wrong length", name));
    }
    items.resize(values.size());
    for (std::size_t i = 0; i < items.size(); ++i)
    {
        items[i].*member = static_cast<Member>(values[i]);
    }
}

} // namespace

std::size_t
TreeEnsemble::Classes() const
{
    return link == Link::Sigmoid ? 2 : baseMargins.size();
}

std::size_t
TreeEnsemble::EndOfTree(std::size_t tree) const
{
    return tree + 1 < trees.size() ? trees[tree + 1].root : nodes.size();
}

void
TreeEnsemble::Save(Hdf5Group& group) const
{
    group.SetAttribute<std::string>("link", LINK_NAMES.at(static_cast<std::size_t>(link)));
    group.SetAttribute("features", static_cast<int64_t>(features));
    group.SetAttribute("values_per_leaf", static_cast<int64_t>(leafValues.columns));
    group.Write("base_margin", baseMargins);
    WriteMember<int32_t>(group, "tree_root", trees, &Tree::root);
    WriteMember<int32_t>(group, "tree_first_margin", trees, &Tree::firstMargin);
    WriteMember<int32_t>(group, "node_feature", nodes, &TreeNode::feature);
    WriteMember<float>(group, "node_threshold", nodes, &TreeNode::threshold);
    WriteMember<int32_t>(group, "node_left", nodes, &TreeNode::left);
    WriteMember<int32_t>(group, "node_values", nodes, &TreeNode::values);
    group.Write("node_cover", covers);
    group.Write("leaf_values", leafValues.values);
}

TreeEnsemble
TreeEnsemble::Load(const Hdf5Group& group, std::size_t features, std::size_t classes)
{
    TreeEnsemble ensemble;
    const auto linkName = group.GetAttribute<std::string>("link");
    const auto* link = std::find(LINK_NAMES.begin(), LINK_NAMES.end(), linkName);
    if (link == LINK_NAMES.end())
    {
        RefuseDamagedModel(group, fmt::format("its link is '{}'", linkName));
    }
    ensemble.link = static_cast<Link>(link - LINK_NAMES.begin());
    ensemble.features = group.GetAttribute<int64_t>("features");
    ensemble.baseMargins = group.Read<double>("base_margin");
    if (ensemble.features != features || ensemble.Classes() != classes)
    {
        RefuseDamagedModel(
            group,
            fmt::format("its trees are for {} features and {} classes, not {} and {}",
                        ensemble.features,
                        ensemble.Classes(),
                        features,
                        classes));
    }

    ReadMember<int32_t>(group, "tree_root", ensemble.trees, &Tree::root);
    ReadMember<int32_t>(group, "tree_first_margin", ensemble.trees, &Tree::firstMargin);
    ReadMember<int32_t>(group, "node_feature", ensemble.nodes, &TreeNode::feature);
    ReadMember<float>(group, "node_threshold", ensemble.nodes, &TreeNode::threshold);
    ReadMember<int32_t>(group, "node_left", ensemble.nodes, &TreeNode::left);
    ReadMember<int32_t>(group, "node_values", ensemble.nodes, &TreeNode::values);
    ensemble.covers = group.Read<double>("node_cover");

    Matrix& values = ensemble.leafValues;
    values.values = group.Read<float>("leaf_values");
    values.columns = group.GetAttribute<int64_t>("values_per_leaf");
    values.rows = values.values.size() / std::max<std::size_t>(values.columns, 1);

    if (const std::string fault = ensemble.FindFault(); !fault.empty())
    {
        RefuseDamagedModel(group, fault);
    }
    return ensemble;
}

Matrix
TreeClassifier::PredictProbabilities(const Matrix& x) const
{
    return Ensemble().PredictProbabilities(x);
}

void
TreeClassifier::Save(Hdf5Group& group) const
{
    Ensemble().Save(group);
}

void
TreeClassifier::Load(const Hdf5Group& group, std::size_t features, std::size_t classes)
{
    m_ensemble = TreeEnsemble::Load(group, features, classes);
}

const TreeEnsemble&
TreeClassifier::Ensemble() const
{
    return Trained(m_ensemble);
}

void
TreeClassifier::SetEnsemble(TreeEnsemble ensemble)
{
    if (const std::string fault = ensemble.FindFault(); !fault.empty())
    {
        throw Error(fmt::format("the fitted trees cannot be used: {}.", fault),
                    Error::Kind::Failure);
    }
    m_ensemble = std::move(ensemble);
}

} // namespace ns3::wsn
