// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-classifier.h"

#include "datasets/table/lists.h"
#include "datasets/table/names.h"
#include "ids/models/built-in.h"

#include <fmt/format.h>

namespace ns3::wsn
{
namespace
{

/// A name must be safe in a list with commas, in a file's name, and in a comment of exported C.
constexpr const char* MODEL_NAME_CHARACTERS =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.:";

struct ClassifierEntry
{
    ClassifierFactory create;
    std::function<std::string()> whyUnavailable{};
};

/// It is made on first use, so that a program may register a classifier before main().
std::map<std::string, ClassifierEntry>&
ClassifierRegistry()
{
    static std::map<std::string, ClassifierEntry> registry{
        {"cnn-gru", {SequenceNetworkFactory(Architecture::CnnGru)}},
        {"cnn-transformer", {SequenceNetworkFactory(Architecture::CnnTransformer)}},
        {"dcnn", {SequenceNetworkFactory(Architecture::Dcnn)}},
        {"dcnn-sa", {SequenceNetworkFactory(Architecture::DcnnSa)}},
        {"decision-tree", {CreateDecisionTree}},
        {"gru", {SequenceNetworkFactory(Architecture::Gru)}},
        {"knn", {CreateKnn}},
        {"lightgbm", {CreateLightgbm, WhyNoLightgbm}},
        {"mlp", {CreateMlp}},
        {"random-forest", {CreateRandomForest}},
        {"svm", {CreateSvm}},
        {"xgboost", {CreateXgboost}},
    };
    return registry;
}

const ClassifierEntry&
FindClassifier(const std::string& name)
{
    const auto found = ClassifierRegistry().find(name);
    if (found == ClassifierRegistry().end())
    {
        throw Error(DescribeUnknown("model", name, ClassifierNames()));
    }
    return found->second;
}

} // namespace

void
RegisterClassifier(const std::string& name,
                   ClassifierFactory create,
                   std::function<std::string()> whyUnavailable)
{
    if (name.empty() || name.find_first_not_of(MODEL_NAME_CHARACTERS) != std::string::npos)
    {
        throw Error(fmt::format("a model cannot be named '{}'. Use letters, digits, '-', '_', '.' "
                                "and ':'.",
                                name));
    }
    if (!create)
    {
        throw Error(fmt::format("model '{}' has no factory. Give a function that makes it.", name));
    }
    ClassifierEntry entry{std::move(create), std::move(whyUnavailable)};
    if (!ClassifierRegistry().emplace(name, std::move(entry)).second)
    {
        throw Error(fmt::format("there is already a model named '{}'. Choose another name.", name));
    }
}

std::vector<std::string>
ClassifierNames()
{
    return Transformed(ClassifierRegistry(), [](const auto& entry) { return entry.first; });
}

std::vector<Setting>
ClassifierSettings(const std::string& name)
{
    ParamReader reader(name, {});
    FindClassifier(name).create(reader);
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
    const ClassifierEntry& entry = FindClassifier(name);
    return entry.whyUnavailable ? entry.whyUnavailable() : "";
}

std::unique_ptr<Classifier>
CreateClassifier(const std::string& name, const Params& params)
{
    ParamReader reader(name, params);
    auto classifier = FindClassifier(name).create(reader);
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
