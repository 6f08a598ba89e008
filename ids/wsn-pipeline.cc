// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-pipeline.h"

#include "datasets/table/features.h"
#include "datasets/table/names.h"
#include "datasets/table/table-limits.h"
#include "ids/models/classifier-checks.h"
#include "ids/models/neural/network-classifier.h"
#include "ids/training-set.h"

#include "ns3/wsn-outlier-detector.h"
#include "ns3/wsn-records.h"
#include "ns3/wsn-version.h"

#include <fmt/format.h>

#include <set>

namespace ns3::wsn
{
namespace
{

/// HDF5 has no type for a flag.
template <typename Type>
using StoredAs = std::conditional_t<std::is_same_v<Type, bool>, int64_t, Type>;

PipelineOptions
LoadOptions(const Hdf5Group& file)
{
    constexpr std::size_t IN_EVERY_FILE = 8; // the options of the first release
    PipelineOptions options{file.GetAttribute<std::string>("model"),
                            ParseParams(file.Read<std::string>("params"))};
    options.seed = static_cast<uint64_t>(file.GetAttribute<int64_t>("seed"));
    std::size_t loaded = 0;
    for (const PipelineOption& option : ListPipelineOptions())
    {
        const auto load = [&](const auto& usual) {
            using Type = std::decay_t<decltype(usual)>;
            option.set(options, static_cast<Type>(file.GetAttribute<StoredAs<Type>>(option.key)));
        };
        if (loaded++ < IN_EVERY_FILE || file.HasAttribute(option.key))
        {
            std::visit(load, option.get(options));
        }
    }
    return options;
}

/// The messages of the parsers and the registry name no file, so this adds it.
PipelineOptions
LoadUsableOptions(const Hdf5Group& file)
{
    if (const auto model = file.GetAttribute<std::string>("model");
        !IsAmong(model, ClassifierNames()))
    {
        throw Error(fmt::format(
            "{}: this program has no model named '{}'. If it is your own, "
            "give its --plugin, or register it with RegisterClassifier before you load the file.",
            file.Where(),
            model));
    }
    try
    {
        PipelineOptions options = LoadOptions(file);
        RequireSavable(options.model);
        CreateClassifier(options.model, options.params);
        return options;
    }
    catch (const Error& error)
    {
        throw Error(fmt::format("{}: the model's settings are damaged, so train it again: {}",
                                file.Where(),
                                error.what()));
    }
}

bool
AreClasses(const std::vector<std::string>& names)
{
    return names.size() >= 2 && names.size() <= MAX_CLASSES &&
           std::set(names.begin(), names.end()).size() == names.size();
}

void
RequireView(const Table& table, const std::string& view)
{
    if (const std::optional<std::string> reason = WhyViewsDiffer(table, view, "the model"))
    {
        throw Error(*reason);
    }
}

void
SaveOptions(Hdf5Group& file, const PipelineOptions& options)
{
    file.SetAttribute("model", OriginalName(options.model));
    file.Write("params", FormatParams(options.params));
    file.SetAttribute("seed", static_cast<int64_t>(options.seed));
    for (const PipelineOption& option : ListPipelineOptions())
    {
        const auto save = [&](const auto& value) {
            file.SetAttribute<StoredAs<std::decay_t<decltype(value)>>>(option.key, value);
        };
        std::visit(save, option.get(options));
    }
}

} // namespace

bool
Answers::IsAlarm(std::size_t row) const
{
    return !IsNormal(classes[VerdictOn(row)]);
}

float
Answers::ChanceOfNormal(std::size_t row) const
{
    const auto normal = std::find_if(classes.begin(), classes.end(), IsNormal);
    return normal == classes.end() ? 0 : probabilities.Row(row)[normal - classes.begin()];
}

Pipeline::Pipeline(Preparation preparation, std::unique_ptr<Classifier> classifier)
    : m_preparation(std::make_shared<Preparation>(std::move(preparation))),
      m_classifier(std::move(classifier))
{
}

Pipeline
Pipeline::Fit(const Table& training, const PipelineOptions& options, Notes& notes)
{
    const ModelChoice model = ChooseModels({options.model}, options.params).front();
    return Fit(PrepareFor(training, options, notes), model, notes);
}

Pipeline
Pipeline::Fit(const TrainingSet& training, const ModelChoice& model, Notes& notes)
{
    std::unique_ptr<Classifier> classifier = CreateClassifier(model.name, model.params);
    classifier->Fit(training.rows.samples, training.preparation.options.seed, notes);

    Preparation preparation = training.preparation;
    preparation.options.model = model.name;
    preparation.options.params = model.params;
    return {std::move(preparation), std::move(classifier)};
}

Pipeline
Pipeline::Load(const std::filesystem::path& path)
{
    return Load(path, {});
}

Pipeline
Pipeline::LoadIn8Bits(const std::filesystem::path& path)
{
    return Load(path, {{NetworkClassifier::BITS_KEY, NetworkClassifier::FEW_BITS}});
}

Pipeline
Pipeline::Load(const std::filesystem::path& path, const Params& changed)
{
    const Hdf5Group file = Hdf5Group::OpenFile(path);
    if (!file.HasAttribute("model"))
    {
        throw Error(fmt::format("{} is not a model. Name a file that 'wsn-ids train' wrote.",
                                path.string()));
    }
    const auto version = file.GetAttribute<int64_t>("format_version");
    if (version > FORMAT_VERSION)
    {
        throw Error(fmt::format("{} is a model of format {}, and wsn-ids {} reads up to format {}. "
                                "Use a newer wsn-ids, or train the model again.",
                                path.string(),
                                version,
                                VERSION,
                                FORMAT_VERSION));
    }

    PipelineOptions options = LoadUsableOptions(file);
    for (const auto& [key, value] : changed)
    {
        options.params[key] = value;
    }
    Preparation preparation{options,
                            file.Read<std::string>("label_order"),
                            Encoder::Load(file.OpenGroup("features")),
                            Provenance::Load(file, options.task),
                            HomeGround::Load(file)};
    if (!AreClasses(preparation.provenance.classes) || !AreClasses(preparation.labelOrder))
    {
        RefuseDamagedModel(file, "its classes are too few, too many or repeated");
    }
    std::unique_ptr<Classifier> classifier = CreateClassifier(options.model, options.params);
    classifier->Load(file.OpenGroup("classifier"),
                     preparation.encoder.Inputs(),
                     preparation.provenance.classes.size());
    return {std::move(preparation), std::move(classifier)};
}

void
Pipeline::Save(const std::filesystem::path& path) const
{
    Hdf5Group file = Hdf5Group::CreateFile(path);
    file.SetAttribute<int64_t>("format_version", FORMAT_VERSION);
    file.SetAttribute<std::string>("wsn_ids_version", VERSION);
    SaveOptions(file, Options());
    file.Write("label_order", LabelOrder());
    m_preparation->provenance.Save(file);
    m_preparation->homeGround.Save(file);
    Hdf5Group features = file.CreateGroup("features");
    m_preparation->encoder.Save(features);
    Hdf5Group classifier = file.CreateGroup("classifier");
    m_classifier->Save(classifier);
    file.Close();
}

void
Pipeline::RequireCompatible(const Table& table) const
{

    RequireView(table, View());
    GetEncoder().RequireFeatures(table);
}

Matrix
Pipeline::PredictProbabilities(const Table& table) const
{
    RequireView(table, View());
    if (table.Rows() * Classes().size() > MAX_CELLS)
    {
        throw Error(fmt::format("{} has {} rows, and the limit for {} classes is {}. Use a part.",
                                table.source,
                                table.Rows(),
                                Classes().size(),
                                MAX_CELLS / Classes().size()));
    }
    Matrix probabilities = m_classifier->PredictProbabilities(GetEncoder().Encode(table));
    if (probabilities.rows != table.Rows() || probabilities.columns != Classes().size() ||
        probabilities.values.size() != table.Rows() * Classes().size())
    {
        throw Error(
            fmt::format("the model '{}' must give probabilities for {} rows and {} classes, but "
                        "gave {} values in {} rows and {} columns. Mend its PredictProbabilities.",
                        Options().model,
                        table.Rows(),
                        Classes().size(),
                        probabilities.values.size(),
                        probabilities.rows,
                        probabilities.columns),
            Error::Kind::Failure);
    }
    return probabilities;
}

const PipelineOptions&
Pipeline::Options() const
{
    return m_preparation->options;
}

const std::vector<std::string>&
Pipeline::Classes() const
{
    return m_preparation->provenance.classes;
}

const std::vector<std::string>&
Pipeline::LabelOrder() const
{
    return m_preparation->labelOrder;
}

const std::vector<std::string>&
Pipeline::Features() const
{
    return m_preparation->encoder.Features();
}

const std::string&
Pipeline::View() const
{
    return m_preparation->provenance.view;
}

const Encoder&
Pipeline::GetEncoder() const
{
    return m_preparation->encoder;
}

const Classifier&
Pipeline::GetClassifier() const
{
    return *m_classifier;
}

const Provenance&
Pipeline::GetProvenance() const
{
    return m_preparation->provenance;
}

const HomeGround&
Pipeline::GetHomeGround() const
{
    return m_preparation->homeGround;
}

void
RequireSavable(const std::string& model)
{
    if (!CreateClassifier(model, {})->CanBeSaved())
    {
        throw Error(
            fmt::format("the model '{}' cannot be kept in a model file, which holds numbers "
                        "and never code. Score it with 'evaluate' or 'run'.",
                        model));
    }
}

Table
LearnedBy(const Pipeline& model)
{
    Table table{{{LABEL_COLUMN, Column::Type::Category}}, {{VIEW_KEY, model.View()}}};
    table.columns.front().categories = model.LabelOrder();
    for (std::size_t i = 0; i < model.Features().size(); ++i)
    {
        table.columns.push_back({model.Features()[i]});
        table.columns.back().categories = model.GetEncoder().CategoriesOf(i);
    }
    return table;
}

} // namespace ns3::wsn
