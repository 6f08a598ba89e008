// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/learning.h"
#include "jobs/evaluate-job.h"
#include "jobs/model-jobs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

// The verbs that score, fit and use detectors.

namespace ns3::wsn::cli
{
namespace
{

class EvaluateVerb : public Verb
{
  public:
    void Declare(Arguments& arguments) override
    {
        DeclareData(arguments, "DATA", m_job.data, "Labelled rows: CSV, HDF5 or SQLite");
        DeclareRoles(arguments, m_job.data.roles);
        arguments.Files("--test",
                        m_job.test,
                        "Train on all of DATA, and test on this file; may be repeated");
        DeclareMixing(arguments, m_job.data);
        m_models.Declare(arguments, "Models to compare, separated by commas");
        m_tuning.Declare(arguments);
        m_preparation.Declare(arguments);
        arguments.Text("--split",
                       m_split,
                       "groups (default): hold out whole runs, else whole nodes, else identical "
                       "rows together; or rows");
        arguments.Integer("--folds", m_folds, 2, MAX_FOLDS, "Number of folds (default: 5)");
        arguments.Results(m_job.destination);
    }

    JobOutput Run(Notes& notes) override
    {
        m_job.options = {m_models.Models(),
                         m_preparation.Options(),
                         ChosenFolds(),
                         m_tuning.Options()};
        m_job.announce = Announce;
        return m_job.Run(notes);
    }

  private:
    FoldOptions ChosenFolds() const
    {
        if (!m_job.test.empty() && (m_folds || !m_split.empty()))
        {
            throw Error(
                "with --test there are no folds. Leave out --folds and --split, or --test.");
        }
        FoldOptions folds;
        folds.split = m_split.empty() ? folds.split : ParseSplit(m_split);
        folds.count = m_folds.value_or(folds.count);
        return folds;
    }

    EvaluateJob m_job;
    ModelArguments m_models;
    TuningArguments m_tuning;
    PreparationArguments m_preparation;
    std::string m_split;
    std::optional<std::size_t> m_folds;
};

const RegisterVerb<EvaluateVerb> g_evaluate(
    "evaluate",
    "Score detectors on recorded data, by cross-validation or on a second file",
    "evaluate WSN-DS.csv --model decision-tree,random-forest");

class TrainVerb : public Verb
{
  public:
    void Declare(Arguments& arguments) override
    {
        DeclareData(arguments, "DATA", m_job.data, "Labelled rows: CSV, HDF5 or SQLite");
        DeclareRoles(arguments, m_job.data.roles);
        m_models.Declare(arguments, "The model");
        m_preparation.Declare(arguments);
        arguments.Integer(
            "--max-bytes",
            m_maxBytes,
            1,
            INT32_MAX,
            fmt::format("Find the best trees whose exported C fits in this much flash. --model may "
                        "then be a list (default: {}), and --resample defaults to none",
                        fmt::join(SmallModelSearch::UsualModels(), ",")));
        arguments.RequiredPath("--out", m_job.out, "The model file to write, in HDF5");
        arguments.Force(m_job.force);
    }

    JobOutput Run(Notes& notes) override
    {
        if (m_maxBytes)
        {
            m_job.options = m_preparation.Options(SmallModelSearch::USUAL_RESAMPLING);
            m_job.search =
                SmallModelSearch{m_models.Models(SmallModelSearch::UsualModels()), *m_maxBytes};
            return m_job.Run(notes);
        }
        const std::vector<ModelChoice> models = m_models.Models();
        if (models.size() > 1)
        {
            throw Error("a model file holds one model. Give --model one name.");
        }
        m_job.options = m_preparation.Options();
        m_job.options.model = models.front().name;
        m_job.options.params = models.front().params;
        return m_job.Run(notes);
    }

  private:
    TrainJob m_job;
    ModelArguments m_models;
    PreparationArguments m_preparation;
    std::optional<std::size_t> m_maxBytes;
};

const RegisterVerb<TrainVerb> g_train("train",
                                      "Fit a detector on a whole file, and save it",
                                      "train records.h5 --context --out model.h5");

class PredictVerb : public JobVerb<PredictJob>
{
  public:
    void Declare(Arguments& arguments) override
    {
        arguments.RequiredPath("MODEL", m_job.model, "A file that 'train' wrote");
        DeclareData(arguments, "DATA", m_job.data, "Rows to judge: CSV, HDF5 or SQLite");
        DeclareMixing(arguments, m_job.data);
        arguments.RequiredPath("--out",
                               m_job.out,
                               "The verdicts, in the format that the extension names");
        arguments.Force(m_job.force);
    }
};

const RegisterVerb<PredictVerb> g_predict("predict",
                                          "Apply a saved detector to a file",
                                          "predict model.h5 records.h5 --out verdicts.csv");

class ExplainVerb : public JobVerb<ExplainJob>
{
  public:
    void Declare(Arguments& arguments) override
    {
        arguments.RequiredPath("MODEL", m_job.model, "A file that 'train' wrote");
        DeclareData(arguments, "DATA", m_job.data, "Rows to explain: CSV, HDF5 or SQLite");
        arguments.Integer("--row",
                          m_job.row,
                          1,
                          NO_LIMIT,
                          "Say why this row, counted from 1, got its verdict");
        arguments.Integer("--rows",
                          m_job.mostRows,
                          1,
                          NO_LIMIT,
                          "Explain at most so many rows (default: 5000 for trees, else 100)");
        arguments.Integer("--seed",
                          m_job.seed,
                          0,
                          NO_LIMIT,
                          "Fixes every random choice (default: 1)");
        arguments.Results(m_job.destination);
    }
};

const RegisterVerb<ExplainVerb> g_explain("explain",
                                          "Show which features a saved detector's verdicts rest on",
                                          "explain model.h5 records.h5 --row 120");

class ExportVerb : public JobVerb<ExportJob>
{
  public:
    void Declare(Arguments& arguments) override
    {
        arguments.RequiredPath("MODEL",
                               m_job.model,
                               "A tree, forest or boosted model that 'train' wrote");
        arguments.RequiredPath("--out", m_job.out, "The C file to write");
        arguments.Force(m_job.force);
    }
};

const RegisterVerb<ExportVerb> g_export("export",
                                        "Write a saved detector as C, for a sensor node",
                                        "export model.h5 --out detector.c");

} // namespace
} // namespace ns3::wsn::cli
