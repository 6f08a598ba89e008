// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/evaluate/subset-scores.h"

#include "datasets/table/lists.h"
#include "ids/evaluate/folds.h"
#include "support/parallel-for.h"
#include "support/scramble.h"

#include "ns3/wsn-records.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace ns3::wsn
{
namespace
{

/// More groups are dealt at random into this many, which are as independent as they were.
constexpr std::size_t MOST_BLOCKS = 200;

/// Less than this is rounding.
constexpr double LEAST_DEVIATION = 1e-12;

constexpr std::array ESTIMATED{"accuracy",
                               "macro_precision",
                               "macro_recall",
                               "macro_f1",
                               "mcc",
                               "false_positive_rate"};

/// All that the estimated scores are made of.
struct Tally
{
    void Count(const Predictions& predictions, std::size_t row, bool isHead, int times)
    {
        const auto isAttack = [&](int32_t code) { return !IsNormal(predictions.classes[code]); };
        const int32_t truth = predictions.truth[row];
        const int32_t verdict = predictions.predicted[row];
        byClass[truth][verdict] += times;
        detection[isAttack(truth) ? 1 : 0][isAttack(verdict) ? 1 : 0] += times;
        honestHeads[isAttack(verdict) ? 1 : 0] += isHead && !isAttack(truth) ? times : 0;
    }

    NamedFigures Figures(const Predictions& predictions, const std::string& positive) const
    {
        Scores scores = ScoreCounts(predictions.classes, predictions.learned, byClass);
        scores.SetPositiveClass(positive);
        const NamedFigures all = scores.Figures();
        NamedFigures figures = Transformed(ESTIMATED, [&](const char* name) {
            return NamedFigures::value_type(name, FindFigure(all, name));
        });
        const auto flagged = [](const auto& counts) {
            const double rows = counts[0] + counts[1];
            return rows > 0 ? std::optional(counts[1] / rows) : std::nullopt;
        };
        if (HasNormal(predictions.classes))
        {
            figures.insert(
                figures.end(),
                {{"detection_mcc",
                  ScoreCounts({NORMAL_LABEL, ATTACK_LABEL}, {true, true}, detection).mcc},
                 {"detection_rate", flagged(detection[1])},
                 {"honest_head_false_alarm_rate", flagged(honestHeads)}});
        }
        return figures;
    }

    Confusion byClass;
    Confusion detection{{0, 0}, {0, 0}};      ///< normal against any attack
    std::array<std::size_t, 2> honestHeads{}; ///< passed, and accused
};

/// Rows that depend on each other.
struct Dependence
{
    std::string groupedBy;
    Groups groups;
};

/// As for folds: the named groups, else runs, else nodes, else single rows.
Dependence
ChooseGroups(const Table& test)
{
    if (const Column* named = GroupColumnOf(test))
    {
        return {"values of " + named->name, GroupByUser(test, *named)};
    }
    const Column* run = test.Find(RUN_COLUMN);
    Groups runs = run ? JoinNearRepeats(test, JoinRepeats(test, GroupBy(*run))) : Groups();
    if (runs.count > 1)
    {
        return {"runs", std::move(runs)};
    }
    const Column* node = test.Find("node");
    Groups nodes = node ? GroupBy(*node) : Groups();
    return nodes.count > 1 ? Dependence{"nodes", std::move(nodes)}
                           : Dependence{"rows", SingleRows(test)};
}

void
AddIntervals(const Table& test,
             const Groups& groups,
             const Predictions& predictions,
             SubsetResult& subset)
{
    const Column* heads = test.Find("is_head");
    const auto isHead = [&](std::size_t row) {
        return heads != nullptr && !heads->IsCategory() && heads->values[row] == 1;
    };
    const std::size_t classes = predictions.classes.size();
    Tally whole{Confusion(classes, std::vector<std::size_t>(classes))};
    std::vector<std::vector<std::size_t>> blocks(std::min(groups.count, MOST_BLOCKS));
    for (std::size_t row = 0; row < test.Rows(); ++row)
    {
        const uint32_t group = groups.ofRow[row];
        blocks[groups.count > MOST_BLOCKS ? ScrambleBelow(group, MOST_BLOCKS) : group].push_back(
            row);
        whole.Count(predictions, row, isHead(row), 1);
    }
    std::vector<NamedFigures> without(blocks.size() > 1 ? blocks.size() : 0);
    ParallelFor(without.size(), [&](std::size_t block) {
        Tally rest = whole;
        for (const std::size_t row : blocks[block])
        {
            rest.Count(predictions, row, isHead(row), -1);
        }
        without[block] = rest.Figures(predictions, subset.scores.positiveClass);
    });

    for (const auto& figure : whole.Figures(predictions, subset.scores.positiveClass))
    {
        if (!figure.second)
        {
            continue;
        }
        std::vector<double> values = Transformed(without, [&](const NamedFigures& figures) {
            return FindFigure(figures, figure.first).value_or(NAN);
        });
        // Their mean is then the score, and its standard error the jackknife's. A score that rests
        // on one group alone has a NaN among them, and so gets no interval.
        const double count = values.size();
        const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
        for (double& value : values)
        {
            value = *figure.second + (count - 1) * (mean - value);
        }
        const MeanEstimate estimate = EstimateMean(values, RangeOf(figure.first));
        // Groups that all agree, as at a score of 0 or 1, do not show how much others might not.
        const bool varies = estimate.deviation > LEAST_DEVIATION;
        subset.intervals.push_back({figure.first,
                                    *figure.second,
                                    varies ? estimate.low : std::nullopt,
                                    varies ? estimate.high : std::nullopt});
    }
}

SubsetResult
ScoreSubset(const std::string& track,
            const Table& test,
            const Dependence& dependence,
            const Answers& answers,
            Scorer scorer)
{
    scorer.Add(test, answers);
    SubsetResult subset{track,
                        scorer.Score().value_or(Scores()),
                        dependence.groups.count,
                        dependence.groupedBy};
    AddIntervals(test, dependence.groups, scorer.GetPredictions(), subset);
    return subset;
}

Answers
SelectAnswers(const Answers& answers, const std::vector<std::size_t>& rows)
{
    const Matrix& all = answers.probabilities;
    Answers some{answers.classes, Matrix(all.rows > 0 ? rows.size() : 0, all.columns)};
    for (std::size_t i = 0; i < some.probabilities.rows; ++i)
    {
        std::copy_n(all.Row(rows[i]), all.columns, some.probabilities.Row(i));
    }
    some.verdicts = Transformed(rows, [&](std::size_t row) { return answers.VerdictOn(row); });
    return some;
}

} // namespace

const Column*
TrackColumnOf(const Table& table)
{
    const Column* tracks = table.Find(TRACK_COLUMN);
    const auto isMissing = [](double code) { return std::isnan(code); };
    return tracks != nullptr && tracks->role == Role::Key && tracks->IsCategory() &&
                   std::none_of(tracks->values.begin(), tracks->values.end(), isMissing)
               ? tracks
               : nullptr;
}

std::vector<SubsetResult>
ScoreSubsets(const Table& test, const Answers& answers, const Scorer& blank)
{
    const Dependence all = ChooseGroups(test);
    std::vector<SubsetResult> subsets{ScoreSubset("", test, all, answers, blank)};
    const Column* tracks = TrackColumnOf(test);
    if (tracks == nullptr || CategoriesWithRows(*tracks).size() < 2)
    {
        return subsets;
    }
    Table scored;
    std::copy_if(
        test.columns.begin(),
        test.columns.end(),
        std::back_inserter(scored.columns),
        [](const Column& one) { return one.name == LABEL_COLUMN || one.name == "is_head"; });
    for (std::size_t code = 0; code < tracks->categories.size(); ++code)
    {
        const std::vector<std::size_t> rows =
            RowsWhere(test.Rows(), [&](std::size_t row) { return tracks->values[row] == code; });
        if (!rows.empty())
        {
            Column groups;
            groups.values =
                Transformed(rows, [&](std::size_t row) -> double { return all.groups.ofRow[row]; });
            subsets.push_back(ScoreSubset(tracks->categories[code],
                                          scored.Select(rows),
                                          {all.groupedBy, GroupBy(groups)},
                                          SelectAnswers(answers, rows),
                                          blank));
        }
    }
    return subsets;
}

} // namespace ns3::wsn
