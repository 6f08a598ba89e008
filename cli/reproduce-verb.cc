// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/learning.h"
#include "datasets/table/lists.h"
#include "jobs/reproduce/paper-jobs.h"

#include <fmt/format.h>

#include <map>

namespace ns3::wsn::cli
{
namespace
{

/// `options` has each option of the other paper, and whether it was given.
void
RequireNone(const std::string& paper, const std::map<std::string, bool>& options)
{
    for (const auto& [option, given] : options)
    {
        if (given)
        {
            throw Error(
                fmt::format("'reproduce {}' does not take {}. Leave it out.", paper, option));
        }
    }
}

JobOutput
ReproduceVerb(Arguments& arguments, Notes& notes)
{
    std::string paper;
    PaperJob shared;
    DataSource data;
    std::optional<std::size_t> folds;
    arguments.Required("PAPER",
                       paper,
                       "mlstl: MLSTL-WSN; dcnn-sa: SHAP and a network with self-attention; or "
                       "benchmark: every model on its tracks");
    DeclareData(arguments,
                "DATA",
                data,
                "The paper's dataset: WSN-DS, UNSW-NB15, or a view of the campaign benchmark");
    arguments.List("--model", shared.models, "Only these of the paper's models: A,B");
    arguments.Integer("--folds",
                      folds,
                      2,
                      MAX_FOLDS,
                      "Number of folds (default: 5, but 10 for mlstl's own protocol)");
    arguments.Seed(shared.seed);

    std::vector<std::string> protocols;
    std::vector<std::string> tasks;
    std::vector<std::string> resamplings;
    arguments.List("--protocol",
                   protocols,
                   "mlstl: paper, which is leaky, or honest (default: both)");
    arguments.List("--task", tasks, "mlstl: binary or multiclass (default: both)");
    arguments.List("--resample", resamplings, "mlstl: none or smote-tomek (default: both)");

    Paths test;
    std::vector<std::string> parts;
    std::string rankingModel;
    std::vector<std::string> settings;
    arguments.Files("--test", test, "dcnn-sa: train on all of DATA, and test on this file");
    arguments.List("--part", parts, "dcnn-sa: models, ablation, sweep or form (default: all)");
    arguments.Text("--select-model",
                   rankingModel,
                   "dcnn-sa: what SHAP ranks by, lightgbm (default) or xgboost");
    arguments.Repeated("--param",
                       settings,
                       "dcnn-sa: a model's setting, as KEY=VALUE; may be repeated");
    TuningArguments tuning(arguments);

    arguments.Results(shared.destination,
                      "Folder for the results, to which later runs may add (default: a new one in "
                      "wsn-ids-out)");
    arguments.Parse();

    const std::map<std::string, bool> ofMlstl{{"--protocol", !protocols.empty()},
                                              {"--task", !tasks.empty()},
                                              {"--resample", !resamplings.empty()}};
    const std::map<std::string, bool> ofDcnnSa{{"--label", !data.label.empty()},
                                               {"--classes", !data.classes.empty()},
                                               {"--test", !test.empty()},
                                               {"--part", !parts.empty()},
                                               {"--select-model", !rankingModel.empty()},
                                               {"--param", !settings.empty()},
                                               {"--tune or --grid", tuning.Options().IsOn()}};
    if (paper == "benchmark")
    {
        RequireNone(paper, ofMlstl);
        RequireNone(paper, ofDcnnSa);
        RequireNone(paper, {{"--folds", folds.has_value()}});
        return benchmark::Job{shared, data}.Run(notes);
    }
    if (paper == "mlstl")
    {
        RequireNone(paper, ofDcnnSa);
        const mlstl::Job job{shared,
                             data.paths,
                             Transformed(tasks, ParseTask),
                             Transformed(resamplings, ParseResampling),
                             Transformed(protocols, mlstl::ParseProtocol),
                             folds};
        return job.Run(notes);
    }
    if (paper != "dcnn-sa")
    {
        throw Error(DescribeUnknown("paper", paper, {"benchmark", "dcnn-sa", "mlstl"}));
    }
    RequireNone(paper, ofMlstl);
    RequireNone(paper, {{"--folds with --test", folds && !test.empty()}});
    dcnnsa::Job job{shared, data, test, Transformed(parts, dcnnsa::ParsePart)};
    job.params = ParseParams(settings);
    job.tuning = tuning.Options();
    job.rankingModel = rankingModel.empty() ? job.rankingModel : ParseRankingModel(rankingModel);
    job.folds.count = folds.value_or(job.folds.count);
    job.announce = Announce;
    return job.Run(notes);
}

const RegisterVerb g_reproduce("reproduce",
                               {"Make a paper's tables again, beside its published figures",
                                "reproduce mlstl WSN-DS.csv --model decision-tree",
                                ReproduceVerb});

} // namespace
} // namespace ns3::wsn::cli
