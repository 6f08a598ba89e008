// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/formats.h"
#include "datasets/layouts/labels.h"
#include "datasets/table/features.h"
#include "ids/evaluate/scorer.h"
#include "ids/provenance/provenance.h"
#include "jobs/json.h"
#include "jobs/model-jobs.h"
#include "results/report/pages/model.h"
#include "results/store-scores.h"

#include "ns3/wsn-output.h"
#include "ns3/wsn-records.h"

#include <fmt/format.h>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

/// Nothing in it is a feature, so no model can learn from another's answers by accident.
Table
Verdicts(const Table& rows, const std::vector<std::string>& classes, const Matrix& probabilities)
{
    Table verdicts;
    std::copy_if(rows.columns.begin(),
                 rows.columns.end(),
                 std::back_inserter(verdicts.columns),
                 [](const Column& column) {
                     return column.role == Role::Key && column.name != ENERGY_LEFT_COLUMN;
                 });

    Column predicted{PREDICTED_COLUMN, Column::Type::Category, Role::Truth};
    predicted.description = "The most probable class";
    predicted.categories = classes;
    for (std::size_t row = 0; row < probabilities.rows; ++row)
    {
        predicted.values.push_back(BestClass(probabilities, row));
    }
    verdicts.columns.push_back(std::move(predicted));

    for (std::size_t i = 0; i < classes.size(); ++i)
    {
        Column probability{"p_" + classes[i], Column::Type::Real, Role::Truth};
        probability.description = "The probability of that class";
        for (std::size_t row = 0; row < probabilities.rows; ++row)
        {
            probability.values.push_back(probabilities.Row(row)[i]);
        }
        verdicts.columns.push_back(std::move(probability));
    }
    return verdicts;
}

/// As for any stored scores.
std::vector<doc::Block>
DescribeScores(const std::string& model, const Scores& scores)
{
    ResultStore inMemory({}, ResultKind::Evaluate, "");
    StoreScores(model, ALL_ROWS, std::nullopt, scores, inMemory);
    return doc::ModelSection(inMemory.Read(), model, ALL_ROWS, doc::Detail::Brief).blocks;
}

} // namespace

JobOutput
PredictJob::Run(Notes& notes) const
{
    FormatOfExtension(out);
    PendingFile file(out, force, data.FilesWith({model}));
    const Pipeline pipeline = Pipeline::Load(model);
    const Table rows = ReadRowsFor(pipeline, data, notes);
    const Answers answers = TimedAnswers(pipeline, rows);
    Table verdicts = Verdicts(rows, answers.classes, answers.probabilities);
    Scorer scorer(pipeline.Options().task, pipeline.LabelOrder());
    if (const Column* labels = rows.Find(LABEL_COLUMN))
    {
        const Provenance& learned = pipeline.GetProvenance();
        verdicts.columns.push_back(
            WhyClassesDiffer(rows, learned) ? *labels : LabelsFor(learned.task, *labels));
        if (const std::optional<std::string> reason = WhyNotScore(rows, learned, model.string()))
        {
            notes.push_back("No scores are given. " + *reason);
        }
        else
        {
            scorer.Add(rows, answers);
            if (const double share = learned.sketch.ShareKnown(rows); share > 0)
            {
                notes.push_back(
                    fmt::format("about {:.0f}% of the distinct rows of {} equal rows that the "
                                "model was trained on, and flatter its scores.",
                                100 * share,
                                rows.source));
            }
        }
    }
    std::optional<Scores> scores = scorer.Score();
    if (scores)
    {
        scores->modelBytes = std::filesystem::file_size(model);
    }
    WriteTable(verdicts, file.Path());
    file.Commit();

    const std::string& name = pipeline.Options().model;
    const std::string view = ViewOf(rows).empty() ? pipeline.View() : ViewOfScores(rows);
    const ClassRowCounts predicted = CountClassRows(verdicts.Get(PREDICTED_COLUMN));
    Json json{{"model", name},
              {"view", OrNull(view)},
              {"rows", rows.Rows()},
              {"predicted", ClassRowsJson(predicted)},
              {"scores", nullptr},
              {"out", out.string()}};
    doc::Section summary{"Verdicts"};
    summary.Say(fmt::format("Verdicts on {} rows{}:",
                            rows.Rows(),
                            view.empty() ? "" : ", in the " + view + " view"));
    summary.Add(ClassRowsTable(predicted));
    if (scores)
    {
        AddScores(json["scores"], *scores);
        const std::vector<doc::Block> blocks = DescribeScores(name, *scores);
        summary.blocks.insert(summary.blocks.end(), blocks.begin(), blocks.end());
    }
    summary.Say("Wrote " + out.string());
    return JobOutput(json, summary);
}

} // namespace ns3::wsn
