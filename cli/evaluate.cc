// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/learning.h"
#include "cli/report.h"
#include "cli/scores.h"
#include "datasets/formats/formats.h"
#include "jobs/evaluate-job.h"
#include "support/job-folder.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ns3::wsn::cli
{
namespace
{

std::string
DescribeProtocol(const EvaluateJob& job, const Evaluation& evaluation)
{
    const std::string test = evaluation.groups
                                 ? fmt::format("{} folds of {} groups ({}), each tested once",
                                               job.options.folds.count,
                                               *evaluation.groups,
                                               evaluation.heldOut)
                                 : fmt::format("{} rows of {}",
                                               evaluation.results.front().pooled.scores.rows,
                                               NameOfFiles(job.test));
    return fmt::format("{}: {} rows, {} features\n"
                       "Held out: {}\n"
                       "Resampling of the training rows: {}\n",
                       NameOfFiles(job.data.paths),
                       evaluation.rows,
                       evaluation.features.size(),
                       test,
                       NameOf(job.options.pipeline.resampling));
}

std::string
DescribeModel(const ModelResult& result)
{
    return "\n" + DescribeScores(result.model, result.pooled.scores, result.pooled.fitS) +
           (result.spread.empty() ? "" : "\n" + SpreadTable(result.spread));
}

class EvaluateVerb : public Verb
{
  public:
    void Declare(Arguments& arguments) override
    {
        m_data.Declare(arguments, "DATA", "Labelled rows: CSV, HDF5 or SQLite");
        m_data.DeclareRoles(arguments);
        arguments.Files("--test",
                        m_test,
                        "Train on all of DATA, and test on this file; may be repeated");
        m_data.DeclareMixing(arguments);
        m_models.Declare(arguments, "Models to compare, separated by commas");
        m_tuning.Declare(arguments);
        m_preparation.Declare(arguments);
        arguments.Text("--split",
                       m_split,
                       "groups (default): hold out whole runs, else whole nodes, else identical "
                       "rows together; or rows");
        arguments.Integer("--folds", m_folds, 2, MAX_FOLDS, "Number of folds (default: 5)");
        arguments.Text("--out",
                       m_out,
                       "Folder for the results (default: a new one in wsn-ids-out)");
        m_report.Declare(arguments);
        arguments.Force(m_force);
    }

    void Run(Json& json, std::string& text, Notes& notes) override
    {
        const EvaluateJob job{
            m_data.Source(),
            {m_models.Models(), m_preparation.Options(), ChosenFolds(), m_tuning.Options()},
            m_test,
            m_out,
            m_force,
            Announce};
        const auto [evaluation, tests, view, folder] = job.Run(notes);

        json["rows"] = evaluation.rows;
        json["groups"] = evaluation.groups ? Json(*evaluation.groups) : Json(nullptr);
        json["held_out"] = evaluation.heldOut;
        json["view"] = view.empty() ? Json() : Json(view);
        json["features"] = evaluation.features;
        json["prepare_s"] = evaluation.prepareS;
        text = DescribeProtocol(job, evaluation) + (view.empty() ? "" : "View: " + view + "\n");
        for (const ModelResult& result : evaluation.results)
        {
            AddModelResult(json["results"].emplace_back(Json{{"model", result.model}}), result);
            text += DescribeModel(result);
        }
        json["paired_tests"] = PairedTestsJson(tests);
        text += DescribePairedTests(tests);
        json["out"] = folder.string();
        text += fmt::format("\nWrote {}\n", (folder / RESULTS_FILE).string());
        text += m_report.Write(folder, notes);
    }

  private:
    FoldOptions ChosenFolds() const
    {
        if (!m_test.empty() && (m_folds || !m_split.empty()))
        {
            throw Error(
                "with --test there are no folds. Leave out --folds and --split, or --test.");
        }
        FoldOptions folds;
        folds.split = m_split.empty() ? folds.split : ParseSplit(m_split);
        folds.count = m_folds.value_or(folds.count);
        return folds;
    }

    DataArguments m_data;
    ModelArguments m_models;
    TuningArguments m_tuning;
    PreparationArguments m_preparation;
    Paths m_test;
    std::string m_split;
    std::optional<int64_t> m_folds;
    std::string m_out;
    ReportArguments m_report;
    bool m_force{false};
};

const RegisterVerb<EvaluateVerb> g_evaluate(
    "evaluate",
    "Score detectors on recorded data, by cross-validation or on a second file",
    "evaluate WSN-DS.csv --model decision-tree,random-forest");

} // namespace
} // namespace ns3::wsn::cli
