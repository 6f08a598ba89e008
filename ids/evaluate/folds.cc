// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/evaluate/folds.h"

#include "datasets/table/groups.h"
#include "datasets/table/lists.h"
#include "datasets/table/seeds.h"
#include "ids/preprocess/context.h"
#include "support/choices.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace ns3::wsn
{
namespace
{

const std::vector<std::string> SPLIT_NAMES{"groups", "rows"};

/// The rows that must share a fold.
struct Grouping
{
    std::string heldOut;
    Groups together;
    std::size_t groups{together.count}; ///< before near repeats are joined
    bool wholeRuns{false};
};

/// With history, a training row would hold the counters of its node's earlier test rows.
void
RequireNoHistory(const Table& table, const char* remedy)
{
    if (HasHistory(table))
    {
        throw Error(fmt::format(
            "{}: with context or signs, a row tells of its node's earlier rows, so folds that part "
            "a node's rows would leak. {}, or go without --context, and with --signs none.",
            table.source,
            remedy));
    }
}

Grouping
ChooseGrouping(const Table& table, const FoldOptions& options, Notes& notes)
{
    if (const Column* named = GroupColumnOf(table))
    {
        if (options.split == SplitBy::Rows)
        {
            throw Error("--group keeps rows together, and --split rows parts them. Give one.");
        }
        if (named->name != RUN_COLUMN && named->name != SEED_COLUMN && named->name != "node")
        {
            RequireNoHistory(table, "Group by seed, run or node");
        }
        Grouping grouping{"values of " + named->name, GroupByUser(table, *named)};
        grouping.wholeRuns = named->name == RUN_COLUMN || named->name == SEED_COLUMN;
        return grouping;
    }
    if (options.split == SplitBy::Rows)
    {
        RequireNoHistory(table, "Leave out --split rows");
        return {"rows", SingleRows(table)};
    }
    const Column* run = table.Find(RUN_COLUMN);
    if (run == nullptr)
    {
        RequireNoHistory(table, "Use data that has its runs");
        return {"identical rows", IdenticalRows(table)};
    }

    const Groups runs = JoinRepeats(table, GroupBy(*run));
    Groups together = JoinNearRepeats(table, runs);
    if (together.count >= options.count)
    {
        if (together.count < runs.count)
        {
            notes.push_back(fmt::format("Runs that share most of their rows also share a fold, so "
                                        "the {} groups are dealt as {}.",
                                        runs.count,
                                        together.count));
        }
        return {"runs", std::move(together), runs.count, true};
    }
    notes.push_back(fmt::format("{} {} need as many different runs, and the data has {}. Each "
                                "run is therefore split, and a new run may score lower.",
                                options.count,
                                options.shares.empty() ? "folds" : "parts",
                                together.count));
    if (const Column* node = table.Find("node"))
    {
        Groups nodes = GroupBy(*node);
        if (nodes.count >= options.count)
        {
            return {"nodes", std::move(nodes)};
        }
    }
    RequireNoHistory(table, "Give no more --folds than there are runs or nodes");
    return {"identical rows", IdenticalRows(table)};
}

/// How much of each class a group holds.
struct GroupShares
{
    std::size_t group{0};
    std::size_t rows{0};
    std::map<std::size_t, double> shares; ///< class → the group's share of that class's rows
    double weight{0};                     ///< the sum of their squares
    uint64_t tieBreaker{0};
};

/// Heaviest first, so that the light groups can level what the heavy ones leave.
std::vector<GroupShares>
WeighGroups(const Groups& groups, const Column& labels, uint64_t seed)
{
    std::vector<GroupShares> weighed(groups.count);
    for (std::size_t row = 0; row < groups.ofRow.size(); ++row)
    {
        GroupShares& one = weighed[groups.ofRow[row]];
        one.group = groups.ofRow[row];
        ++one.rows;
        ++one.shares[static_cast<std::size_t>(labels.values[row])];
    }
    const auto classRows = labels.CountCategories();
    std::mt19937_64 random(seed);
    for (GroupShares& one : weighed)
    {
        for (auto& [code, share] : one.shares)
        {
            share /= classRows[code].second;
            one.weight += share * share;
        }
        one.tieBreaker = random();
    }
    std::sort(weighed.begin(), weighed.end(), [](const GroupShares& a, const GroupShares& b) {
        return std::tie(a.weight, a.tieBreaker) > std::tie(b.weight, b.tieBreaker);
    });
    return weighed;
}

/// Each group goes where it adds least to the sum of the folds' squared shares of the classes.
/// Shares make a rare class count as much as a common one.
std::vector<uint32_t>
Deal(const std::vector<GroupShares>& weighed, std::size_t classes, const FoldOptions& options)
{
    const std::size_t folds = options.count;
    std::vector<std::vector<double>> shares(folds, std::vector<double>(classes));
    std::vector<std::size_t> rows(folds);
    std::vector<uint32_t> foldOfGroup(weighed.size());
    std::vector<std::pair<double, std::size_t>> costs(folds);
    auto left = static_cast<std::ptrdiff_t>(weighed.size());
    for (const GroupShares& one : weighed)
    {
        const bool mustFill = left-- <= std::count(rows.begin(), rows.end(), 0);
        for (std::size_t fold = 0; fold < folds; ++fold)
        {
            costs[fold] = {0, rows[fold]};
            for (const auto& [code, share] : one.shares)
            {
                // The group's own square is the same in all folds of one size.
                costs[fold].first +=
                    options.shares.empty()
                        ? share * shares[fold][code]
                        : share * (shares[fold][code] + share / 2) / options.shares[fold];
            }
            costs[fold].first = mustFill && rows[fold] > 0 ? HUGE_VAL : costs[fold].first;
        }
        const auto best =
            static_cast<uint32_t>(std::min_element(costs.begin(), costs.end()) - costs.begin());
        foldOfGroup[one.group] = best;
        rows[best] += one.rows;
        for (const auto& [code, share] : one.shares)
        {
            shares[best][code] += share;
        }
    }
    return foldOfGroup;
}

} // namespace

SplitBy
ParseSplit(const std::string& name)
{
    return ParseChoice<SplitBy>("split", name, SPLIT_NAMES);
}

std::string
NameOf(SplitBy split)
{
    return SPLIT_NAMES.at(static_cast<std::size_t>(split));
}

const Column*
GroupColumnOf(const Table& table)
{
    const auto name = table.metadata.find(GROUP_KEY);
    return name == table.metadata.end() ? nullptr : table.Find(name->second);
}

std::vector<uint32_t>
GroupsOfFolds(const Table& table, const FoldOptions& options, Notes& notes)
{
    return ChooseGrouping(table, options, notes).together.ofRow;
}

Folds
MakeFolds(const Table& table, const FoldOptions& options, uint64_t seed, Notes& notes)
{
    const Column& labels = LabelsOf(table);
    const Grouping grouping = ChooseGrouping(table, options, notes);
    if (options.count < 2 || options.count > grouping.together.count)
    {
        throw Error(fmt::format("{}: cannot deal {} groups of {} to {} folds. Give at least 2 "
                                "--folds, and no more than there are groups.",
                                table.source,
                                grouping.together.count,
                                grouping.heldOut,
                                options.count));
    }
    const std::vector<uint32_t> foldOfGroup =
        Deal(WeighGroups(grouping.together, labels, seed), labels.categories.size(), options);
    const auto foldOf = [&](uint32_t group) { return foldOfGroup[group]; };
    return {grouping.heldOut,
            grouping.groups,
            Transformed(grouping.together.ofRow, foldOf),
            grouping.wholeRuns};
}

} // namespace ns3::wsn
