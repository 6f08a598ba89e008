// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/provenance/provenance.h"

#include "datasets/layouts/labels.h"
#include "datasets/table/features.h"
#include "datasets/table/names.h"
#include "datasets/table/seeds.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace ns3::wsn
{
namespace
{

using Reason = std::optional<std::string>;

/// The shortest links are those that every run on a layout uses.
std::vector<double>
ShortestHeadDistances(const Table& table)
{
    constexpr std::size_t KEPT = 64;
    std::set<double> least;
    for (const double distanceM : ExactHeadDistances(table))
    {
        if (!std::isnan(distanceM) && least.insert(distanceM).second && least.size() > KEPT)
        {
            least.erase(std::prev(least.end()));
        }
    }
    return {least.begin(), least.end()};
}

Provenance
WithoutSketch(const Table& training, Task task)
{
    const Column* labels = training.Find(LABEL_COLUMN);
    const Column learned =
        LabelsFor(task, labels != nullptr ? *labels : EmptyRecords().Get(LABEL_COLUMN));
    return {ViewOf(training),
            task,
            learned.values.empty() ? learned.categories : CategoriesWithRows(learned),
            SeedsOf(training),
            ShortestHeadDistances(training)};
}

/// Even the real rows of such a file make no test, since the synthetic rows were blended from them.
Reason
WhyResampled(const Table& tested)
{
    const bool marked = tested.Find(SYNTHETIC_COLUMN) != nullptr;
    const Reason sign = marked ? fmt::format("it has the column '{}'", SYNTHETIC_COLUMN)
                        : tested.metadata.count(REAL_ROWS_KEY) > 0 ? Reason()
                                                                   : DescribeBlends(tested);
    if (!sign)
    {
        return std::nullopt;
    }
    return fmt::format(
        "{} has been resampled ({}), so scores on it would flatter a model. Test on "
        "the file that it was made from: 'evaluate' resamples the training rows by itself.{}",
        tested.source,
        *sign,
        marked ? "" : " If all its rows are real, give --real-rows.");
}

Reason
WhyOneNetwork(const Table& tested, const Provenance& learned, const std::string& trainedOn)
{
    const std::vector<std::string> seeds = SeedsOf(tested);
    const auto seed =
        std::find_first_of(seeds.begin(), seeds.end(), learned.seeds.begin(), learned.seeds.end());
    const std::vector<double> distancesM = seeds.empty() || learned.seeds.empty()
                                               ? ShortestHeadDistances(tested)
                                               : std::vector<double>();
    if (seed == seeds.end() && std::find_first_of(distancesM.begin(),
                                                  distancesM.end(),
                                                  learned.headDistancesM.begin(),
                                                  learned.headDistancesM.end()) == distancesM.end())
    {
        return std::nullopt;
    }
    return fmt::format(
        "{} and {} both come from {}, so the detector would be scored on the network "
        "that it learned from. Simulate one of them with another --seed{}.",
        trainedOn,
        tested.source,
        seed != seeds.end() ? "seed " + *seed : "one layout",
        seed != seeds.end() ? "" : ", and use files that keep their seed");
}

/// Nearly all rows must be known, since honest test data shares some by chance: a fifth of the rows
/// of WSN-DS repeat another.
Reason
WhySameRows(const Table& tested, const Provenance& learned, const std::string& trainedOn)
{
    constexpr double NEARLY_ALL = 0.9;
    const auto isKnown = [&](const Table& rows) {
        return learned.sketch.ShareKnown(rows) >= NEARLY_ALL;
    };
    // A class that was copied to balance a file, before the file was split, is all training rows
    // too.
    const auto isCopied = [&](const auto& count) {
        return 10 * count.second >= tested.Rows() && isKnown(RowsOfClasses(tested, {count.first}));
    };
    const Column* labels = tested.Find(LABEL_COLUMN);
    const bool byClass =
        labels != nullptr && !learned.classes.empty() && tested.metadata.count(REAL_ROWS_KEY) == 0;
    const auto counts = byClass ? CountClassRows(*labels) : ClassRowCounts();
    if (!isKnown(tested) && std::none_of(counts.begin(), counts.end(), isCopied))
    {
        return std::nullopt;
    }
    return fmt::format(
        "{} has the same rows as the training data of {}, in a class or in all, so the detector "
        "would be scored on what it learned from. Test on other data, or cross-validate with "
        "'wsn-ids evaluate'.",
        tested.source,
        trainedOn);
}

} // namespace

Provenance
Provenance::Of(const Table& training, Task task)
{
    Provenance provenance = WithoutSketch(training, task);
    provenance.sketch = RowSketch(training);
    return provenance;
}

Provenance
Provenance::Against(const Table& training, Task task, const Table& tested)
{
    Provenance provenance = WithoutSketch(training, task);
    if (const Table shared = tested.Rows() > 0 ? AsSeenIn(training, tested) : Table();
        shared.Rows() > 0)
    {
        provenance.sketch = RowSketch(shared, shared.Rows());
    }
    return provenance;
}

void
Provenance::Save(Hdf5Group& model) const
{
    model.SetAttribute(VIEW_KEY, view);
    model.Write("classes", classes);
    model.Write("training_seeds", seeds);
    model.Write("layout_marks", headDistancesM);
    sketch.Save(model);
}

Provenance
Provenance::Load(const Hdf5Group& model, Task task)
{
    return {model.GetAttribute<std::string>(VIEW_KEY),
            task,
            model.Read<std::string>("classes"),
            model.Read<std::string>("training_seeds"),
            model.Has("layout_marks") ? model.Read<double>("layout_marks") : std::vector<double>(),
            RowSketch::Load(model)};
}

Reason
WhyNotScore(const Table& tested, const Provenance& learned, const std::string& trainedOn)
{
    Reason reason = WhyViewsDiffer(tested, learned.view, trainedOn);
    reason = reason ? reason : WhyClassesDiffer(tested, learned);
    reason = reason ? reason : WhyResampled(tested);
    reason = reason ? reason : WhyOneNetwork(tested, learned, trainedOn);
    return reason ? reason : WhySameRows(tested, learned, trainedOn);
}

void
RequireScorable(const Table& tested, const Provenance& learned, const std::string& trainedOn)
{
    if (const Reason reason = WhyNotScore(tested, learned, trainedOn))
    {
        throw Error(*reason);
    }
}

Reason
WhyClassesDiffer(const Table& tested, const Provenance& learned)
{
    if (learned.classes.empty() || tested.Find(LABEL_COLUMN) == nullptr)
    {
        return std::nullopt;
    }
    const std::vector<std::string> classes = CategoriesWithRows(LabelsOf(tested));
    const auto hasCodes = [](const std::vector<std::string>& names) {
        return std::any_of(names.begin(), names.end(), IsClassCode);
    };
    const auto isLearned = [&](const std::string& name) { return IsAmong(name, learned.classes); };
    const bool differ = learned.task == Task::Binary
                            ? hasCodes(classes) && !HasNormal(classes)
                            : hasCodes(classes) != hasCodes(learned.classes) &&
                                  !std::all_of(classes.begin(), classes.end(), isLearned);
    if (!differ)
    {
        return std::nullopt;
    }
    return fmt::format("{} has the classes {}, and the model learns {}, so which is which would be "
                       "a guess. Write the labels of both as names, or of both as codes.",
                       tested.source,
                       fmt::join(classes, ", "),
                       fmt::join(learned.classes, ", "));
}

} // namespace ns3::wsn
