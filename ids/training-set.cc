// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/training-set.h"

#include "datasets/table/categories.h"
#include "datasets/table/features.h"
#include "datasets/table/lists.h"
#include "datasets/table/names.h"
#include "datasets/table/seeds.h"
#include "ids/preprocess/signs.h"

#include "ns3/wsn-outlier-detector.h"
#include "ns3/wsn-records.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ns3::wsn
{
namespace
{

double
SyntheticValue(const Column& column, const RowOrigin& origin)
{
    const double base = column.values[origin.base];
    const double neighbour = column.values[origin.neighbour];
    if (!IsFeature(column))
    {
        return column.name == LABEL_COLUMN ? base : NAN;
    }
    if (column.IsCategory() || std::isnan(base) || std::isnan(neighbour))
    {
        return origin.gap < 0.5F ? base : neighbour;
    }
    return base + origin.gap * (neighbour - base);
}

/// Capping wipes out a signal that is rarer than the caps' share, which the user should know.
void
NoteFlattened(const Table& training, const Encoder& encoder, Notes& notes)
{
    std::vector<std::string> names;
    for (std::size_t i = 0; i < encoder.Features().size(); ++i)
    {
        const std::optional<NumberRule> rule = encoder.RuleOf(i);
        const std::vector<double>& values = training.Get(encoder.Features()[i]).values;
        if (rule && rule->lowCap == rule->highCap &&
            std::any_of(values.begin(), values.end(), [&](double value) {
                return value < rule->lowCap || value > rule->highCap;
            }))
        {
            names.push_back(encoder.Features()[i]);
        }
    }
    if (!names.empty())
    {
        notes.push_back(
            fmt::format("Capping outliers leaves only one value in: {}.", fmt::join(names, ", ")));
    }
}

TrainingSet
Prepare(const Table& given, const PipelineOptions& options, Provenance provenance, Notes& notes)
{
    const SignUse signs = ResolveSignUse(options, given);
    std::optional<Table> changed = WithCoarseDistances(given);
    if (signs != SignUse::None || HasSigns(given))
    {
        changed = WithSignRoles(changed ? std::move(*changed) : Table(given),
                                signs,
                                CreateClassifier(options.model, {})->NeedsReputation());
    }
    const Table& training = changed ? *changed : given;
    const Task task = provenance.task;
    const Column labels = LabelsFor(task, LabelsOf(training));
    Preparation preparation{options,
                            labels.categories,
                            Encoder::Fit(training, options.cleaning),
                            std::move(provenance)};
    preparation.options.task = task;
    preparation.options.signs = signs;
    if (signs != SignUse::Only)
    {
        preparation.homeGround = HomeGround::Of(given);
    }

    const std::vector<std::string>& classes = preparation.provenance.classes;
    const std::vector<std::size_t> places = PlacesAmong(labels.categories, classes);
    Samples samples{preparation.encoder.Encode(training), {}, classes.size()};
    for (const double code : labels.values)
    {
        if (std::isnan(code))
        {
            throw Error(fmt::format("{}: row {} has no label. Label it, or remove it.",
                                    training.source,
                                    samples.y.size() + 1));
        }
        samples.y.push_back(static_cast<int32_t>(places[static_cast<std::size_t>(code)]));
    }
    if (options.cleaning.capOutliers)
    {
        NoteFlattened(training, preparation.encoder, notes);
    }
    Ranking ranking;
    if (options.selection.method == Selection::Shap)
    {
        Encoder& encoder = preparation.encoder;
        Selected selected =
            SelectByShap(samples, encoder.InputNames(), options.selection, options.seed, notes);
        encoder = encoder.Keep(selected.inputs);
        ranking = std::move(selected.ranking);
        samples.x = encoder.Encode(training);
    }
    Resampled rows = Resample(std::move(samples), options.resampling, options.seed, classes, notes);
    rows.samples.inputNames = preparation.encoder.InputNames();
    rows.samples.unlabelled = given.metadata.count(UNLABELLED_KEY) > 0;
    if (const auto normal = std::find_if(classes.begin(), classes.end(), IsNormal);
        normal != classes.end())
    {
        rows.samples.normalClass = normal - classes.begin();
    }
    return {std::move(preparation), std::move(rows), std::move(ranking)};
}

} // namespace

std::optional<Table>
WithCoarseDistances(const Table& training)
{
    constexpr const char* DISTANCE = "dist_head_to_bs_m";
    constexpr double STEPS = 4;
    if (training.Find(DISTANCE) == nullptr ||
        (SeedsOf(training).empty() && ExactHeadDistances(training).empty()))
    {
        return std::nullopt;
    }
    Table coarse = training;
    std::vector<double>& distancesM = coarse.Get(DISTANCE).values;
    const double stepM = std::accumulate(distancesM.begin(),
                                         distancesM.end(),
                                         0.0,
                                         [](double a, double b) { return std::fmax(a, b); }) /
                         STEPS;
    for (double& distanceM : distancesM)
    {
        distanceM = distanceM > 0 ? (std::ceil(distanceM / stepM) - 0.5) * stepM : distanceM;
    }
    return coarse;
}

TrainingSet
PrepareTraining(const Table& given, const PipelineOptions& options, Notes& notes)
{
    return Prepare(given, options, Provenance::Of(given, TaskToLearn(given, options.task)), notes);
}

TrainingSet
PrepareFor(const Table& given, PipelineOptions options, Notes& notes)
{
    if (!IsOutlierDetector(options.model))
    {
        TrainingSet set = PrepareTraining(given, options, notes);
        Preparation& preparation = set.preparation;
        if (CreateClassifier(options.model, {})->FlagsUnknown() &&
            preparation.options.task == Task::Multiclass)
        {
            if (IsAmong(UNKNOWN_LABEL, preparation.labelOrder))
            {
                throw Error(fmt::format("{} has a class '{}', which is the verdict of {} on "
                                        "attacks that it cannot name. Rename that class.",
                                        given.source,
                                        UNKNOWN_LABEL,
                                        options.model));
            }
            preparation.labelOrder.emplace_back(UNKNOWN_LABEL);
            preparation.provenance.classes.emplace_back(UNKNOWN_LABEL);
            ++set.rows.samples.classes;
        }
        return set;
    }
    const std::vector<double> attacks = LabelsFor(Task::Binary, LabelsOf(given)).values;
    const Table normal =
        given.Select(RowsWhere(attacks.size(), [&](std::size_t row) { return attacks[row] == 0; }));
    if (normal.Rows() == 0)
    {
        throw Error(fmt::format("{}: an outlier detector learns from the class '{}', which has no "
                                "rows. Give that name to the class of the honest rows.",
                                given.source,
                                NORMAL_LABEL));
    }
    options.resampling = Resampling::None;
    options.selection = {};
    Provenance provenance = Provenance::Of(given, Task::Binary);
    provenance.classes = {NORMAL_LABEL, ATTACK_LABEL};
    return Prepare(normal, options, std::move(provenance), notes);
}

Pipeline
FitOnShared(const TrainingSet& set,
            const Table& training,
            PipelineOptions options,
            const ModelChoice& model,
            Notes& notes)
{
    options.model = model.name;
    const bool suits = !IsOutlierDetector(model.name) &&
                       !CreateClassifier(model.name, {})->FlagsUnknown() &&
                       ResolveSignUse(options, training) == set.preparation.options.signs;
    return suits ? Pipeline::Fit(set, model, notes)
                 : Pipeline::Fit(PrepareFor(training, options, notes), model, notes);
}

Table
ResampleTable(const Table& table, const PipelineOptions& options, Notes& notes)
{
    TrainingSet set = PrepareTraining(table, options, notes);
    set.rows.samples = {};
    const std::vector<RowOrigin>& origins = set.rows.origins;

    Table result = table.Select({});
    for (Column& to : result.columns)
    {
        const Column& from = table.Get(to.name);
        to.values = Transformed(origins, [&](const RowOrigin& origin) {
            return origin.synthetic ? SyntheticValue(from, origin) : from.values[origin.base];
        });
        if (IsFeature(to) && to.type == Column::Type::Integer)
        {
            to.type = Column::Type::Real;
        }
    }
    Column& labels = result.Get(LABEL_COLUMN);
    labels = LabelsFor(set.preparation.options.task, std::move(labels));

    // The marks of an earlier resampling stay.
    if (result.Find(SYNTHETIC_COLUMN) == nullptr)
    {
        result.columns.push_back({SYNTHETIC_COLUMN, Column::Type::Integer});
    }
    Column& marks = result.Get(SYNTHETIC_COLUMN);
    if (marks.IsCategory())
    {
        throw Error(fmt::format("{}: the output needs the name of column '{}'. Rename that column.",
                                table.source,
                                SYNTHETIC_COLUMN));
    }
    marks.role = Role::Truth;
    marks.description = "1 for a row that SMOTE made, 0 for a real one";
    marks.values.resize(origins.size());
    for (std::size_t row = 0; row < origins.size(); ++row)
    {
        if (origins[row].synthetic)
        {
            marks.values[row] = 1;
        }
    }
    return result;
}

} // namespace ns3::wsn
