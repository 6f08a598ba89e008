// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/learning.h"

#include "ns3/wsn-judges.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ns3::wsn::cli
{
namespace
{

std::string
OptionName(const std::string& key)
{
    return "--" + boost::replace_all_copy(key, "_", "-");
}

} // namespace

void
DeclareData(Arguments& arguments,
            const std::string& name,
            DataSource& source,
            const std::string& help)
{
    arguments.Files(name, source.paths, help);
    arguments.Label(source.label);
    arguments.List("--classes", source.classes, "Use only the rows of these classes: A,B");
}

void
DeclareRoles(Arguments& arguments, RoleChoices& roles)
{
    arguments.List("--features", roles.features, "Learn from exactly these columns: A,B");
    arguments.List("--drop", roles.dropped, "Do not learn from these columns: A,B");
    arguments.Text("--group", roles.group, "Hold out rows with one value of this column together");
}

void
DeclareMixing(Arguments& arguments, DataSource& source)
{
    arguments.Flag("--mix-views",
                   source.mixViews,
                   "Test on reported counters a model of true ones, or the other way round");
    DeclareRealRows(arguments, source);
}

void
DeclareRealRows(Arguments& arguments, DataSource& source)
{
    arguments.Flag("--real-rows",
                   source.realRows,
                   "Score the rows even if they look balanced by another tool");
}

std::filesystem::path
TakeLast(Paths& files, const char* problem)
{
    if (files.size() < 2)
    {
        throw Error(problem);
    }
    std::filesystem::path last = std::move(files.back());
    files.pop_back();
    return last;
}

PreparationArguments::PreparationArguments(Arguments& arguments)
{
    const PipelineOptions defaults;
    for (const PipelineOption& option : ListPipelineOptions())
    {
        if (std::holds_alternative<bool>(option.get(defaults)))
        {
            arguments.Flag(OptionName(option.key), m_flags[option.key], option.help);
        }
        else
        {
            arguments.Text(OptionName(option.key),
                           m_texts[option.key],
                           fmt::format("{} (default: {})", option.help, option.Format(defaults)));
        }
    }
    arguments.Seed(m_seed);
}

PipelineOptions
PreparationArguments::Options(Resampling usual) const
{
    PipelineOptions options;
    options.resampling = usual;
    options.seed = m_seed;
    for (const PipelineOption& option : ListPipelineOptions())
    {
        const auto flag = m_flags.find(option.key);
        const std::string text = flag == m_flags.end() ? m_texts.at(option.key)
                                 : flag->second        ? "true"
                                                       : "";
        if (text.empty())
        {
            continue;
        }
        // The table has each option before its settings.
        if (!option.HasEffect(options))
        {
            throw Error(
                fmt::format("{} is one of the settings of {} {}. Add that, or leave it out.",
                            OptionName(option.key),
                            OptionName(option.settingOf.first),
                            option.settingOf.second));
        }
        option.Parse(options, text);
    }
    return options;
}

ModelArguments::ModelArguments(Arguments& arguments, const std::string& help)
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
    for (const std::string& name : m_names)
    {
        if (IsJudge(name))
        {
            throw Error(fmt::format("'{}' judges a network round by round. Give it to 'run', whose "
                                    "ids.train_on and ids.test_on can name files.",
                                    name));
        }
    }
    return ChooseModels(m_names.empty() ? usual : m_names, ParseParams(m_settings));
}

TuningArguments::TuningArguments(Arguments& arguments)
{
    arguments.Flag("--tune", m_paperGrids, "Search the shipped grids by MCC, in nested folds");
    arguments.Repeated("--grid", m_axes, "Search these values instead: KEY=A,B,C; may be repeated");
    arguments.Flag("--stepwise",
                   m_stepwise,
                   "Search one key after another from the defaults, on one inner fold");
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
    if ((m_innerFolds || m_stepwise) && !options.IsOn())
    {
        throw Error(fmt::format("{} is a setting of --tune and --grid. Add one, or leave it out.",
                                m_stepwise ? "--stepwise" : "--inner-folds"));
    }
    options.stepwise = m_stepwise;
    options.innerFolds = m_innerFolds.value_or(options.innerFolds);
    return options;
}

void
Announce(const std::string& sentence)
{
    fmt::print(stderr, "{}\n", sentence);
}

} // namespace ns3::wsn::cli
