// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-outlier-detector.h"

#include "ids/models/classifier-checks.h"

#include "ns3/wsn-statistics.h"

#include <limits>

namespace ns3::wsn
{

void
OutlierDetector::Fit(const Samples& samples, uint64_t seed, Notes& notes)
{
    RequireTrainable(samples);
    if (samples.classes != 2 || std::count(samples.y.begin(), samples.y.end(), 1) > 0)
    {
        throw Error("an outlier detector must be given the normal rows alone, as class 0 of 2.",
                    Error::Kind::Failure);
    }
    Survey(samples);
    const std::optional<double> own = Learn(samples.x, seed, notes);

    std::vector<double> scores = CheckedScores(samples.x);
    m_threshold = own ? *own : ValueAtShare(scores, FALSE_ALARM_RATE);
    for (double& score : scores)
    {
        score = std::abs(score - m_threshold);
    }
    m_scale = ValueAtShare(std::move(scores), 0.5);
    m_scale = m_scale > 0 ? m_scale : 1;
}

Matrix
OutlierDetector::PredictProbabilities(const Matrix& x) const
{
    Matrix probabilities(x.rows, 2);
    const std::vector<double> scores = CheckedScores(x);
    for (std::size_t row = 0; row < x.rows; ++row)
    {
        // It nears 0 and 1 more slowly than a logistic curve, so single precision keeps the order.
        const double margin = scores[row] - m_threshold;
        const double lean = margin / (std::abs(margin) + m_scale);
        probabilities.Row(row)[0] = static_cast<float>((1 + lean) / 2);
        probabilities.Row(row)[1] = static_cast<float>((1 - lean) / 2);
    }
    return probabilities;
}

std::vector<double>
OutlierDetector::CheckedScores(const Matrix& x) const
{
    std::vector<double> scores = Score(x);
    const auto isMissing = [](double score) { return std::isnan(score); };
    if (scores.size() != x.rows || std::any_of(scores.begin(), scores.end(), isMissing))
    {
        throw Error("an outlier detector must give one number for each row, and no NaN.");
    }
    constexpr double FAR = std::numeric_limits<double>::max() / 4;
    for (double& score : scores)
    {
        score = std::clamp(score, -FAR, FAR);
    }
    return scores;
}

void
OutlierDetector::Save(Hdf5Group& group) const
{
    group.SetAttribute("outlier_threshold", m_threshold);
    group.SetAttribute("outlier_scale", m_scale);
}

void
OutlierDetector::Load(const Hdf5Group& group, std::size_t /*features*/, std::size_t /*classes*/)
{
    m_threshold = group.GetAttribute<double>("outlier_threshold");
    m_scale = group.GetAttribute<double>("outlier_scale");
    if (!std::isfinite(m_threshold) || !(m_scale > 0))
    {
        RefuseDamagedModel(group, "its threshold is no number");
    }
}

bool
IsOutlierDetector(const std::string& name)
{
    return dynamic_cast<OutlierDetector*>(CreateClassifier(name, {}).get()) != nullptr;
}

} // namespace ns3::wsn
