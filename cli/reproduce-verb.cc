// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/learning.h"
#include "jobs/reproduce/dcnn-sa-job.h"
#include "jobs/reproduce/mlstl-job.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace ns3::wsn::cli
{
namespace
{

template <typename T>
std::vector<T>
ParseEach(const std::vector<std::string>& names, T (*parse)(const std::string&))
{
    std::vector<T> values(names.size());
    std::transform(names.begin(), names.end(), values.begin(), parse);
    return values;
}

class ReproduceVerb : public Verb
{
  public:
    void Declare(Arguments& arguments) override
    {
        arguments.Required("PAPER",
                           m_paper,
                           "mlstl: MLSTL-WSN; or dcnn-sa: SHAP and a network with self-attention");
        DeclareData(arguments, "DATA", m_data, "The paper's dataset: WSN-DS, or UNSW-NB15");
        arguments.List("--model", m_shared.models, "Only these of the paper's models: A,B");
        arguments.Integer("--folds",
                          m_folds,
                          2,
                          MAX_FOLDS,
                          "Number of folds (default: 5, but 10 for mlstl's own protocol)");
        arguments.Integer("--seed",
                          m_shared.seed,
                          0,
                          NO_LIMIT,
                          "Fixes every random choice (default: 1)");

        arguments.List("--protocol",
                       m_protocols,
                       "mlstl: paper, which is leaky, or honest (default: both)");
        arguments.List("--task", m_tasks, "mlstl: binary or multiclass (default: both)");
        arguments.List("--resample", m_resamplings, "mlstl: none or smote-tomek (default: both)");

        arguments.Files("--test", m_test, "dcnn-sa: train on all of DATA, and test on this file");
        arguments.List("--part", m_parts, "dcnn-sa: models, ablation or sweep (default: all)");
        arguments.Text("--select-model",
                       m_rankingModel,
                       "dcnn-sa: what SHAP ranks by, lightgbm (default) or xgboost");
        arguments.Repeated("--param",
                           m_settings,
                           "dcnn-sa: a model's setting, as KEY=VALUE; may be repeated");
        m_tuning.Declare(arguments);

        arguments.Results(
            m_shared.destination,
            "Folder for the results, to which later runs may add (default: a new one in "
            "wsn-ids-out)");
    }

    JobOutput Run(Notes& notes) override
    {
        if (m_paper != "mlstl" && m_paper != "dcnn-sa")
        {
            throw Error(DescribeUnknown("paper", m_paper, {"dcnn-sa", "mlstl"}));
        }
        return m_paper == "mlstl" ? MlstlJob().Run(notes) : DcnnSaJob().Run(notes);
    }

  private:
    /// Each option of the other paper, and whether it was given.
    void RequireNone(const std::map<std::string, bool>& options) const
    {
        for (const auto& [option, given] : options)
        {
            if (given)
            {
                throw Error(
                    fmt::format("'reproduce {}' does not take {}. Leave it out.", m_paper, option));
            }
        }
    }

    mlstl::Job MlstlJob() const
    {
        RequireNone({{"--label", !m_data.label.empty()},
                     {"--classes", !m_data.classes.empty()},
                     {"--test", !m_test.empty()},
                     {"--part", !m_parts.empty()},
                     {"--select-model", !m_rankingModel.empty()},
                     {"--param", !m_settings.empty()},
                     {"--tune or --grid", m_tuning.Options().IsOn()}});
        return {m_shared,
                m_data.paths,
                ParseEach(m_tasks, ParseTask),
                ParseEach(m_resamplings, ParseResampling),
                ParseEach(m_protocols, mlstl::ParseProtocol),
                m_folds};
    }

    dcnnsa::Job DcnnSaJob() const
    {
        RequireNone({{"--protocol", !m_protocols.empty()},
                     {"--task", !m_tasks.empty()},
                     {"--resample", !m_resamplings.empty()},
                     {"--folds with --test", m_folds && !m_test.empty()}});
        dcnnsa::Job job{m_shared, m_data, m_test};
        job.parts = ParseEach(m_parts, dcnnsa::ParsePart);
        job.params = ParseParams(m_settings);
        job.tuning = m_tuning.Options();
        job.rankingModel =
            m_rankingModel.empty() ? job.rankingModel : ParseRankingModel(m_rankingModel);
        job.folds.count = m_folds.value_or(job.folds.count);
        job.announce = Announce;
        return job;
    }

    std::string m_paper;
    DataSource m_data;
    PaperJob m_shared;
    std::optional<std::size_t> m_folds;
    std::vector<std::string> m_protocols;
    std::vector<std::string> m_tasks;
    std::vector<std::string> m_resamplings;
    Paths m_test;
    std::vector<std::string> m_parts;
    std::string m_rankingModel;
    std::vector<std::string> m_settings;
    TuningArguments m_tuning;
};

const RegisterVerb<ReproduceVerb> g_reproduce(
    "reproduce",
    "Make a paper's tables again, beside its published figures",
    "reproduce mlstl WSN-DS.csv --model decision-tree");

} // namespace
} // namespace ns3::wsn::cli
