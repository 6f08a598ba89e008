// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/cross-entropy.h"
#include "ids/models/neural/validated-training.h"
#include "ids/numeric/float-math.h"

#include "ns3/wsn-metrics.h"

#include <algorithm>
#include <numeric>

namespace ns3::wsn
{
namespace
{

/// Shifts from -6 to 6 are tried, which for two classes are thresholds from 0.0025 to 0.9975.
constexpr float STEP = 0.25F;
constexpr int STEPS = 24;
/// A shift is judged together with this many on either side, since a lone peak is luck.
constexpr int NEIGHBOURING_SHIFTS = 2;
/// A class with fewer rows says too little about where its boundary should lie.
constexpr std::size_t LEAST_ROWS_TO_SHIFT = 10;

/// MCC, and with more than two classes macro-F1 as well. Macro-F1 alone would give up many rows of
/// the commonest class, as false alarms, for a small gain in the rare ones.
double
ScoreShifted(const Matrix& logits, const std::vector<float>& shifts, const Samples& validation)
{
    const std::size_t classes = validation.classes;
    Matrix probabilities(logits.rows, classes);
    ToProbabilities(Shifted(logits, shifts), classes, probabilities.Row(0));

    Predictions predictions{std::vector<std::string>(classes),
                            std::vector<bool>(classes, true),
                            validation.y,
                            {},
                            {}};
    for (std::size_t row = 0; row < logits.rows; ++row)
    {
        predictions.predicted.push_back(static_cast<int32_t>(BestClass(probabilities, row)));
    }
    const Scores scores = Score(predictions);
    const double headline = scores.Headline().value.value_or(0);
    return classes == 2 ? headline : headline + scores.mcc.value_or(0);
}

/// The best shift of one logit, while the others keep theirs. Of equals, the smallest.
float
BestShift(const Matrix& logits,
          std::vector<float> shifts,
          std::size_t logit,
          const Samples& validation)
{
    const float start = shifts[logit];
    std::vector<double> scores;
    for (int step = -STEPS - NEIGHBOURING_SHIFTS; step <= STEPS + NEIGHBOURING_SHIFTS; ++step)
    {
        shifts[logit] = start + STEP * step;
        scores.push_back(ScoreShifted(logits, shifts, validation));
    }
    const auto merit = [&](int step) {
        const auto first = scores.begin() + (step + STEPS);
        return std::pair(std::accumulate(first, first + (2 * NEIGHBOURING_SHIFTS + 1), 0.0),
                         -std::abs(step));
    };
    int best = 0;
    for (int step = -STEPS; step <= STEPS; ++step)
    {
        best = merit(step) > merit(best) ? step : best;
    }
    return start + STEP * best;
}

struct Choice
{
    std::vector<float> shifts;
    double score;
};

/// Moves one class's shift after another, wherever that raises the score.
Choice
Improve(const Matrix& logits, const std::vector<float>& start, const Samples& validation)
{
    const auto byClass = validation.RowsByClass();
    const auto commonest =
        std::max_element(byClass.begin(), byClass.end(), [](const auto& a, const auto& b) {
            return a.size() < b.size();
        });

    // Only the differences between logits matter, so the commonest class is not shifted. Two
    // classes share one logit.
    Choice best{start, ScoreShifted(logits, start, validation)};
    for (std::size_t label = 0; label < byClass.size(); ++label)
    {
        if (&byClass[label] == &*commonest || byClass[label].size() < LEAST_ROWS_TO_SHIFT)
        {
            continue;
        }
        const std::size_t logit = std::min(label, logits.columns - 1);
        std::vector<float> tried = best.shifts;
        tried[logit] = BestShift(logits, best.shifts, logit, validation);
        if (const double score = ScoreShifted(logits, tried, validation); score > best.score)
        {
            best = {tried, score};
        }
    }
    return best;
}

} // namespace

Matrix
Shifted(Matrix logits, const std::vector<float>& shifts)
{
    for (std::size_t row = 0; row < logits.rows; ++row)
    {
        AddTo(logits.Row(row), shifts.data(), shifts.size());
    }
    return logits;
}

std::vector<float>
ChooseLogitShifts(const Matrix& logits,
                  const Samples& validation,
                  const std::vector<float>& toRealShares)
{
    const Choice plain = Improve(logits, std::vector<float>(logits.columns), validation);
    if (toRealShares.size() <= 1)
    {
        return plain.shifts;
    }
    // Where several rare classes outbid the commonest, shifting one only hands its rows to another.
    const Choice real = Improve(logits, toRealShares, validation);
    return (real.score > plain.score ? real : plain).shifts;
}

} // namespace ns3::wsn
