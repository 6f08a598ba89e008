// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-pipeline-options.h"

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

} // namespace

Task
ParseTask(const std::string& name)
{
    return ParseChoice<Task>("task", name, {TASK_NAMES.begin(), TASK_NAMES.end()});
}

Resampling
ParseResampling(const std::string& name)
{
    return ParseChoice<Resampling>("resampling",
                                   name,
                                   {RESAMPLING_NAMES.begin(), RESAMPLING_NAMES.end()});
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
ChooseModels(const std::vector<std::string>& names, const Params& params)
{
    std::vector<ModelChoice> models;
    std::set<std::string> keys;
    for (const std::string& name : names)
    {
        if (std::count(names.begin(), names.end(), name) > 1)
        {
            throw Error(fmt::format("the model '{}' is listed twice. List it once.", name));
        }
        if (const std::string reason = WhyUnavailable(name); !reason.empty())
        {
            throw Error(reason);
        }
        ModelChoice model{name, {}};
        for (const std::string& key : ClassifierParamNames(name))
        {
            keys.insert(key);
            if (params.count(key) > 0)
            {
                model.params[key] = params.at(key);
            }
        }
        CreateClassifier(model.name, model.params);
        models.push_back(std::move(model));
    }
    for (const auto& param : params)
    {
        if (keys.count(param.first) == 0)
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
