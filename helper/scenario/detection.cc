// SPDX-License-Identifier: GPL-2.0-or-later

#include "helper/scenario/detection.h"

#include "helper/scenario/attribute-keys.h"

#include "ns3/wsn-detector.h"
#include "ns3/wsn-quarantine.h"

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

Params
ReadParams(KeyReader& ids)
{
    Params params;
    const toml::node* node = ids.Take("params");
    if (node != nullptr && node->is_table())
    {
        for (const auto& [key, value] : *node->as_table())
        {
            params[std::string(key.str())] = ShowValue(value);
        }
    }
    else
    {
        const std::vector<std::string> texts = ids.Texts("params", {});
        params = ids.At("params", [&] { return ParseParams(texts); });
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

void
ReadTraining(KeyReader& ids, Scenario::Detection& detection, Notes& notes)
{
    ids.Take("train_on");
    if (const std::optional<std::filesystem::path> model = ids.File("load"))
    {
        ids.Idle({{"model",
                   "params",
                   "task",
                   "scale",
                   "cap_outliers",
                   "select",
                   "select_share",
                   "select_model",
                   "resample",
                   "context",
                   "train_on",
                   "warmup_rounds",
                   "retrain_window",
                   "label_delay"},
                  {"load"},
                  "the detector is loaded as it is, and judges every round",
                  "",
                  IdleKeys::OVERRIDDEN});
        detection.settings["Load"] = Create<StringValue>(model->string());
        detection.models.resize(1);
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
DeclareIdleKeys(const KeyReader& ids, const Scenario& scenario)
{
    const Settings& settings = scenario.detection->settings;
    if (scenario.defence.judge == Scenario::Judge::Nobody)
    {
        ids.Idle({{"evidence_threshold", "evidence_half_life_rounds", "ban_rounds"},
                  {"response"},
                  "nobody is blacklisted",
                  "Set response = \"isolate\"",
                  IdleKeys::OVERRIDDEN});
    }
    if (ParseSelection(Get<StringValue>(settings, "Select")) == PipelineOptions().selection.method)
    {
        ids.Idle({{"select_share", "select_model"},
                  {"select"},
                  "no features are selected",
                  "Set select = \"shap\""});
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
    ids.At("model", [&] { ChooseModels(names, {}); });
    const Params params = ReadParams(ids);
    detection.models = ids.At("params", [&] { return ChooseModels(names, params); });
    ReadAttributes(ids, type, detection.settings, {"Model", "Params", "Load"});
    ids.At("task", [&] { ParseTask(Get<StringValue>(detection.settings, "Task")); });
    ids.At("scale", [&] { ParseScaling(Get<StringValue>(detection.settings, "Scale")); });
    ids.At("select", [&] { ParseSelection(Get<StringValue>(detection.settings, "Select")); });
    ids.At("select_model",
           [&] { ParseRankingModel(Get<StringValue>(detection.settings, "SelectModel")); });
    ids.At("resample", [&] { ParseResampling(Get<StringValue>(detection.settings, "Resample")); });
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
    if (ids.Choice("response", "none", {"none", "isolate"}) == "isolate")
    {
        scenario.defence.judge = Scenario::Judge::Detector;
        if (std::count(detection.tests.begin(), detection.tests.end(), "") == 0)
        {
            ids.Fail("response",
                     "a detector can only isolate what it judges. Add \"live\" to test_on.");
        }
    }
    ReadAttributes(ids, Quarantine::GetTypeId(), scenario.defence.settings);
    ids.Finish();
    DeclareIdleKeys(ids, scenario);
}

} // namespace ns3::wsn
