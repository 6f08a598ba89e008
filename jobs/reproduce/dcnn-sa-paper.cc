// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/reproduce/dcnn-sa-paper.h"

#include "support/choices.h"

#include <fmt/format.h>

namespace ns3::wsn::dcnnsa
{
namespace
{

const std::vector<std::string> PART_NAMES{"models", "ablation", "sweep", "form"};

// The Normal and DoS rows of UNSW-NB15's two official parts. The paper trains on two fewer.
constexpr std::size_t TRAINING_ROWS = 68'264;
constexpr std::size_t TEST_ROWS = 41'089;

} // namespace

Part
ParsePart(const std::string& name)
{
    return ParseChoice<Part>("part", name, PART_NAMES);
}

std::string
NameOf(Part part)
{
    return PART_NAMES.at(static_cast<std::size_t>(part));
}

std::string
Case::Name() const
{
    return fmt::format("{}/{}{}",
                       model,
                       share ? fmt::format("shap-{}", *share) : "all",
                       paperForm ? "/paper" : "");
}

bool
Case::IsMain() const
{
    return model == "dcnn-sa" && share == MAIN_SHARE && !paperForm;
}

std::vector<Entry>
PaperEntries()
{
    std::vector<Entry> entries;
    for (const char* model :
         {"dcnn-sa", "svm", "random-forest", "xgboost", "gru", "cnn-gru", "cnn-transformer"})
    {
        entries.push_back({Part::Models, {model, MAIN_SHARE}});
    }
    for (const std::optional<double> share : {std::optional(MAIN_SHARE), std::optional<double>()})
    {
        entries.push_back({Part::Ablation, {"dcnn-sa", share}});
        entries.push_back({Part::Ablation, {"dcnn", share}});
    }
    for (const char* model : {"dcnn-sa", "xgboost"})
    {
        for (const double share : {0.7, 0.8, 0.9, MAIN_SHARE, 0.99})
        {
            entries.push_back({Part::Sweep, {model, share}});
        }
    }
    for (const char* model : {"dcnn-sa", "dcnn"})
    {
        entries.push_back({Part::Form, {model, MAIN_SHARE, true}});
    }
    return entries;
}

PipelineOptions
Recipe(const Case& of)
{
    PipelineOptions options;
    options.task = Task::Binary;
    options.cleaning = {Scaling::MinMax, true};
    options.resampling = Resampling::Smote;
    if (of.share)
    {
        options.selection = {Selection::Shap, *of.share};
    }
    return options;
}

std::optional<double>
PublishedMcc(const Case& of)
{
    const std::map<std::string, double> published{{"dcnn-sa/shap-0.95", 0.9355},
                                                  {"dcnn/shap-0.95", 0.9275},
                                                  {"dcnn-sa/all", 0.9235},
                                                  {"dcnn/all", 0.9015},
                                                  {"cnn-gru/shap-0.95", 0.7869},
                                                  {"gru/shap-0.95", 0.7333},
                                                  {"cnn-transformer/shap-0.95", 0.7284}};
    const auto found = published.find(Case{of.model, of.share}.Name());
    return found == published.end() ? std::nullopt : std::optional(found->second);
}

std::string
WhyNotThePapersSplit(std::size_t trainingRows, std::optional<std::size_t> testRows)
{
    if (!testRows)
    {
        return "These figures are cross-validated within one file. That is not the paper's split, "
               "so the published ones are only a guide. For that, give UNSW-NB15's training part "
               "as DATA, and its testing part with --test.";
    }
    if (trainingRows == TRAINING_ROWS && testRows == TEST_ROWS)
    {
        return "";
    }
    const bool swapped = trainingRows == TEST_ROWS && testRows == TRAINING_ROWS;
    return fmt::format("This is not the paper's split, which has {} rows to train on and {} to "
                       "test on, so the published figures are only a guide.{}",
                       TRAINING_ROWS,
                       TEST_ROWS,
                       swapped ? " Many copies swap the names of the two parts: swap the files."
                               : "");
}

std::string
DescribeGain(const std::string& feature, const MeanEstimate& gain)
{
    if (!gain.mean || !gain.low || !gain.high)
    {
        return "";
    }
    return fmt::format(
        " {} {}: it changes the MCC by {:+.4f}, with a 95% interval of {:+.4f} to {:+.4f}.",
        feature,
        *gain.low > 0    ? "helps"
        : *gain.high < 0 ? "does harm"
                         : "makes no clear difference",
        *gain.mean,
        *gain.low,
        *gain.high);
}

Notes
Departures(const Params& params)
{
    Notes notes;
    if (const auto form = params.find("form"); form == params.end() || form->second != "paper")
    {
        notes.emplace_back(
            "Outside the part 'form', the networks have our improved form, not the paper's. By "
            "default it is half as wide, and has embedded ranks as inputs, position vectors, a "
            "max-pooling residual around the attention of dcnn-sa, AdamW at a higher rate, "
            "averaged weights, a threshold chosen on validation rows, and a cap on an epoch's "
            "rows. For the paper's layers and training in every cell, give --param form=paper.");
    }
    notes.emplace_back(
        "Unless told otherwise, svm, random-forest and xgboost choose their settings "
        "on validation rows, one after another, from their defaults and the paper's "
        "grids.");
    return notes;
}

} // namespace ns3::wsn::dcnnsa
