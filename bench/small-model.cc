// SPDX-License-Identifier: GPL-2.0-or-later

// What `train --max-bytes 32768` finds, against the full forest, on WSN-DS with runs held out. The
// search is repeated in each fold, on its training rows. WSN_IDS_DATA names the folder of
// WSN-DS.csv.gz. The exit status is 1 if a bar is missed.

#include "ids/export/small-model.h"

#include "ids/evaluate/evaluation.h"
#include "ids/evaluate/scorer.h"
#include "jobs/learning-data.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>

namespace ns3::wsn
{
namespace
{

constexpr std::size_t MAX_BYTES = 32768;
constexpr double MOST_LOSS = 0.01;

double
SmallMacroF1(const Holdout& holdout, Notes& notes)
{
    PipelineOptions options;
    options.resampling = SmallModelSearch::USUAL_RESAMPLING;
    const SmallModelSearch search{ChooseModels(SmallModelSearch::UsualModels(), {}), MAX_BYTES};
    Scorer scorer(options.task, LabelsOf(holdout.Data()).categories);
    for (std::size_t fold = 0; fold < holdout.Count(); ++fold)
    {
        holdout.Visit(fold, [&](const Table& training, const Table& test) {
            const SmallModelSearch::Outcome found = search.Run(training, options, notes);
            scorer.Add(test, TimedAnswers(found.pipeline, test));
            fmt::print("Fold {} of {}: {} {}, {} bytes\n",
                       fold + 1,
                       holdout.HeldOut(),
                       found.pipeline.Options().model,
                       fmt::join(FormatParams(found.pipeline.Options().params), " "),
                       found.footprint.flashBytes);
        });
    }
    return scorer.Score().value_or(Scores()).macroF1;
}

bool
Compare(const std::filesystem::path& folder)
{
    Notes notes;
    const Table data = ReadTrainingRows({{folder / "WSN-DS.csv.gz"}}, {}, notes);
    const Holdout holdout(data, FoldOptions(), PipelineOptions(), notes);
    const double small = SmallMacroF1(holdout, notes);
    fmt::print("Macro-F1 of the small model: {:.4f}\n", small);
    double best = 0;
    for (const Resampling resampling : {Resampling::SmoteTomek, Resampling::None})
    {
        EvaluationOptions options{ChooseModels({"random-forest"}, {})};
        options.pipeline.resampling = resampling;
        const double full = Evaluate(holdout, options, notes).results[0].pooled.scores.macroF1;
        fmt::print("Of the full forest, --resample {}: {:.4f}\n", NameOf(resampling), full);
        best = std::max(best, full);
    }
    fmt::print("Loss against the better: {:.4f} (bar: at most {})\n", best - small, MOST_LOSS);
    return best - small <= MOST_LOSS;
}

} // namespace
} // namespace ns3::wsn

int
main()
{
    try
    {
        const char* folder = std::getenv("WSN_IDS_DATA");
        return ns3::wsn::Compare(folder != nullptr ? folder : "") ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    catch (const std::exception& error)
    {
        std::fprintf(stderr, "%s\n", error.what());
        return EXIT_FAILURE;
    }
}
