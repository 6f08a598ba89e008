// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/tuning/tuning.h"

#include "support/checkpoints.h"
#include "support/progress.h"
#include "support/stopwatch.h"

#include "ns3/wsn-scorer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

Attempt
FitAndScore(const TrainingSet& set, const ModelChoice& model, const Table& test)
{
    const Stopwatch watch;
    try
    {
        Notes ignored;
        Scorer scorer(set.preparation.options.task);
        scorer.Add(test, TimedAnswers(Pipeline::Fit(set, model, ignored), test));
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

/// Those with several classes among their test rows. MCC is undefined in the others.
std::vector<std::size_t>
ScorableFolds(const Holdout& inner, Task asked)
{
    const Task task = TaskToLearn(inner.Data(), asked);
    std::vector<std::size_t> folds;
    for (std::size_t fold = 0; fold < inner.Count(); ++fold)
    {
        inner.Visit(fold, [&](const Table&, const Table& test) {
            if (CategoriesWithRows(LabelsFor(task, LabelsOf(test))).size() > 1)
            {
                folds.push_back(fold);
            }
        });
    }
    if (folds.empty())
    {
        throw Error("cannot tune: each inner fold tests on one class, so none has an MCC. Use data "
                    "in which a run or a node has rows of several classes.");
    }
    return folds;
}

std::string
Pack(const Attempt& attempt)
{
    std::string bytes;
    nlohmann::json::to_cbor({attempt.mcc, attempt.seconds, attempt.failure}, bytes);
    return bytes;
}

Attempt
Unpack(const std::string& bytes)
{
    const nlohmann::json fields = nlohmann::json::from_cbor(bytes);
    return {fields.at(0), fields.at(1), fields.at(2)};
}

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

/// Marks the best, and says which it is. `failure` is one of the candidates', if any failed.
std::string
Choose(const std::string& model, std::vector<Candidate>& candidates, const std::string& failure)
{
    Candidate& best =
        *std::max_element(candidates.begin(), candidates.end(), [](const auto& a, const auto& b) {
            return a.meanMcc < b.meanMcc;
        });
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

Tuner::Tuner(std::vector<ModelChoice> models,
             PipelineOptions pipeline,
             Split split,
             TuningOptions tuning,
             Checkpoints* checkpoints)
    : m_models(std::move(models)),
      m_pipeline(std::move(pipeline)),
      m_split(split),
      m_tuning(std::move(tuning)),
      m_checkpoints(checkpoints)
{
    for (const ModelChoice& model : m_models)
    {
        for (const Params& params : Combinations(GridOf(model, m_tuning)))
        {
            m_candidates.push_back(WithParams(model, params));
        }
    }
}

std::size_t
Tuner::Steps() const
{
    return m_tuning.innerFolds * m_candidates.size();
}

std::vector<std::vector<Candidate>>
Tuner::Search(const Table& training, std::size_t fold, Progress& progress, Notes& notes) const
{
    std::vector<std::vector<Candidate>> searches(m_models.size());
    if (m_candidates.empty())
    {
        return searches;
    }
    const Holdout inner = InnerFolds(training, fold);
    notes.push_back(fmt::format("Tuning holds out {} in {} inner folds of the training rows.",
                                inner.HeldOut(),
                                inner.Count()));
    std::vector<Attempt> means(m_candidates.size());
    const std::vector<std::size_t> scorable = ScorableFolds(inner, m_pipeline.task);
    for (const std::size_t i : scorable)
    {
        auto mean = means.begin();
        for (const Attempt& attempt : Try(inner, {fold, i}, m_candidates, progress))
        {
            mean->mcc += attempt.mcc / scorable.size();
            mean->failure = mean->failure.empty() ? attempt.failure : mean->failure;
            ++mean;
        }
    }

    auto mean = means.begin();
    for (std::size_t i = 0; i < m_models.size(); ++i)
    {
        std::string failure;
        for (Params& params : Combinations(GridOf(m_models[i], m_tuning)))
        {
            const bool works = mean->failure.empty();
            searches[i].push_back(
                {std::move(params), works ? std::optional(mean->mcc) : std::nullopt});
            failure = works ? failure : mean->failure;
            ++mean;
        }
        if (!searches[i].empty())
        {
            notes.push_back(Choose(m_models[i].name, searches[i], failure));
        }
    }
    return searches;
}

TuningCost
Tuner::Estimate(const Holdout& outer) const
{
    std::vector<ModelChoice> samples;
    for (const ModelChoice& model : m_models)
    {
        samples.push_back(WithParams(model, MiddleOf(GridOf(model, m_tuning))));
    }
    double prepareS = 0;
    std::map<std::string, double> fitS;
    TuningCost cost;
    for (std::size_t fold = 0; fold < outer.Count(); ++fold)
    {
        outer.Visit(fold, [&](const Table& training, const Table&) {
            const Holdout inner = InnerFolds(training, fold);
            const std::vector<std::size_t> scorable = ScorableFolds(inner, m_pipeline.task);
            if (fold == 0)
            {
                prepareS = TimePreparation(inner);
                Progress progress("Timing the search", samples.size());
                const std::vector<Attempt> attempts =
                    Try(inner, {0, scorable.front()}, samples, progress);
                for (std::size_t i = 0; i < samples.size(); ++i)
                {
                    fitS[samples[i].name] = attempts[i].seconds;
                }
            }
            for (const std::size_t i : scorable)
            {
                const double before = cost.secondsLeft;
                for (const ModelChoice& candidate : m_candidates)
                {
                    const bool finished = Recall({fold, i}, candidate).has_value();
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

double
Tuner::TimePreparation(const Holdout& inner) const
{
    const Stopwatch watch;
    inner.Visit(0, [&](const Table& training, const Table&) {
        Notes ignored;
        PrepareTraining(training, m_pipeline, ignored);
    });
    return watch.Seconds();
}

Holdout
Tuner::InnerFolds(const Table& training, std::size_t fold) const
{
    try
    {
        // With more folds than runs, MakeFolds would split the runs. Fewer folds do less harm.
        Notes ignored;
        const Folds coarsest = MakeFolds(training, {m_split, 2}, m_pipeline.seed, ignored);
        FoldOptions folds{m_split, std::min(m_tuning.innerFolds, coarsest.groups)};
        while (MakeFolds(training, folds, m_pipeline.seed, ignored).heldOut != coarsest.heldOut)
        {
            --folds.count;
        }
        return {training, folds, m_pipeline, ignored};
    }
    catch (const Error& error)
    {
        throw Error(
            fmt::format("cannot tune in the training rows of fold {}: {}", fold + 1, error.what()),
            error.GetKind());
    }
}

std::string
Tuner::NameOf(Place place, const ModelChoice& model) const
{
    return fmt::format("attempt {}.{}/{}-{}/{}/{}",
                       place.first + 1,
                       place.second + 1,
                       wsn::NameOf(m_pipeline.selection.method),
                       m_pipeline.selection.share,
                       model.name,
                       fmt::join(FormatParams(model.params), ","));
}

std::optional<Attempt>
Tuner::Recall(Place place, const ModelChoice& model) const
{
    const std::optional<std::string> bytes =
        m_checkpoints == nullptr ? std::nullopt : m_checkpoints->Find(NameOf(place, model));
    return bytes ? std::optional(Unpack(*bytes)) : std::nullopt;
}

std::vector<Attempt>
Tuner::Try(const Holdout& inner,
           Place place,
           const std::vector<ModelChoice>& candidates,
           Progress& progress) const
{
    std::vector<Attempt> attempts;
    inner.Visit(place.second, [&](const Table& training, const Table& test) {
        std::optional<TrainingSet> set;
        for (const ModelChoice& candidate : candidates)
        {
            std::optional<Attempt> attempt = Recall(place, candidate);
            if (!attempt)
            {
                if (!set)
                {
                    Notes ignored;
                    set = PrepareTraining(training, m_pipeline, ignored);
                }
                attempt = FitAndScore(*set, candidate, test);
                if (m_checkpoints != nullptr)
                {
                    m_checkpoints->Keep({{NameOf(place, candidate), Pack(*attempt)}});
                }
            }
            attempts.push_back(std::move(*attempt));
            progress.Advance();
        }
    });
    return attempts;
}

} // namespace ns3::wsn
