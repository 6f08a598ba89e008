// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/learning.h"

#include "ns3/wsn-train-job.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ns3::wsn::cli
{
namespace
{

class TrainVerb : public Verb
{
  public:
    void Declare(Arguments& arguments) override
    {
        m_data.Declare(arguments, "DATA", "Labelled rows: CSV, HDF5 or SQLite");
        m_models.Declare(arguments, "The model");
        m_preparation.Declare(arguments);
        arguments.Required("--out", m_out, "The model file to write, in HDF5");
        arguments.Force(m_force);
    }

    void Run(Json& json, std::string& text, Notes& notes) override
    {
        const std::vector<ModelChoice> models = m_models.Models();
        if (models.size() > 1)
        {
            throw Error("a model file holds one model. Give --model one name.");
        }
        PipelineOptions options = m_preparation.Options();
        options.model = models.front().name;
        options.params = models.front().params;
        const TrainJob::Outcome outcome =
            TrainJob{m_data.Source(), options, m_out, m_force}.Run(notes);

        json = {{"model", options.model},
                {"rows", outcome.rows},
                {"labels", ClassRowsJson(outcome.classRows)},
                {"features", outcome.pipeline.Features()},
                {"out", m_out}};
        text = fmt::format("Trained {} on {} rows and {} features:\n{}Wrote {}\n",
                           options.model,
                           outcome.rows,
                           outcome.pipeline.Features().size(),
                           ClassRowsTable(outcome.classRows),
                           m_out);
    }

  private:
    DataArguments m_data;
    ModelArguments m_models;
    PreparationArguments m_preparation;
    std::string m_out;
    bool m_force{false};
};

const RegisterVerb<TrainVerb> g_train("train",
                                      "Fit a detector on a whole file, and save it",
                                      "train records.h5 --context --out model.h5");

} // namespace
} // namespace ns3::wsn::cli
