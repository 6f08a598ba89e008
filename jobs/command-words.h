// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_COMMAND_WORDS_H
#define WSN_COMMAND_WORDS_H

#include "ids/tuning/grid.h"
#include "jobs/learning-data.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ns3::wsn
{

/// The arguments that repeat a job, for ResultStore::SetCommand. Empty values are left out.
struct CommandWords
{
    void Option(const char* name, const std::string& value)
    {
        if (!value.empty())
        {
            all.insert(all.end(), {name, value});
        }
    }

    void Flag(const char* name, bool given)
    {
        if (given)
        {
            all.emplace_back(name);
        }
    }

    template <typename Texts>
    void List(const char* name, const Texts& values)
    {
        Option(name, fmt::format("{}", fmt::join(values, ",")));
    }

    void Repeated(const char* name, const std::vector<std::string>& values)
    {
        for (const std::string& value : values)
        {
            Option(name, value);
        }
    }

    /// Comes first among the options, since the files follow the verb's other arguments.
    void Data(const DataSource& data, const Paths& test = {})
    {
        all.insert(all.end(), data.paths.begin(), data.paths.end());
        Repeated("--test", {test.begin(), test.end()});
        Option("--label", data.label);
        List("--classes", data.classes);
        List("--features", data.roles.features);
        List("--drop", data.roles.dropped);
        Option("--group", data.roles.group);
        Flag("--real-rows", data.realRows);
        Flag("--mix-views", data.mixViews);
    }

    void Tuning(const TuningOptions& tuning)
    {
        Flag("--tune", tuning.paperGrids);
        Repeated("--grid", FormatGrid(tuning.own));
        Option("--inner-folds", tuning.IsOn() ? std::to_string(tuning.innerFolds) : "");
    }

    std::vector<std::string> all;
};

} // namespace ns3::wsn

#endif // WSN_COMMAND_WORDS_H
