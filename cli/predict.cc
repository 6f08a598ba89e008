// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/learning.h"
#include "cli/scores.h"
#include "jobs/predict-job.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ns3::wsn::cli
{
namespace
{

class PredictVerb : public Verb
{
  public:
    void Declare(Arguments& arguments) override
    {
        arguments.Required("MODEL", m_model, "A file that 'train' wrote");
        m_data.Declare(arguments, "DATA", "Rows to judge: CSV, HDF5 or SQLite");
        m_data.DeclareMixing(arguments);
        arguments.Required("--out", m_out, "The verdicts, in the format that the extension names");
        arguments.Force(m_force);
    }

    void Run(Json& json, std::string& text, Notes& notes) override
    {
        const PredictJob::Outcome outcome =
            PredictJob{m_model, m_data.Source(), m_out, m_force}.Run(notes);

        json = {{"model", outcome.model},
                {"view", outcome.view.empty() ? Json() : Json(outcome.view)},
                {"rows", outcome.rows},
                {"predicted", ClassRowsJson(outcome.predicted)},
                {"scores", nullptr},
                {"out", m_out}};
        text = fmt::format("Verdicts on {} rows{}:\n{}",
                           outcome.rows,
                           outcome.view.empty() ? "" : ", in the " + outcome.view + " view",
                           ClassRowsTable(outcome.predicted));
        if (outcome.scores)
        {
            AddScores(json["scores"], *outcome.scores);
            text += "\n" + DescribeScores(outcome.model, *outcome.scores);
        }
        text += fmt::format("\nWrote {}\n", m_out);
    }

  private:
    std::string m_model;
    DataArguments m_data;
    std::string m_out;
    bool m_force{false};
};

const RegisterVerb<PredictVerb> g_predict("predict",
                                          "Apply a saved detector to a file",
                                          "predict model.h5 records.h5 --out verdicts.csv");

} // namespace
} // namespace ns3::wsn::cli
