// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-classifier.h"

#include "datasets/table/lists.h"
#include "datasets/table/names.h"
#include "ids/models/built-in.h"
#include "ids/models/model-registry.h"

#include <fmt/format.h>

namespace ns3::wsn
{
namespace
{

struct ClassifierEntry
{
    ClassifierFactory create;
    std::function<std::string()> whyUnavailable{};
    bool builtIn{true};
    std::string original{}; ///< empty unless the name is an alias
};

/// It is made on first use, so that a program may register a classifier before main().
ModelRegistry<ClassifierEntry>&
ClassifierRegistry()
{
    static ModelRegistry<ClassifierEntry> registry({
        {"anomaly", {CreateAnomaly}},
        {"cnn-gru", {SequenceNetworkFactory(Architecture::CnnGru)}},
        {"cnn-transformer", {SequenceNetworkFactory(Architecture::CnnTransformer)}},
        {"dcnn", {SequenceNetworkFactory(Architecture::Dcnn)}},
        {"dcnn-sa", {SequenceNetworkFactory(Architecture::DcnnSa)}},
        {"decision-tree", {CreateDecisionTree}},
        {"gru", {SequenceNetworkFactory(Architecture::Gru)}},
        {"hybrid", {CreateHybrid}},
        {"isolation-forest", {CreateIsolationForest}},
        {"knn", {CreateKnn}},
        {"lightgbm", {CreateLightgbm, WhyNoLightgbm}},
        {"mlp", {CreateMlp}},
        {"random-forest", {CreateRandomForest}},
        {"reputation", {CreateReputation}},
        {"svm", {CreateSvm}},
        {"xgboost", {CreateXgboost}},
    });
    return registry;
}

} // namespace

void
RegisterClassifier(const std::string& name,
                   ClassifierFactory create,
                   std::function<std::string()> whyUnavailable)
{
    if (!create)
    {
        throw Error(fmt::format("model '{}' has no factory. Give a function that makes it.", name));
    }
    ClassifierRegistry().Add(name, {std::move(create), std::move(whyUnavailable), false});
}

void
AliasClassifier(const std::string& alias, const std::string& name)
{
    ClassifierEntry entry = ClassifierRegistry().Get(name);
    entry.original = OriginalName(name);
    ClassifierRegistry().Add(alias, std::move(entry));
}

std::string
OriginalName(const std::string& name)
{
    const bool alias =
        ClassifierRegistry().Has(name) && !ClassifierRegistry().Get(name).original.empty();
    return alias ? ClassifierRegistry().Get(name).original : name;
}

bool
IsBuiltIn(const std::string& name)
{
    return ClassifierRegistry().Has(name) && ClassifierRegistry().Get(name).builtIn;
}

std::vector<std::string>
ClassifierNames()
{
    return ClassifierRegistry().Names();
}

std::vector<Setting>
ClassifierSettings(const std::string& name, const Params& given)
{
    ParamReader reader(name, given);
    ClassifierRegistry().Get(name).create(reader);
    return reader.Settings();
}

std::vector<std::string>
ClassifierParamNames(const std::string& name)
{
    return Transformed(ClassifierSettings(name), &Setting::key);
}

std::string
WhyUnavailable(const std::string& name)
{
    const ClassifierEntry& entry = ClassifierRegistry().Get(name);
    return entry.whyUnavailable ? entry.whyUnavailable() : "";
}

std::unique_ptr<Classifier>
CreateClassifier(const std::string& name, const Params& params)
{
    ParamReader reader(name, params);
    auto classifier = ClassifierRegistry().Get(name).create(reader);
    const std::vector<std::string> keys = Transformed(reader.Settings(), &Setting::key);
    for (const auto& given : params)
    {
        if (!IsAmong(given.first, keys))
        {
            throw Error(DescribeUnknown(name + " parameter", given.first, keys));
        }
    }
    return classifier;
}

} // namespace ns3::wsn
