// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PIPELINE_OPTIONS_H
#define WSN_PIPELINE_OPTIONS_H

#include "ns3/wsn-classifier.h"
#include "ns3/wsn-cleaning.h"
#include "ns3/wsn-labels.h"
#include "ns3/wsn-resample.h"
#include "ns3/wsn-selection.h"

namespace ns3::wsn
{

struct PipelineOptions
{
    std::string model{"random-forest"};
    Params params{};
    Task task{Task::Multiclass};
    Resampling resampling{Resampling::SmoteTomek};
    bool context{false}; ///< the rows have been through a ContextStage, and later ones must be too
    uint64_t seed{1};
    CleaningOptions cleaning{};
    SelectionOptions selection{};
};

/// From the names on the command line. An unknown one throws, with the near matches.
Task ParseTask(const std::string& name);
Resampling ParseResampling(const std::string& name);
std::string NameOf(Task task);
std::string NameOf(Resampling resampling);

/// From "KEY=VALUE" texts; of two with one key, the later holds.
Params ParseParams(const std::vector<std::string>& settings);
std::vector<std::string> FormatParams(const Params& params);

struct ModelChoice
{
    std::string name;
    Params params;
};

/// Gives each model those of `params` that it takes. Throws on an unknown or repeated model, a key
/// that none of them takes, or a value out of range.
std::vector<ModelChoice> ChooseModels(const std::vector<std::string>& names, const Params& params);

} // namespace ns3::wsn

#endif // WSN_PIPELINE_OPTIONS_H
