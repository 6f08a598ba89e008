// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PIPELINE_OPTIONS_H
#define WSN_PIPELINE_OPTIONS_H

#include "ns3/wsn-classifier.h"
#include "ns3/wsn-cleaning.h"
#include "ns3/wsn-labels.h"
#include "ns3/wsn-resample.h"
#include "ns3/wsn-selection.h"

#include <functional>
#include <variant>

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
    SignUse signs{SignUse::Auto}; ///< a fitted pipeline has resolved it

    bool DerivesFeatures() const
    {
        return context || signs == SignUse::Add || signs == SignUse::Only;
    }
};

/// One of the options that say how rows are prepared. The command line, scenarios, the Detector's
/// attributes and model files all take theirs from ListPipelineOptions().
struct PipelineOption
{
    using Value = std::variant<std::string, bool, double>;

    /// Its value as it is typed.
    std::string Format(const PipelineOptions& options) const;
    /// Throws, and says what is allowed, if the text is no value of it.
    void Parse(PipelineOptions& options, const std::string& text) const;
    /// False if it is a setting of something that those options leave off.
    bool HasEffect(const PipelineOptions& options) const;

    std::string key; ///< such as cap_outliers, which gives --cap-outliers and CapOutliers
    std::string help;
    std::function<Value(const PipelineOptions&)> get;
    std::function<void(PipelineOptions&, const Value&)> set; ///< throws as Parse does
    std::pair<double, double> range{};                       ///< of a number
    std::pair<std::string, std::string> settingOf{}; ///< the key and value that it needs, if any
};

const std::vector<PipelineOption>& ListPipelineOptions();

/// From the names on the command line. An unknown one throws, with the near matches.
Task ParseTask(const std::string& name);
Resampling ParseResampling(const std::string& name);
SignUse ParseSignUse(const std::string& name);
std::string NameOf(SignUse use);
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

/// Models that are no classifiers, by their names. Each function reads that model's settings.
using OtherModels = std::map<std::string, std::function<void(ParamReader&)>>;

/// Gives each model those of `params` that it takes. A key MODEL.KEY is for that model alone.
/// Throws on an unknown or repeated model, a key that none of them takes, or a value out of range.
std::vector<ModelChoice> ChooseModels(const std::vector<std::string>& names,
                                      const Params& params,
                                      const OtherModels& others = {});

} // namespace ns3::wsn

#endif // WSN_PIPELINE_OPTIONS_H
