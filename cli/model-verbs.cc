// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/learning.h"
#include "jobs/model-jobs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

// The verbs that score, fit and use detectors.

namespace ns3::wsn::cli
{
namespace
{

JobOutput
EvaluateVerb(Arguments& arguments, Notes& notes)
{
    EvaluateJob job;
    std::string split;
    std::optional<std::size_t> folds;
    DeclareData(arguments, "DATA", job.data, "Labelled rows: CSV, HDF5 or SQLite");
    DeclareRoles(arguments, job.data.roles);
    arguments.Files("--test",
                    job.test,
                    "Train on all of DATA, and test on this file; may be repeated");
    DeclareMixing(arguments, job.data);
    ModelArguments models(arguments, "Models to compare, separated by commas");
    TuningArguments tuning(arguments);
    PreparationArguments preparation(arguments);
    arguments.Text("--split",
                   split,
                   "groups (default): hold out whole runs, else whole nodes, else identical "
                   "rows together; or rows");
    arguments.Integer("--folds", folds, 2, MAX_FOLDS, "Number of folds (default: 5)");
    arguments.Text("--unseen",
                   job.unseen,
                   "An attack to keep out of training, and to score as flagged or not; or each, "
                   "for all in turn");
    arguments.Results(job.destination);
    arguments.Parse();

    job.options = {models.Models(), preparation.Options()};
    if (!job.test.empty() && (folds || !split.empty()))
    {
        throw Error("with --test there are no folds. Leave out --folds and --split, or --test.");
    }
    job.options.folds = {split.empty() ? FoldOptions().split : ParseSplit(split),
                         folds.value_or(FoldOptions().count)};
    job.options.tuning = tuning.Options();
    job.announce = Announce;
    return job.Run(notes);
}

const RegisterVerb g_evaluate(
    "evaluate",
    {"Score detectors on recorded data, by cross-validation or on a second file",
     "evaluate WSN-DS.csv --model decision-tree,random-forest",
     EvaluateVerb});

JobOutput
ScoreVerb(Arguments& arguments, Notes& notes)
{
    ScoreJob job;
    std::string task;
    arguments.Files("FILES",
                    job.data.paths,
                    "DATA... VERDICTS: labelled rows, then a file with their keys, a column "
                    "'predicted' and any columns p_CLASS");
    arguments.Label(job.data.label);
    arguments.Text("--verdict", job.verdicts.column, "The verdicts' column, by name or position");
    arguments.Text("--task",
                   task,
                   "multiclass, or binary: normal against attack (default: as the verdicts are)");
    arguments.Text("--group",
                   job.data.roles.group,
                   "For the intervals, rows with one value of this column belong together");
    arguments.Text("--name", job.name, "What to call the detector (default: the file's name)");
    DeclareRealRows(arguments, job.data);
    arguments.Results(job.destination);
    arguments.Parse();
    job.verdicts.path =
        TakeLast(job.data.paths, "VERDICTS is required. Name their file, after the data.");
    job.verdicts.task = task.empty() ? std::nullopt : std::optional(ParseTask(task));
    return job.Run(notes);
}

const RegisterVerb g_score("score",
                           {"Score the verdicts that any program gave on labelled rows",
                            "score parts/test.csv verdicts.csv",
                            ScoreVerb});

JobOutput
TrainVerb(Arguments& arguments, Notes& notes)
{
    TrainJob job;
    std::optional<std::size_t> maxBytes;
    DeclareData(arguments, "DATA", job.data, "Labelled rows: CSV, HDF5 or SQLite");
    DeclareRoles(arguments, job.data.roles);
    ModelArguments models(arguments, "The model");
    PreparationArguments preparation(arguments);
    arguments.Integer(
        "--max-bytes",
        maxBytes,
        1,
        INT32_MAX,
        fmt::format("Find the best model whose exported C fits in this much flash. --model may "
                    "then be a list of trees and networks (default: {}), and --resample defaults "
                    "to none",
                    fmt::join(SmallModelSearch::UsualModels(), ",")));
    arguments.RequiredPath("--out", job.out, "The model file to write, in HDF5");
    arguments.Force(job.force);
    arguments.Parse();
    if (maxBytes)
    {
        job.options = preparation.Options(SmallModelSearch::USUAL_RESAMPLING);
        job.search = SmallModelSearch{models.Models(SmallModelSearch::UsualModels()), *maxBytes};
        return job.Run(notes);
    }
    const std::vector<ModelChoice> chosen = models.Models();
    if (chosen.size() > 1)
    {
        throw Error("a model file holds one model. Give --model one name.");
    }
    job.options = preparation.Options();
    job.options.model = chosen.front().name;
    job.options.params = chosen.front().params;
    return job.Run(notes);
}

const RegisterVerb g_train("train",
                           {"Fit a detector on a whole file, and save it",
                            "train records.h5 --context --out model.h5",
                            TrainVerb});

JobOutput
PredictVerb(Arguments& arguments, Notes& notes)
{
    PredictJob job;
    arguments.RequiredPath("MODEL", job.model, "A file that 'train' wrote");
    DeclareData(arguments, "DATA", job.data, "Rows to judge: CSV, HDF5 or SQLite");
    DeclareMixing(arguments, job.data);
    arguments.RequiredPath("--out",
                           job.out,
                           "The verdicts, in the format that the extension names");
    arguments.Force(job.force);
    arguments.Parse();
    return job.Run(notes);
}

const RegisterVerb g_predict("predict",
                             {"Apply a saved detector to a file",
                              "predict model.h5 records.h5 --out verdicts.csv",
                              PredictVerb});

JobOutput
ExplainVerb(Arguments& arguments, Notes& notes)
{
    ExplainJob job;
    arguments.RequiredPath("MODEL", job.model, "A file that 'train' wrote");
    DeclareData(arguments, "DATA", job.data, "Rows to explain: CSV, HDF5 or SQLite");
    arguments.Integer("--row",
                      job.row,
                      1,
                      NO_LIMIT,
                      "Say why this row, counted from 1, got its verdict");
    arguments.Integer("--rows",
                      job.mostRows,
                      1,
                      NO_LIMIT,
                      "Explain at most so many rows (default: 5000 for trees, else 100)");
    arguments.Seed(job.seed);
    arguments.Results(job.destination);
    arguments.Parse();
    return job.Run(notes);
}

const RegisterVerb g_explain("explain",
                             {"Show which features a saved detector's verdicts rest on",
                              "explain model.h5 records.h5 --row 120",
                              ExplainVerb});

JobOutput
ExportVerb(Arguments& arguments, Notes& notes)
{
    ExportJob job;
    arguments.RequiredPath("MODEL",
                           job.model,
                           "Trees, mlp, dcnn or dcnn-sa, as 'train' wrote them");
    arguments.RequiredPath("--out",
                           job.out,
                           "The C file to write; or NAME.h5, for a network's model in 8 bits");
    arguments.Force(job.force);
    arguments.Parse();
    return job.Run(notes);
}

const RegisterVerb g_export("export",
                            {"Write a saved detector as C, for a sensor node",
                             "export model.h5 --out detector.c",
                             ExportVerb});

} // namespace
} // namespace ns3::wsn::cli
