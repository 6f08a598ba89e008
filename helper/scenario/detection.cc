// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/names.h"
#include "datasets/table/numbers.h"
#include "helper/scenario/attribute-keys.h"
#include "helper/scenario/table-readers.h"
#include "model/defence/pipeline-attributes.h"

#include "ns3/wsn-judges.h"

#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <fmt/format.h>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

constexpr const char* WARMUP = "warmup";
constexpr const char* LIVE = "live";

/// The keys under which a setting that was written for an earlier model reaches these. It never
/// reaches a user's own model, for which its name may mean something else.
std::vector<std::string>
CarryOver(const std::string& key, const std::vector<std::string>& models)
{
    std::vector<std::string> keys;
    for (const std::string& model : models)
    {
        if (IsBuiltIn(model) && IsAmong(key, ClassifierParamNames(model)))
        {
            keys.push_back(std::all_of(models.begin(), models.end(), IsBuiltIn)
                               ? key
                               : fmt::format("{}.{}", model, key));
        }
    }
    return keys;
}

Params
ReadParams(KeyReader& ids, const std::vector<std::string>& models, Notes& notes)
{
    Params params;
    const auto add = [&](const std::string& key, const std::string& text, const toml::node& value) {
        const std::vector<std::string> keys =
            ids.IsOlderThan(value, "model") ? CarryOver(key, models) : std::vector{key};
        for (const std::string& one : keys)
        {
            params[one] = text;
        }
        if (keys.empty())
        {
            notes.push_back(fmt::format(
                "ids.params.{} has no effect here, since it was written for another model.",
                key));
        }
    };
    const toml::node* node = ids.Take("params");
    if (node != nullptr && node->is_table())
    {
        for (const auto& [key, value] : *node->as_table())
        {
            // To scikit-learn, 1.0 is all of the features, and 1 is one of them.
            const std::string text = ShowValue(value);
            const bool lostPoint = value.is_floating_point() && ParseNumber<int64_t>(text) &&
                                   !std::all_of(models.begin(), models.end(), IsBuiltIn);
            add(std::string(key.str()), lostPoint ? text + ".0" : text, value);
        }
    }
    else if (node != nullptr)
    {
        const std::vector<std::string> texts = ids.Texts("params", {});
        for (const auto& [key, text] : ids.At("params", [&] { return ParseParams(texts); }))
        {
            add(key, text, *node);
        }
    }
    if (!params.empty())
    {
        ids.RecordTexts("params", FormatParams(params));
    }
    return params;
}

/// Paths, among which `word` stands for the running network and comes back as an empty one.
std::vector<std::filesystem::path>
ReadSources(KeyReader& ids, const std::string& key, const std::string& word)
{
    std::vector<std::string> texts = ids.Texts(key, {word});
    std::vector<std::filesystem::path> paths;
    for (std::string& text : texts)
    {
        const std::filesystem::path path = text == word ? "" : ids.Path(key, text, word);
        if (std::count(paths.begin(), paths.end(), path) > 0)
        {
            ids.Fail(key, fmt::format("'{}' is named twice. Name it once.", text));
        }
        paths.push_back(path);
        text = path.empty() ? word : path.string();
    }
    ids.RecordTexts(key, texts);
    return paths;
}

/// The keys of the pipeline, and those others.
std::vector<std::string>
PipelineKeysAnd(std::vector<std::string> keys)
{
    for (const PipelineOption& option : ListPipelineOptions())
    {
        keys.push_back(option.key);
    }
    return keys;
}

void
ReadTraining(KeyReader& ids, Scenario::Detection& detection, Notes& notes)
{
    ids.Take("train_on");
    if (const std::optional<std::filesystem::path> model = ids.File("load"))
    {
        ids.Idle(
            {PipelineKeysAnd(
                 {"model", "params", "train_on", "warmup_rounds", "retrain_window", "label_delay"}),
             {"load"},
             "the detector is loaded as it is, and judges every round",
             "",
             IdleKeys::OVERRIDDEN});
        detection.settings["Load"] = Create<StringValue>(model->string());
        detection.models.resize(1);
        return;
    }
    const auto learns = [](const ModelChoice& model) {
        return CreateJudge({model.name, model.params})->Learns();
    };
    if (std::none_of(detection.models.begin(), detection.models.end(), learns))
    {
        ids.Idle({{"train_on", "retrain_every", "retrain_window", "label_delay"},
                  {"model"},
                  "no model learns",
                  "",
                  IdleKeys::OVERRIDDEN});
        return;
    }
    const std::vector<std::filesystem::path> sources = ReadSources(ids, "train_on", WARMUP);
    for (const std::filesystem::path& source : sources)
    {
        if (source.extension() == ".toml")
        {
            ScenarioFile file = ReadScenarioFile(source, {});
            file.root.erase("ids"); // it only makes training data
            detection.simulations.push_back(ScenarioOf(file, notes));
        }
        else if (!source.empty())
        {
            detection.datasets.push_back(source);
        }
    }
    const uint64_t warmup = Get<UintegerValue>(detection.settings, "WarmupRounds");
    if (std::count(sources.begin(), sources.end(), "") == 0)
    {
        if (warmup > 0)
        {
            ids.Idle({{"warmup_rounds"},
                      {"train_on"},
                      "the detector does not learn from a warm-up",
                      "Add \"warmup\" to train_on",
                      IdleKeys::OVERRIDDEN});
        }
        detection.settings["WarmupRounds"] = Create<UintegerValue>(0);
    }
    else if (warmup == 0)
    {
        ids.Fail("warmup_rounds",
                 "the detector is to learn from the warm-up, which has no rounds. Give it "
                 "some, or take \"warmup\" out of train_on.");
    }
}

void
DeclareIdleKeys(const KeyReader& ids, const Scenario& scenario, const PipelineOptions& options)
{
    const Settings& settings = scenario.detection->settings;
    if (!scenario.defence.isolates)
    {
        ids.Idle(
            {{"evidence_threshold", "evidence_half_life_rounds", "ban_rounds", "max_suspect_share"},
             {"response"},
             "nobody is blacklisted",
             "Set response = \"isolate\"",
             IdleKeys::OVERRIDDEN});
    }
    for (const PipelineOption& option : ListPipelineOptions())
    {
        if (const auto& [key, value] = option.settingOf; !option.HasEffect(options))
        {
            ids.Idle({{option.key},
                      {key},
                      fmt::format("{} is not {}", key, value),
                      fmt::format("Set {} = {}", key, Quote(value))});
        }
    }
    if (Get<UintegerValue>(settings, "RetrainEvery") == 0)
    {
        ids.Idle({{"retrain_window", "label_delay"},
                  {"retrain_every"},
                  "the detector is never retrained",
                  "Set retrain_every"});
    }
}

} // namespace

void
ReadDetection(KeyReader ids, Scenario& scenario, Notes& notes)
{
    Scenario::Detection& detection = scenario.detection.emplace();
    const TypeId type = Detector::GetTypeId();
    const std::vector<std::string> names = ids.Texts("model", {PipelineOptions().model});
    ids.RecordTexts("model", names);
    ids.At("model", [&] { ChooseJudges(names, {}); });
    const Params params = ReadParams(ids, names, notes);
    detection.models = ids.At("params", [&] { return ChooseJudges(names, params); });
    if (std::all_of(names.begin(), names.end(), IsJudge))
    {
        std::vector<std::string> keys = PipelineKeysAnd({});
        keys.erase(std::find(keys.begin(), keys.end(), "context")); // any judge gets those features
        ids.Idle({keys, {"model"}, "no model is a classifier", "", IdleKeys::OVERRIDDEN});
    }
    ReadAttributes(ids, type, detection.settings, {"Model", "Params", "Load"});
    PipelineOptions options;
    for (const PipelineOption& option : ListPipelineOptions())
    {
        ids.At(option.key, [&] { SetFromAttribute(options, option, detection.settings); });
    }
    ReadTraining(ids, detection, notes);
    detection.tests = ReadSources(ids, "test_on", LIVE);
    if (const toml::node* view = ids.Take("view");
        view != nullptr && view->is_boolean() && view->value_or(false))
    {
        detection.view = TRUE_VIEW; // without its quotes, as --set ids.view=true has it
        ids.Record("view", Quote(TRUE_VIEW));
    }
    else if (view != nullptr)
    {
        detection.view = ids.Choice("view", "", {REPORTED_VIEW, TRUE_VIEW});
    }
    const std::string response = ids.Choice("response", "none", {"none", "isolate", "reroute"});
    scenario.defence.reroutes = response == "reroute";
    if (scenario.defence.reroutes && scenario.routing)
    {
        notes.push_back(scenario.source + ": with routing, the response reroute only blacklists, "
                                          "since no base station reaches every sensor.");
    }
    if (response != "none")
    {
        scenario.defence.isolates = true;
        if (std::count(detection.tests.begin(), detection.tests.end(), "") == 0)
        {
            ids.Fail("response",
                     "a detector can only isolate what it judges. Add \"live\" to test_on.");
        }
    }
    ReadAttributes(ids, Quarantine::GetTypeId(), scenario.defence.settings);
    ids.Finish();
    DeclareIdleKeys(ids, scenario, options);
}

} // namespace ns3::wsn
