// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/learning.h"

#include "cli/terminal.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace ns3::wsn::cli
{

void
DataArguments::Declare(Arguments& arguments, const std::string& name, const std::string& help)
{
    arguments.Files(name, m_source.paths, help);
    arguments.Text("--label", m_source.label, "The label's column, by name or position");
    arguments.List("--classes", m_source.classes, "Use only the rows of these classes: A,B");
}

void
DataArguments::DeclareRoles(Arguments& arguments)
{
    RoleChoices& roles = m_source.roles;
    arguments.List("--features", roles.features, "Learn from exactly these columns: A,B");
    arguments.List("--drop", roles.dropped, "Do not learn from these columns: A,B");
    arguments.Text("--group", roles.group, "Hold out rows with one value of this column together");
}

void
DataArguments::DeclareMixing(Arguments& arguments)
{
    arguments.Flag("--mix-views",
                   m_source.mixViews,
                   "Test on reported counters a model of true ones, or the other way round");
    arguments.Flag("--real-rows",
                   m_source.realRows,
                   "Score the rows even if they look balanced by another tool");
}

const DataSource&
DataArguments::Source() const
{
    return m_source;
}

void
PreparationArguments::Declare(Arguments& arguments)
{
    arguments.Text("--task", m_task, "multiclass (default), or binary: normal against attack");
    arguments.Text("--scale", m_scaling, "standard (default), min-max or quantile");
    arguments.Flag("--cap-outliers",
                   m_capOutliers,
                   "Cap outliers at the training rows' 1st and 99th percentiles");
    arguments.Text("--select",
                   m_selection,
                   "none (default), or shap: keep the inputs that matter most");
    arguments.Text("--select-share",
                   m_selectionShare,
                   "The share of SHAP importance to keep (default: 0.95)");
    arguments.Text("--select-model",
                   m_rankingModel,
                   "What SHAP ranks by: xgboost (default) or lightgbm");
    arguments.Text("--resample", m_resampling, "smote-tomek (default), smote or none");
    arguments.Flag("--context",
                   m_context,
                   "Add shares of expected packets, and each head's recent history");
    arguments.Integer("--seed",
                      m_seed,
                      0,
                      std::numeric_limits<int64_t>::max(),
                      "Fixes every random choice (default: 1)");
}

PipelineOptions
PreparationArguments::Options(Resampling usual) const
{
    PipelineOptions options;
    options.task = ParseTask(m_task);
    options.resampling = m_resampling.empty() ? usual : ParseResampling(m_resampling);
    options.context = m_context;
    options.seed = m_seed.value_or(options.seed);
    options.cleaning = {ParseScaling(m_scaling), m_capOutliers};
    options.selection = ChosenSelection();
    return options;
}

SelectionOptions
PreparationArguments::ChosenSelection() const
{
    SelectionOptions selection{ParseSelection(m_selection)};
    if (selection.method != Selection::Shap && !(m_selectionShare + m_rankingModel).empty())
    {
        throw Error("--select-share and --select-model are settings of --select shap. Add that, "
                    "or leave them out.");
    }
    if (!m_selectionShare.empty())
    {
        selection.share = ParseSelectionShare(m_selectionShare);
    }
    if (!m_rankingModel.empty())
    {
        selection.model = ParseRankingModel(m_rankingModel);
    }
    return selection;
}

void
ModelArguments::Declare(Arguments& arguments, const std::string& help)
{
    arguments.List("--model",
                   m_names,
                   fmt::format("{}: {} (default: {})",
                               help,
                               fmt::join(ClassifierNames(), ", "),
                               PipelineOptions().model));
    arguments.Repeated("--param", m_settings, "A model's setting, as KEY=VALUE; may be repeated");
}

std::vector<ModelChoice>
ModelArguments::Models(const std::vector<std::string>& usual) const
{
    return ChooseModels(m_names.empty() ? usual : m_names, ParseParams(m_settings));
}

void
TuningArguments::Declare(Arguments& arguments)
{
    arguments.Flag("--tune", m_paperGrids, "Search the shipped grids by MCC, in nested folds");
    arguments.Repeated("--grid", m_axes, "Search these values instead: KEY=A,B,C; may be repeated");
    arguments.Integer("--inner-folds",
                      m_innerFolds,
                      2,
                      MAX_FOLDS,
                      "Folds of the search, in each fold's training rows (default: 5)");
}

TuningOptions
TuningArguments::Options() const
{
    TuningOptions options{m_paperGrids, ParseGrid(m_axes)};
    if (m_innerFolds && !options.IsOn())
    {
        throw Error("--inner-folds is a setting of --tune and --grid. Add one, or leave it out.");
    }
    options.innerFolds = m_innerFolds.value_or(options.innerFolds);
    return options;
}

void
Announce(const std::string& sentence)
{
    fmt::print(stderr, "{}\n", sentence);
}

Json
ClassRowsJson(const ClassRows& counts)
{
    Json json = Json::object();
    for (const auto& [name, rows] : counts)
    {
        json[name] = rows;
    }
    return json;
}

std::string
ClassRowsTable(const ClassRows& counts)
{
    std::vector<std::vector<std::string>> lines;
    for (const auto& [name, rows] : counts)
    {
        lines.push_back({name, std::to_string(rows)});
    }
    return AlignColumns(lines);
}

} // namespace ns3::wsn::cli
