// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/tuning/grid.h"

#include "datasets/table/lists.h"

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace ns3::wsn
{
namespace
{

/// Of doi:10.1371/journal.pone.0356069. Its network's grid serves every sequence network.
Grid
PaperGrid(const std::string& model)
{
    const Grid network{{"learning_rate", {"0.001", "0.0005", "0.0001"}},
                       {"batch_size", {"64", "128", "256"}},
                       {"heads", {"2", "4", "8"}},
                       {"epochs", {"30", "50", "70"}}};
    std::map<std::string, Grid> grids{
        {"dcnn-sa", network},
        {"dcnn", network},
        {"gru", network},
        {"cnn-gru", network},
        {"cnn-transformer", network},
        {"svm", {{"C", {"0.1", "1", "10", "100"}}, {"gamma", {"0.001", "0.0001", "0.00001"}}}},
        {"random-forest",
         {{"trees", {"100", "200", "300", "500"}},
          {"max_depth", {"10", "20", "30"}},
          {"min_samples_split", {"2", "5", "10"}}}},
        {"xgboost",
         {{"learning_rate", {"0.01", "0.05", "0.1"}},
          {"max_depth", {"3", "5", "7", "9"}},
          {"subsample", {"0.6", "0.8", "1"}},
          {"colsample_bytree", {"0.6", "0.8", "1"}}}}};
    return grids[model];
}

/// The part of the grid that the model takes, and has not fixed.
Grid
OpenTo(const ModelChoice& model, const Grid& grid)
{
    Grid open;
    for (const std::string& key : ClassifierParamNames(model.name))
    {
        if (grid.count(key) > 0 && model.params.count(key) == 0)
        {
            open[key] = grid.at(key);
        }
    }
    return open;
}

/// At the commas that stand in no bracket, since a value of a Python model may be a list.
std::vector<std::string>
SplitValues(const std::string& text)
{
    std::vector<std::string> values(1);
    int depth = 0;
    for (const char letter : text)
    {
        depth += boost::is_any_of("([{")(letter) ? 1 : boost::is_any_of(")]}")(letter) ? -1 : 0;
        if (letter == ',' && depth == 0)
        {
            values.emplace_back();
        }
        else
        {
            values.back() += letter;
        }
    }
    return Transformed(values, [](const std::string& value) { return boost::trim_copy(value); });
}

void
RequireOpenKeys(const std::vector<ModelChoice>& models, const Grid& own)
{
    std::vector<std::string> names;
    for (const ModelChoice& model : models)
    {
        names.push_back(model.name);
        for (const auto& param : model.params)
        {
            if (own.count(param.first) > 0)
            {
                throw Error(fmt::format("'{}' is fixed by --param and searched by --grid. Leave "
                                        "one of them out.",
                                        param.first));
            }
        }
    }
    for (const auto& [key, values] : own)
    {
        for (const std::string& value : values)
        {
            ChooseModels(names, {{key, value}});
        }
    }
}

void
RequireFewEnough(const std::string& model, const Grid& grid)
{
    double count = 1;
    for (const auto& axis : grid)
    {
        count *= axis.second.size();
    }
    if (count > MOST_CANDIDATES)
    {
        throw Error(fmt::format("the grid of {} has {:.0f} combinations, and at most {} are "
                                "searched. Give --grid fewer values.",
                                model,
                                count,
                                MOST_CANDIDATES));
    }
}

} // namespace

bool
TuningOptions::IsOn() const
{
    return paperGrids || !own.empty();
}

Grid
ParseGrid(const std::vector<std::string>& axes)
{
    Grid grid;
    for (const std::string& axis : axes)
    {
        const std::size_t equals = axis.find('=');
        if (equals == std::string::npos)
        {
            throw Error(fmt::format("--grid '{}' has no values. Write KEY=A,B,C.", axis));
        }
        const std::vector<std::string> values = SplitValues(axis.substr(equals + 1));
        if (std::set(values.begin(), values.end()).size() < values.size() ||
            !grid.emplace(boost::trim_copy(axis.substr(0, equals)), values).second)
        {
            throw Error(fmt::format("--grid '{}' repeats a key or a value. Give each key once, "
                                    "with all its values.",
                                    axis));
        }
    }
    return grid;
}

std::vector<std::string>
FormatGrid(const Grid& grid)
{
    return Transformed(grid, [](const auto& axis) {
        return fmt::format("{}={}", axis.first, fmt::join(axis.second, ","));
    });
}

Grid
GridOf(const ModelChoice& model, const TuningOptions& tuning)
{
    const Grid own = OpenTo(model, tuning.own);
    return own.empty() && tuning.paperGrids ? OpenTo(model, PaperGrid(OriginalName(model.name)))
                                            : own;
}

std::vector<Params>
Combinations(const Grid& grid)
{
    std::vector<Params> combinations(grid.empty() ? 0 : 1);
    for (const auto& [key, values] : grid)
    {
        std::vector<Params> longer;
        for (const Params& start : combinations)
        {
            for (const std::string& value : values)
            {
                longer.emplace_back(start)[key] = value;
            }
        }
        combinations = std::move(longer);
    }
    return combinations;
}

std::vector<Params>
Steps(const ModelChoice& model, const Grid& grid)
{
    std::vector<Params> steps(grid.empty() ? 0 : 1);
    for (const Setting& setting : ClassifierSettings(model.name, model.params))
    {
        const auto axis = grid.find(setting.key);
        if (axis == grid.end())
        {
            continue;
        }
        // A model from Python may state no default.
        const std::string& start = setting.value.empty() ? axis->second.front() : setting.value;
        steps.front()[setting.key] = start;
        for (const std::string& value : axis->second)
        {
            if (value != start)
            {
                steps.push_back({{setting.key, value}});
            }
        }
    }
    return steps;
}

ModelChoice
WithParams(ModelChoice model, const Params& params)
{
    model.params.insert(params.begin(), params.end());
    return model;
}

void
RequireSearchable(const std::vector<ModelChoice>& models, const TuningOptions& tuning, Notes& notes)
{
    if (!tuning.IsOn())
    {
        return;
    }
    RequireOpenKeys(models, tuning.own);
    std::vector<std::string> untuned;
    for (const ModelChoice& model : models)
    {
        const Grid grid = GridOf(model, tuning);
        if (!tuning.stepwise)
        {
            RequireFewEnough(model.name, grid);
        }
        if (grid.empty())
        {
            untuned.push_back(model.name);
        }
    }
    if (untuned.size() == models.size())
    {
        throw Error(fmt::format("--tune has nothing to search for {}. Give the values to try with "
                                "--grid KEY=A,B,C.",
                                fmt::join(untuned, ", ")));
    }
    if (!untuned.empty())
    {
        notes.push_back(
            fmt::format("Not tuned, for want of a grid: {}.", fmt::join(untuned, ", ")));
    }
}

} // namespace ns3::wsn
