// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/cross-entropy.h"

#include "ids/models/neural/layers/layer.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace ns3::wsn
{
namespace
{

/// In training, no class falls further than this below the likeliest. Odds of e^-30 move no
/// weight, and far smaller ones would fill the backward pass with denormal numbers, which are slow.
constexpr float LOWEST_TRAINING_LOGIT = -30;

/// One row's softmax, before the division by `total`. From `logits` [classes], it writes in `odds`
/// [classes] the odds of each class against the likeliest, which are at least e^`lowest`.
struct Softmax
{
    Softmax(const float* logits, std::size_t classes, float lowest, float* odds)
    {
        largest = logits[0];
        for (std::size_t i = 1; i < classes; ++i)
        {
            largest = std::max(largest, logits[i]);
        }
        for (std::size_t i = 0; i < classes; ++i)
        {
            odds[i] = std::exp(std::max(logits[i] - largest, lowest));
            total += odds[i];
        }
    }

    float largest;
    float total{0};
};

/// One logit for each class. A sigmoid is the softmax of zero and its logit, which `pair` holds.
const float*
ClassLogits(const Matrix& logits, std::size_t row, std::size_t classes, std::array<float, 2>& pair)
{
    pair = {0, *logits.Row(row)};
    return logits.columns == classes ? logits.Row(row) : pair.data();
}

} // namespace

std::size_t
LogitCount(std::size_t classes)
{
    return classes == 2 ? 1 : classes;
}

void
ToProbabilities(const Matrix& logits, std::size_t classes, float* probabilities)
{
    std::array<float, 2> pair{};
    for (std::size_t row = 0; row < logits.rows; ++row)
    {
        float* odds = probabilities + row * classes;
        const Softmax softmax(ClassLogits(logits, row, classes, pair), classes, -INFINITY, odds);
        for (std::size_t i = 0; i < classes; ++i)
        {
            odds[i] /= softmax.total;
        }
    }
}

Matrix
OneHot(const std::vector<int32_t>& labels, std::size_t classes)
{
    Matrix targets(labels.size(), classes);
    for (std::size_t row = 0; row < labels.size(); ++row)
    {
        targets.Row(row)[labels[row]] = 1;
    }
    return targets;
}

double
CrossEntropy(const Matrix& logits,
             const Matrix& targets,
             const std::vector<float>& classWeights,
             float scale,
             Matrix& gradient)
{
    const std::size_t classes = classWeights.size();
    Resize(gradient, logits.rows, logits.columns);
    const std::size_t firstWithLogit = classes - logits.columns;
    std::array<float, 2> pair{};
    std::vector<float> odds(classes);
    double loss = 0;
    for (std::size_t row = 0; row < logits.rows; ++row)
    {
        const float* own = ClassLogits(logits, row, classes, pair);
        const Softmax softmax(own, classes, LOWEST_TRAINING_LOGIT, odds.data());
        const float* target = targets.Row(row);
        const float weight =
            std::inner_product(target, target + classes, classWeights.begin(), 0.0F);
        const float logTotal = std::log(softmax.total);
        for (std::size_t i = 0; i < classes; ++i)
        {
            const float share = target[i] * classWeights[i];
            loss += share * (logTotal + (softmax.largest - own[i]));
            odds[i] -= softmax.total * (share / weight);
        }
        const float factor = scale * weight / softmax.total;
        for (std::size_t i = 0; i < logits.columns; ++i)
        {
            gradient.Row(row)[i] = factor * odds[firstWithLogit + i];
        }
    }
    return loss;
}

} // namespace ns3::wsn
