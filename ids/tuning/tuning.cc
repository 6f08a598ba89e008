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

/// One combination of settings, fitted and scored in one inner fold.
struct Attempt
{
    double mcc{0};
    double seconds{0};
    std::string failure{}; ///< if not empty, why there is no score; a training may diverge
};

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

std::vector<Params>
SettingsToTry(const ModelChoice& model, const TuningOptions& tuning)
{
    const Grid grid = GridOf(model, tuning);
    return tuning.stepwise ? Steps(model.name, grid) : Combinations(grid);
}

/// Each model with each of its settings to try, one model after another.
std::vector<ModelChoice>
ListCandidates(const EvaluationOptions& options)
{
    std::vector<ModelChoice> candidates;
    for (const ModelChoice& model : options.models)
    {
        for (const Params& params : SettingsToTry(model, options.tuning))
        {
            candidates.push_back(WithParams(model, params));
        }
    }
    return candidates;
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

    /// Calls `search(attempt)`, where `attempt(model)` gives the Attempt of a candidate. The rows
    /// are prepared only if the checkpoints lack one.
    template <typename Search>
    void Try(std::size_t fold, Progress& progress, const Search& search) const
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

Params
MiddleOf(const Grid& grid)
{
    Params middle;
    for (const auto& [key, values] : grid)
    {
        middle[key] = values[values.size() / 2];
    }
    return middle;
}

template <typename Iterator>
Iterator
BestOf(Iterator first, Iterator last)
{
    return std::max_element(first, last, [](const auto& a, const auto& b) {
        return a.meanMcc < b.meanMcc;
    });
}

/// Marks the best, and says which it is. `failure` is one of the candidates', if any failed.
std::string
Choose(const std::string& model, std::vector<Candidate>& candidates, const std::string& failure)
{
    Candidate& best = *BestOf(candidates.begin(), candidates.end());
    if (!best.meanMcc)
    {
        throw Error(fmt::format("no combination in the grid of {} works: {}", model, failure));
    }
    best.chosen = true;
    const auto failed = std::count_if(candidates.begin(), candidates.end(), [](const auto& one) {
        return !one.meanMcc;
    });
    return fmt::format("Of {} combinations, {} does best with {}: a mean MCC of {:.4f}.{}",
                       candidates.size(),
                       model,
                       fmt::join(FormatParams(best.params), ", "),
                       *best.meanMcc,
                       failed == 0 ? "" : fmt::format(" {} failed, as in: {}", failed, failure));
}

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
    return (options.tuning.stepwise ? 1 : options.tuning.innerFolds) *
           ListCandidates(options).size();
}

std::vector<std::vector<Candidate>>
SearchGrids(const EvaluationOptions& options,
            const Table& training,
            std::size_t fold,
            Progress& progress,
            Notes& notes)
{
    const std::vector<ModelChoice>& models = options.models;
    auto searches = Transformed(models, [&](const ModelChoice& model) {
        return Transformed(SettingsToTry(model, options.tuning), [](const Params& params) {
            return Candidate{params, 0};
        });
    });
    if (CountSearchSteps(options) == 0)
    {
        return searches;
    }
    const InnerFolds inner(options, training, fold);
    notes.push_back(fmt::format("Tuning holds out {} in {}{} inner folds of the training rows.",
                                inner.holdout.HeldOut(),
                                options.tuning.stepwise ? "one of " : "",
                                inner.holdout.Count()));
    std::vector<std::string> failures(models.size());
    const auto search = [&](const auto& attempt) {
        for (std::size_t i = 0; i < models.size(); ++i)
        {
            for (auto next = searches[i].begin(); next != searches[i].end(); ++next)
            {
                if (options.tuning.stepwise)
                {
                    // A step takes its other keys from the best so far.
                    next->params.merge(Params(BestOf(searches[i].begin(), next)->params));
                }
                const Attempt made = attempt(WithParams(models[i], next->params));
                failures[i] = made.failure.empty() ? failures[i] : made.failure;
                next->meanMcc =
                    made.failure.empty() && next->meanMcc
                        ? std::optional(*next->meanMcc + made.mcc / inner.scorable.size())
                        : std::nullopt;
            }
        }
    };
    for (const std::size_t i : inner.scorable)
    {
        inner.Try(i, progress, search);
    }
    for (std::size_t i = 0; i < models.size(); ++i)
    {
        if (!searches[i].empty())
        {
            notes.push_back(Choose(models[i].name, searches[i], failures[i]));
        }
    }
    return searches;
}

TuningCost
EstimateTuning(const Holdout& outer, const EvaluationOptions& options)
{
    Notes ignored;
    RequireSearchable(options.models, options.tuning, ignored);
    const std::vector<ModelChoice> candidates = ListCandidates(options);
    const auto samples = Transformed(options.models, [&](const ModelChoice& model) {
        return WithParams(model, MiddleOf(GridOf(model, options.tuning)));
    });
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
                inner.Try(inner.scorable.front(), progress, [&](const auto& attempt) {
                    for (const ModelChoice& sample : samples)
                    {
                        fitS[sample.name] = attempt(sample).seconds;
                    }
                });
            }
            for (const std::size_t i : inner.scorable)
            {
                const double before = cost.secondsLeft;
                for (const ModelChoice& candidate : candidates)
                {
                    const bool finished = inner.Recall(i, candidate).has_value();
                    ++cost.fits;
                    cost.finished += finished ? 1 : 0;
                    cost.secondsLeft += finished ? 0 : fitS[candidate.name];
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
