// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/evaluate/split.h"

#include "datasets/table/lists.h"
#include "datasets/table/names.h"
#include "datasets/table/seeds.h"
#include "ids/evaluate/folds.h"
#include "ids/evaluate/subset-scores.h"

#include "ns3/wsn-explanation.h"
#include "ns3/wsn-records.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>

namespace ns3::wsn
{
namespace
{

constexpr std::array PART_NAMES{TRAIN_PART, VALIDATION_PART, TEST_PART};

/// A place in PART_NAMES.
uint32_t
PartOfTrack(const std::string& track)
{
    return IsAmong(Lower(track), std::array{"train", "training"})            ? 0
           : IsAmong(Lower(track), std::array{"validation", "valid", "val"}) ? 1
                                                                             : 2;
}

/// Rows of one seed are one network.
void
RequireSeedsInOnePart(const Table& table, const std::vector<uint32_t>& partOfRow)
{
    const Column* seeds = table.Find(SEED_COLUMN);
    std::map<double, uint32_t> partOfSeed;
    for (std::size_t row = 0; seeds != nullptr && row < table.Rows(); ++row)
    {
        const double seed = seeds->values[row];
        if (!std::isnan(seed) &&
            partOfSeed.emplace(seed, partOfRow[row]).first->second != partOfRow[row])
        {
            throw Error(
                fmt::format("{}: seed {} is in the tracks of two parts, so a model would be "
                            "tested on a network that it learned from. Write paired = "
                            "false under the campaign's [sweep], or give --shares.",
                            table.source,
                            seed));
        }
    }
}

Split
InThreeParts(const Table& table, const SplitOptions& options, Notes& notes)
{
    const Column* tracks = TrackColumnOf(table);
    std::vector<std::string> names(PART_NAMES.begin(), PART_NAMES.end());
    Folds dealt{"tracks", 0, {}, true};
    const auto partOfTrack = Transformed(tracks ? tracks->categories : Notes(), PartOfTrack);
    if (tracks != nullptr)
    {
        dealt.ofRow = Transformed(tracks->values, [&](double code) {
            return partOfTrack[static_cast<std::size_t>(code)];
        });
    }
    const auto trained =
        static_cast<std::size_t>(std::count(dealt.ofRow.begin(), dealt.ofRow.end(), 0));
    const bool mayBeFixed =
        tracks != nullptr && options.shares.empty() && GroupColumnOf(table) == nullptr;
    const bool isFixed = mayBeFixed && trained > 0 && trained < table.Rows();
    if (mayBeFixed && trained == 0)
    {
        notes.push_back(
            fmt::format("no track of {} is called '{}', so the tracks do not decide the parts.",
                        table.source,
                        TRAIN_PART));
    }
    if (isFixed)
    {
        RequireSeedsInOnePart(table, dealt.ofRow);
    }
    else
    {
        FoldOptions folds{SplitBy::Groups, 0, options.shares};
        folds.shares = folds.shares.empty() ? std::vector<double>{70, 15, 15} : folds.shares;
        if (folds.shares[1] == 0)
        {
            folds.shares.erase(folds.shares.begin() + 1);
            names.erase(names.begin() + 1);
        }
        folds.count = names.size();
        dealt = MakeFolds(table, folds, options.seed, notes);
    }
    Split split{dealt.heldOut, isFixed ? std::nullopt : std::optional(dealt.groups), {}};
    for (std::size_t part = 0; part < names.size(); ++part)
    {
        std::vector<std::size_t> rows =
            RowsWhere(table.Rows(), [&](std::size_t row) { return dealt.ofRow[row] == part; });
        if (!rows.empty())
        {
            split.parts.push_back({names[part], std::move(rows), dealt.wholeRuns});
        }
    }
    return split;
}

Split
InFolds(const Table& table, std::size_t count, uint64_t seed, Notes& notes)
{
    const Folds dealt = MakeFolds(table, {SplitBy::Groups, count}, seed, notes);
    Split split{dealt.heldOut, dealt.groups, {}};
    for (std::size_t fold = 0; fold < count; ++fold)
    {
        for (const bool tested : {false, true})
        {
            split.parts.push_back(
                {fmt::format("fold-{}-{}", fold + 1, tested ? TEST_PART : TRAIN_PART),
                 RowsWhere(table.Rows(),
                           [&](std::size_t row) { return (dealt.ofRow[row] == fold) == tested; }),
                 dealt.wholeRuns});
        }
    }
    return split;
}

void
Balance(const Column& labels, uint64_t seed, Split::Part& part, Notes& notes)
{
    std::map<double, std::vector<std::size_t>> byClass;
    for (const std::size_t row : part.rows)
    {
        byClass[labels.values[row]].push_back(row);
    }
    const auto smallest =
        std::min_element(byClass.begin(), byClass.end(), [](const auto& a, const auto& b) {
            return a.second.size() < b.second.size();
        });
    const std::size_t each = smallest->second.size();
    notes.push_back(fmt::format("{} keeps {} of its {} rows: {} of each class, as '{}' has.",
                                part.name,
                                each * byClass.size(),
                                part.rows.size(),
                                each,
                                labels.categories[static_cast<std::size_t>(smallest->first)]));
    part.rows.clear();
    for (const auto& entry : byClass)
    {
        const std::vector<std::size_t> kept = DrawRows(entry.second, each, seed);
        part.rows.insert(part.rows.end(), kept.begin(), kept.end());
    }
    std::sort(part.rows.begin(), part.rows.end());
    part.hasWholeRounds = false;
}

} // namespace

Split
MakeSplit(const Table& table, const SplitOptions& options, Notes& notes)
{
    Split split = options.folds ? InFolds(table, *options.folds, options.seed, notes)
                                : InThreeParts(table, options, notes);
    const Table labels{{LabelsOf(table)}};
    const std::vector<std::string> classes = CategoriesWithRows(LabelsOf(labels));
    for (Split::Part& part : split.parts)
    {
        const std::vector<std::string> own = CategoriesWithRows(LabelsOf(labels.Select(part.rows)));
        std::vector<std::string> lacking = classes;
        const auto isOwn = [&](const std::string& name) { return IsAmong(name, own); };
        lacking.erase(std::remove_if(lacking.begin(), lacking.end(), isOwn), lacking.end());
        if (split.groups && !lacking.empty())
        {
            notes.push_back(fmt::format("{} has no rows of '{}', which too few groups have.",
                                        part.name,
                                        fmt::join(lacking, "' or '")));
        }
        if (options.balance && part.name.find(TRAIN_PART) != std::string::npos)
        {
            Balance(LabelsOf(table), options.seed, part, notes);
        }
    }
    return split;
}

} // namespace ns3::wsn
