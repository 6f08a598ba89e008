// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/learning.h"
#include "cli/terminal.h"
#include "jobs/train-job.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace ns3::wsn::cli
{
namespace
{

void
AddSearch(Json& json, const SmallModelSearch::Outcome& found)
{
    json["flash_bytes"] = found.footprint.flashBytes;
    json["ram_bytes"] = found.footprint.stackBytes;
    json["held_out"] = found.heldOut;
    for (const SmallModelSearch::Candidate& candidate : found.candidates)
    {
        json["candidates"].push_back({{"model", candidate.model.name},
                                      {"params", candidate.model.params},
                                      {"flash_bytes", candidate.flashBytes},
                                      {"validation_macro_f1", candidate.macroF1}});
    }
}

std::string
NameWithParams(const std::string& model, const Params& params)
{
    return fmt::format("{} {}", model, fmt::join(FormatParams(params), " "));
}

std::string
DescribeSearch(const SmallModelSearch::Outcome& found)
{
    constexpr std::size_t SHOWN = 5;
    std::vector<std::vector<std::string>> lines{{"", "Flash, bytes", "Macro-F1"}};
    for (std::size_t i = 0; i < std::min(SHOWN, found.candidates.size()); ++i)
    {
        const SmallModelSearch::Candidate& candidate = found.candidates[i];
        lines.push_back({NameWithParams(candidate.model.name, candidate.model.params),
                         std::to_string(candidate.flashBytes),
                         fmt::format("{:.4f}", candidate.macroF1)});
    }
    const PipelineOptions& chosen = found.pipeline.Options();
    return fmt::format("The best of {} candidates, on held-out {}. These scores made the choice, "
                       "so they flatter it.\n{}"
                       "Fitted on all rows, {} takes at most {} bytes of flash.\n\n",
                       found.candidates.size(),
                       found.heldOut,
                       AlignColumns(lines),
                       NameWithParams(chosen.model, chosen.params),
                       found.footprint.flashBytes);
}

class TrainVerb : public Verb
{
  public:
    void Declare(Arguments& arguments) override
    {
        m_data.Declare(arguments, "DATA", "Labelled rows: CSV, HDF5 or SQLite");
        m_data.DeclareRoles(arguments);
        m_models.Declare(arguments, "The model");
        m_preparation.Declare(arguments);
        arguments.Integer(
            "--max-bytes",
            m_maxBytes,
            1,
            std::numeric_limits<int32_t>::max(),
            fmt::format("Find the best trees whose exported C fits in this much flash. --model may "
                        "then be a list (default: {}), and --resample defaults to none",
                        fmt::join(SmallModelSearch::UsualModels(), ",")));
        arguments.Required("--out", m_out, "The model file to write, in HDF5");
        arguments.Force(m_force);
    }

    void Run(Json& json, std::string& text, Notes& notes) override
    {
        const TrainJob::Outcome outcome = (m_maxBytes ? SearchJob() : PlainJob()).Run(notes);

        const std::string& model = outcome.pipeline.Options().model;
        json = {{"model", model},
                {"params", outcome.pipeline.Options().params},
                {"rows", outcome.rows},
                {"labels", ClassRowsJson(outcome.classRows)},
                {"features", outcome.pipeline.Features()},
                {"out", m_out}};
        if (outcome.found)
        {
            AddSearch(json, *outcome.found);
            text = DescribeSearch(*outcome.found);
        }
        text += fmt::format("Trained {} on {} rows and {} features:\n{}Wrote {}\n",
                            model,
                            outcome.rows,
                            outcome.pipeline.Features().size(),
                            ClassRowsTable(outcome.classRows),
                            m_out);
    }

  private:
    TrainJob PlainJob() const
    {
        const std::vector<ModelChoice> models = m_models.Models();
        if (models.size() > 1)
        {
            throw Error("a model file holds one model. Give --model one name.");
        }
        PipelineOptions options = m_preparation.Options();
        options.model = models.front().name;
        options.params = models.front().params;
        return {m_data.Source(), options, m_out, m_force};
    }

    TrainJob SearchJob() const
    {
        return {m_data.Source(),
                m_preparation.Options(SmallModelSearch::USUAL_RESAMPLING),
                m_out,
                m_force,
                SmallModelSearch{m_models.Models(SmallModelSearch::UsualModels()),
                                 static_cast<std::size_t>(m_maxBytes.value_or(0))}};
    }

    DataArguments m_data;
    ModelArguments m_models;
    PreparationArguments m_preparation;
    std::optional<int64_t> m_maxBytes;
    std::string m_out;
    bool m_force{false};
};

const RegisterVerb<TrainVerb> g_train("train",
                                      "Fit a detector on a whole file, and save it",
                                      "train records.h5 --context --out model.h5");

} // namespace
} // namespace ns3::wsn::cli
