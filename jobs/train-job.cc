// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/layouts/labels.h"
#include "jobs/json.h"
#include "jobs/model-jobs.h"

#include "ns3/wsn-output.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ns3::wsn
{
namespace
{

std::string
NameWithParams(const std::string& model, const Params& params)
{
    return fmt::format("{} {}", model, fmt::join(FormatParams(params), " "));
}

void
AddSearch(const SmallModelSearch::Outcome& found, Json& json, doc::Section& summary)
{
    constexpr std::size_t SHOWN = 5;
    json["flash_bytes"] = found.footprint.flashBytes;
    json["ram_bytes"] = found.footprint.stackBytes;
    json["held_out"] = found.heldOut;
    std::vector<doc::Tabular::Row> rows;
    for (const SmallModelSearch::Candidate& candidate : found.candidates)
    {
        const auto& [name, params] = candidate.model;
        json["candidates"].push_back({{"model", name},
                                      {"params", params},
                                      {"flash_bytes", candidate.flashBytes},
                                      {"validation_macro_f1", candidate.macroF1}});
        if (rows.size() < SHOWN)
        {
            rows.push_back({NameWithParams(name, params),
                            Show(candidate.flashBytes, Style::Count),
                            Show(candidate.macroF1, Style::Score)});
        }
    }
    const PipelineOptions& chosen = found.pipeline.Options();
    summary.Say(fmt::format("The best of {} candidates, on held-out {}. These scores made the "
                            "choice, so they flatter it.",
                            found.candidates.size(),
                            found.heldOut));
    summary.Add(doc::Tabulate("", {"", "Flash, bytes", "Macro-F1"}, rows));
    summary.Say(fmt::format("Fitted on all rows, {} takes at most {} bytes of flash.",
                            NameWithParams(chosen.model, chosen.params),
                            found.footprint.flashBytes));
}

} // namespace

JobOutput
TrainJob::Run(Notes& notes) const
{
    if (search)
    {
        search->Validate();
    }
    RequireSavable(options.model);
    PendingFile file(out, force, data.paths);
    const Table rows = ReadTrainingRows(data, options, notes);
    const auto found = search ? std::optional(search->Run(rows, options, notes)) : std::nullopt;
    const Pipeline pipeline = found ? found->pipeline : Pipeline::Fit(rows, options, notes);
    pipeline.Save(file.Path());
    file.Commit();

    const PipelineOptions& fitted = pipeline.Options();
    const ClassRowCounts labels = CountClassRows(LabelsFor(fitted.task, LabelsOf(rows)));
    Json json{{"model", fitted.model},
              {"params", fitted.params},
              {"rows", rows.Rows()},
              {"labels", ClassRowsJson(labels)},
              {"features", pipeline.Features()},
              {"options", PipelineOptionsJson(fitted)},
              {"out", out.string()}};
    doc::Section summary{"A trained detector"};
    if (found)
    {
        AddSearch(*found, json, summary);
    }
    summary.Say(fmt::format("Trained {} on {} rows and {} features:",
                            fitted.model,
                            rows.Rows(),
                            pipeline.Features().size()));
    summary.Add(ClassRowsTable(labels));
    summary.Say("Wrote " + out.string());
    return JobOutput(json, summary);
}

} // namespace ns3::wsn
