// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/tuning/tuning.h"

#include "datasets/table/lists.h"
#include "ids/evaluate/evaluation.h"
#include "ids/evaluate/scorer.h"
#include "ids/training-set.h"
#include "support/checkpoints.h"
#include "support/progress.h"
#include "support/stopwatch.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

Attempt
FitAndScore(const TrainingSet& set,
            const Table& training,
            const PipelineOptions& options,
            const ModelChoice& model,
            const Table& test)
{
    const Stopwatch watch;
    try
    {
        Notes ignored;
        Scorer scorer(set.preparation.options.task);
        scorer.Add(test, TimedAnswers(FitOnShared(set, training, options, model, ignored), test));
        return {scorer.Score().value_or(Scores()).mcc.value_or(0), watch.Seconds()};
    }
    catch (const Error& error)
    {
        // Settings that do not work must not end a search of hours; a full disk must.
        if (error.GetKind() != Error::Kind::BadInput)
        {
            throw;
        }
        return {0, watch.Seconds(), error.what()};
    }
}

std::vector<Search>
ListSearches(const EvaluationOptions& options)
{
    return Transformed(options.models,
                       [&](const ModelChoice& model) { return Search(model, options.tuning); });
}

Holdout
MakeInnerFolds(const EvaluationOptions& options, const Table& training, std::size_t outerFold)
{
    try
    {
        // With more folds than runs, MakeFolds would split the runs. Fewer folds do less harm.
        Notes ignored;
        const uint64_t seed = options.pipeline.seed;
        FoldOptions folds{options.folds.split, 2};
        const Folds coarsest = MakeFolds(training, folds, seed, ignored);
        folds.count = std::min(options.tuning.innerFolds, coarsest.groups);
        while (MakeFolds(training, folds, seed, ignored).heldOut != coarsest.heldOut)
        {
            --folds.count;
        }
        return {training, folds, options.pipeline, ignored};
    }
    catch (const Error& error)
    {
        throw Error(fmt::format("cannot tune in the training rows of fold {}: {}",
                                outerFold + 1,
                                error.what()),
                    error.GetKind());
    }
}

/// The inner folds of one outer fold's training rows, and the attempts that are made in them.
class InnerFolds
{
  public:
    InnerFolds(const EvaluationOptions& options, const Table& training, std::size_t outerFold)
        : holdout(MakeInnerFolds(options, training, outerFold)),
          scorable(holdout.FoldsOfSeveralClasses()),
          m_options(options),
          m_outerFold(outerFold)
    {
        if (scorable.empty())
        {
            throw Error("cannot tune: each inner fold tests on one class, so none has an MCC. Use "
                        "data in which a run or a node has rows of several classes.");
        }
        scorable.resize(options.tuning.stepwise ? 1 : scorable.size());
    }

    /// The attempt, if the checkpoints have it.
    std::optional<Attempt> Recall(std::size_t fold, const ModelChoice& model) const
    {
        const std::optional<std::string> bytes =
            m_options.checkpoints == nullptr ? std::nullopt
                                             : m_options.checkpoints->Find(KeyOf(fold, model));
        if (!bytes)
        {
            return std::nullopt;
        }
        const nlohmann::json fields = nlohmann::json::from_cbor(*bytes);
        return Attempt{fields.at(0), fields.at(1), fields.at(2)};
    }

    /// Gives `search` the means to make attempts in that fold. The rows are prepared only if the
    /// checkpoints lack one.
    void Try(std::size_t fold,
             Progress& progress,
             const std::function<void(const Attempter&)>& search) const
    {
        holdout.Visit(fold, [&](const Table& training, const Table& test) {
            std::optional<TrainingSet> set;
            search([&](const ModelChoice& candidate) {
                std::optional<Attempt> attempt = Recall(fold, candidate);
                if (!attempt)
                {
                    if (!set)
                    {
                        Notes ignored;
                        set = PrepareTraining(training, m_options.pipeline, ignored);
                    }
                    attempt = FitAndScore(*set, training, m_options.pipeline, candidate, test);
                    Keep(fold, candidate, *attempt);
                }
                progress.Advance();
                return *attempt;
            });
        });
    }

    double TimePreparation() const
    {
        const Stopwatch watch;
        holdout.Visit(0, [&](const Table& training, const Table&) {
            Notes ignored;
            PrepareTraining(training, m_options.pipeline, ignored);
        });
        return watch.Seconds();
    }

    const Holdout holdout;
    std::vector<std::size_t> scorable; ///< the folds that have an MCC, or the first of them

  private:
    std::string KeyOf(std::size_t fold, const ModelChoice& model) const
    {
        return fmt::format("attempt {}.{}/{}-{}/{}/{}",
                           m_outerFold + 1,
                           fold + 1,
                           NameOf(m_options.pipeline.selection.method),
                           m_options.pipeline.selection.share,
                           model.name,
                           fmt::join(FormatParams(model.params), ","));
    }

    void Keep(std::size_t fold, const ModelChoice& model, const Attempt& attempt) const
    {
        if (m_options.checkpoints != nullptr)
        {
            std::string bytes;
            nlohmann::json::to_cbor({attempt.mcc, attempt.seconds, attempt.failure}, bytes);
            m_options.checkpoints->Keep({{KeyOf(fold, model), bytes}});
        }
    }

    const EvaluationOptions& m_options;
    std::size_t m_outerFold;
};

} // namespace

std::string
TuningCost::Describe() const
{
    double amount = secondsLeft;
    const char* unit = "seconds";
    for (const auto& [size, name] : {std::pair(60, "minutes"), {3600, "hours"}, {86400, "days"}})
    {
        if (secondsLeft >= 2 * size)
        {
            amount = secondsLeft / size;
            unit = name;
        }
    }
    return fmt::format("{} fits, {} of them done; about {:.0f} {} to go",
                       fits,
                       finished,
                       std::max(amount, 2.0),
                       unit);
}

std::size_t
CountSearchSteps(const EvaluationOptions& options)
{
    std::size_t candidates = 0;
    for (const Search& search : ListSearches(options))
    {
        candidates += search.candidates.size();
    }
    return (options.tuning.stepwise ? 1 : options.tuning.innerFolds) * candidates;
}

std::vector<std::vector<Candidate>>
SearchGrids(const EvaluationOptions& options,
            const Table& training,
            std::size_t fold,
            Progress& progress,
            Notes& notes)
{
    if (CountSearchSteps(options) == 0)
    {
        return std::vector<std::vector<Candidate>>(options.models.size());
    }
    const InnerFolds inner(options, training, fold);
    notes.push_back(fmt::format("Tuning holds out {} in {}{} inner folds of the training rows.",
                                inner.holdout.HeldOut(),
                                options.tuning.stepwise ? "one of " : "",
                                inner.holdout.Count()));
    std::vector<Search> searches = ListSearches(options);
    for (const std::size_t i : inner.scorable)
    {
        inner.Try(i, progress, [&](const Attempter& attempt) {
            for (Search& search : searches)
            {
                search.Score(attempt, inner.scorable.size());
            }
        });
    }
    for (Search& search : searches)
    {
        if (!search.candidates.empty())
        {
            notes.push_back(search.Choose());
        }
    }
    return Transformed(searches, &Search::candidates);
}

TuningCost
EstimateTuning(const Holdout& outer, const EvaluationOptions& options)
{
    Notes ignored;
    RequireSearchable(options.models, options.tuning, ignored);
    const std::vector<ModelChoice> samples = Transformed(ListSearches(options), &Search::Typical);
    double prepareS = 0;
    std::map<std::string, double> fitS;
    TuningCost cost;
    for (std::size_t fold = 0; fold < outer.Count(); ++fold)
    {
        outer.Visit(fold, [&](const Table& training, const Table&) {
            const InnerFolds inner(options, training, fold);
            if (fold == 0)
            {
                prepareS = inner.TimePreparation();
                Progress progress("Timing the search", samples.size());
                inner.Try(inner.scorable.front(), progress, [&](const Attempter& attempt) {
                    for (const ModelChoice& sample : samples)
                    {
                        fitS[sample.name] = attempt(sample).seconds;
                    }
                });
            }
            for (const std::size_t i : inner.scorable)
            {
                const double before = cost.secondsLeft;
                const auto count = [&](const ModelChoice& candidate) {
                    const std::optional<Attempt> finished = inner.Recall(i, candidate);
                    ++cost.fits;
                    cost.finished += finished ? 1 : 0;
                    cost.secondsLeft += finished ? 0 : fitS[candidate.name];
                    return finished.value_or(Attempt());
                };
                for (Search& search : ListSearches(options))
                {
                    search.Score(count, 1);
                }
                cost.secondsLeft += cost.secondsLeft > before ? prepareS : 0;
            }
        });
    }

    // Each outer fold then fits every model once.
    cost.secondsLeft += outer.Count() * prepareS;
    for (const auto& model : fitS)
    {
        cost.secondsLeft += outer.Count() * model.second;
    }
    return cost;
}

} // namespace ns3::wsn
