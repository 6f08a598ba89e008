// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-pipeline-options.h"

#include "datasets/table/lists.h"
#include "datasets/table/names.h"
#include "datasets/table/numbers.h"
#include "ids/models/python-models.h"
#include "support/choices.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <set>

namespace ns3::wsn
{
namespace
{

// Constant, since ns-3 reads these names while it registers attributes, before main().
constexpr std::array TASK_NAMES{"multiclass", "binary"};
constexpr std::array RESAMPLING_NAMES{"smote-tomek", "smote", "none"};
constexpr std::array SIGN_USE_NAMES{"auto", "none", "add", "only"};

std::string
ToText(const PipelineOption::Value& value)
{
    return std::visit([](const auto& held) { return fmt::to_string(held); }, value);
}

// In these, `member` gives the member of a PipelineOptions that holds the value.

template <typename Member, typename Enum>
PipelineOption
ChoiceOption(const char* key, const char* help, Member member, Enum (*parse)(const std::string&))
{
    return {key,
            help,
            [=](const PipelineOptions& options) { return NameOf(member(options)); },
            [=](PipelineOptions& options, const PipelineOption::Value& name) {
                member(options) = parse(std::get<std::string>(name));
            }};
}

template <typename Member>
PipelineOption
FlagOption(const char* key, const char* help, Member member)
{
    return {key, help, member, [=](PipelineOptions& options, const PipelineOption::Value& on) {
                member(options) = std::get<bool>(on);
            }};
}

template <typename Member>
PipelineOption
NumberOption(const char* key, const char* help, Member member, double least, double most)
{
    const auto set = [=](PipelineOptions& options, const PipelineOption::Value& value) {
        const double* number = std::get_if<double>(&value);
        if (number == nullptr || !(*number >= least && *number <= most))
        {
            throw Error(fmt::format("{} cannot be '{}'. Give a number from {} to {}.",
                                    key,
                                    ToText(value),
                                    least,
                                    most));
        }
        member(options) = *number;
    };
    return {key, help, member, set, {least, most}};
}

PipelineOption
SettingOf(const char* key, const char* value, PipelineOption option)
{
    option.settingOf = {key, value};
    return option;
}

/// The keys that a model takes. One of the `others` checks its `params` as it names them.
std::vector<std::string>
ReadKeys(const std::string& name, const Params& params, const OtherModels& others)
{
    ImportIfPython(name);
    std::vector<std::string> known = ClassifierNames();
    if (others.count(name) > 0 && IsAmong(name, known))
    {
        throw Error(fmt::format("a classifier and a judge are both named '{}'. Rename one.", name));
    }
    if (others.count(name) > 0)
    {
        ParamReader reader(name, params);
        others.at(name)(reader);
        return Transformed(reader.Settings(), &Setting::key);
    }
    if (!IsAmong(name, known))
    {
        for (const auto& other : others)
        {
            known.push_back(other.first);
        }
        throw Error(DescribeUnknown("model", name, known));
    }
    if (const std::string reason = WhyUnavailable(name); !reason.empty())
    {
        throw Error(reason);
    }
    return ClassifierParamNames(name);
}

} // namespace

// A new option goes at the end: model files from before it then load with its default.
const std::vector<PipelineOption>&
ListPipelineOptions()
{
    // clang-format off
    static const std::vector<PipelineOption> options{
        ChoiceOption("task", "multiclass, or binary: normal against attack",
                     [](auto& o) -> auto& { return o.task; }, ParseTask),
        ChoiceOption("scale", "standard, min-max or quantile",
                     [](auto& o) -> auto& { return o.cleaning.scaling; }, ParseScaling),
        FlagOption("cap_outliers", "Cap outliers at the training rows' 1st and 99th percentiles",
                   [](auto& o) -> auto& { return o.cleaning.capOutliers; }),
        ChoiceOption("select", "none, or shap: keep the inputs that matter most",
                     [](auto& o) -> auto& { return o.selection.method; }, ParseSelection),
        SettingOf("select", "shap",
                  NumberOption("select_share", "The share of SHAP importance to keep",
                               [](auto& o) -> auto& { return o.selection.share; }, 0.01, 1)),
        SettingOf("select", "shap",
                  ChoiceOption("select_model", "What SHAP ranks by: xgboost or lightgbm",
                               [](auto& o) -> auto& { return o.selection.model; }, ParseRankingModel)),
        ChoiceOption("resample", "smote-tomek, smote or none",
                     [](auto& o) -> auto& { return o.resampling; }, ParseResampling),
        FlagOption("context", "Add shares of expected packets, and each head's recent history",
                   [](auto& o) -> auto& { return o.context; }),
        ChoiceOption("signs", "Features without units: none, add, only, or auto: as the model prefers",
                     [](auto& o) -> auto& { return o.signs; }, ParseSignUse),
    };
    // clang-format on
    return options;
}

std::string
PipelineOption::Format(const PipelineOptions& options) const
{
    return ToText(get(options));
}

void
PipelineOption::Parse(PipelineOptions& options, const std::string& text) const
{
    const Value usual = get(options);
    const std::optional<double> number = ParseNumber<double>(text);
    if (std::holds_alternative<bool>(usual))
    {
        set(options, ParseChoice<int>(key, text, {"false", "true"}) == 1);
    }
    else
    {
        set(options, number && std::holds_alternative<double>(usual) ? Value(*number) : text);
    }
}

bool
PipelineOption::HasEffect(const PipelineOptions& options) const
{
    const std::vector<PipelineOption>& all = ListPipelineOptions();
    return std::none_of(all.begin(), all.end(), [&](const PipelineOption& other) {
        return other.key == settingOf.first && other.Format(options) != settingOf.second;
    });
}

Task
ParseTask(const std::string& name)
{
    return ParseChoice<Task>("task", name, TASK_NAMES);
}

Resampling
ParseResampling(const std::string& name)
{
    return ParseChoice<Resampling>("resampling", name, RESAMPLING_NAMES);
}

SignUse
ParseSignUse(const std::string& name)
{
    return ParseChoice<SignUse>("use of signs", name, SIGN_USE_NAMES);
}

std::string
NameOf(SignUse use)
{
    return SIGN_USE_NAMES.at(static_cast<std::size_t>(use));
}

std::string
NameOf(Task task)
{
    return TASK_NAMES.at(static_cast<std::size_t>(task));
}

std::string
NameOf(Resampling resampling)
{
    return RESAMPLING_NAMES.at(static_cast<std::size_t>(resampling));
}

Params
ParseParams(const std::vector<std::string>& settings)
{
    Params params;
    for (const std::string& setting : settings)
    {
        const std::size_t equals = setting.find('=');
        if (equals == std::string::npos)
        {
            throw Error(fmt::format("the parameter '{}' has no value. Write KEY=VALUE.", setting));
        }
        params[setting.substr(0, equals)] = setting.substr(equals + 1);
    }
    return params;
}

std::vector<std::string>
FormatParams(const Params& params)
{
    std::vector<std::string> settings;
    for (const auto& [key, value] : params)
    {
        settings.push_back(fmt::format("{}={}", key, value));
    }
    return settings;
}

std::vector<ModelChoice>
ChooseModels(const std::vector<std::string>& names, const Params& params, const OtherModels& others)
{
    std::vector<ModelChoice> models;
    std::set<std::string> keys;
    std::set<std::string> taken;
    for (const std::string& name : names)
    {
        if (std::count(names.begin(), names.end(), name) > 1)
        {
            throw Error(fmt::format("the model '{}' is listed twice. List it once.", name));
        }
        ModelChoice model{name, {}};
        for (const std::string& key : ReadKeys(name, params, others))
        {
            keys.insert(key);
            for (const std::string& given : {key, fmt::format("{}.{}", name, key)})
            {
                if (params.count(given) > 0)
                {
                    taken.insert(given);
                    model.params[key] = params.at(given);
                }
            }
        }
        if (others.count(name) == 0)
        {
            CreateClassifier(model.name, model.params);
        }
        models.push_back(std::move(model));
    }
    for (const auto& param : params)
    {
        if (taken.count(param.first) == 0)
        {
            throw Error(
                fmt::format("{}: {}",
                            fmt::join(names, ", "),
                            DescribeUnknown("parameter", param.first, {keys.begin(), keys.end()})));
        }
    }
    return models;
}

} // namespace ns3::wsn
