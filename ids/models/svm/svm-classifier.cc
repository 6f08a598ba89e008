// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/built-in.h"
#include "ids/models/classifier-checks.h"
#include "ids/models/svm/svm-model.h"
#include "ids/numeric/random-stream.h"

#include <fmt/format.h>

#include <limits>
#include <numeric>

namespace ns3::wsn
{
namespace
{

// The values of the words "scale" and "all". They lie outside the range of the numbers.
constexpr double SCALED_GAMMA = 0;
constexpr uint32_t ALL_ROWS = std::numeric_limits<uint32_t>::max();

/// A rare class keeps two rows for each of the five folds that calibrate the probabilities.
constexpr std::size_t LEAST_CLASS_ROWS = 10;

/// LIBSVM keeps 16 bytes for each input and each class of a row.
constexpr std::size_t MOST_SVM_VALUES = 250'000'000;

/// About `wanted` rows, in ascending order, among which each class keeps its share of all rows.
std::vector<uint32_t>
StratifiedSample(const Samples& samples, std::size_t wanted, RandomStream& random)
{
    std::vector<uint32_t> sample;
    std::size_t before = 0;
    for (std::vector<uint32_t>& rows : samples.RowsByClass())
    {
        // Rounding the running total keeps the sum of the shares exact.
        const std::size_t after = before + rows.size();
        const std::size_t share =
            after * wanted / samples.x.rows - before * wanted / samples.x.rows;
        before = after;
        for (std::size_t i = 0; i < std::min(rows.size(), std::max(share, LEAST_CLASS_ROWS)); ++i)
        {
            std::swap(rows[i], rows[i + random.Below(rows.size() - i)]);
            sample.push_back(rows[i]);
        }
    }
    std::sort(sample.begin(), sample.end());
    return sample;
}

/// scikit-learn's gamma="scale": 1 / (features * the variance of all values).
double
ScaledGamma(const Matrix& x)
{
    const double mean = std::accumulate(x.values.begin(), x.values.end(), 0.0) / x.values.size();
    double squares = 0;
    for (const float value : x.values)
    {
        squares += (value - mean) * (value - mean);
    }
    return squares > 0 ? x.rows / squares : 1;
}

/**
 * Cross-validation on a handful of rows can fit a curve that falls where it should rise, which
 * would reverse every verdict. Such a pair gets the curve that gives 0.9 to a row on the margin.
 */
void
MendCalibration(SvmModel& model, Notes& notes)
{
    std::size_t mended = 0;
    for (std::size_t pair = 0; pair < model.slopes.size(); ++pair)
    {
        if (model.slopes[pair] >= 0)
        {
            model.slopes[pair] = -std::log(9.0);
            model.intercepts[pair] = 0;
            ++mended;
        }
    }
    if (mended > 0)
    {
        notes.push_back(fmt::format("svm's probabilities are not calibrated for {} of {} pairs of "
                                    "classes, whose rows are too few or too alike.",
                                    mended,
                                    model.slopes.size()));
    }
}

class Svm : public Classifier
{
  public:
    explicit Svm(ParamReader& params)
        : m_cost(params.Read("C", 1.0, 1e-6, 1e6)),
          m_gamma(params.Read("gamma", SCALED_GAMMA, 1e-9, 1e6, {{"scale", SCALED_GAMMA}})),
          m_maxRows(params.Read<uint32_t>("max_rows", 20'000, 100, 1'000'000, {{"all", ALL_ROWS}}))
    {
    }

    void Fit(const Samples& samples, uint64_t seed, Notes& notes) override
    {
        RequireTrainable(samples);
        RandomStream random(seed, RandomStream::Use::Svm, 0);
        const std::vector<uint32_t> rows =
            StratifiedSample(samples, std::min<std::size_t>(m_maxRows, samples.x.rows), random);
        const std::size_t mostRows = MOST_SVM_VALUES / (samples.x.columns + samples.classes);
        if (rows.size() > mostRows)
        {
            throw Error(fmt::format("svm would fit on {} rows, and the limit for {} inputs and {} "
                                    "classes is {}. Lower 'max_rows'.",
                                    rows.size(),
                                    samples.x.columns,
                                    samples.classes,
                                    mostRows));
        }
        if (rows.size() < samples.x.rows)
        {
            notes.push_back(fmt::format("svm is fitted on a stratified sample of {} training rows. "
                                        "Its parameter max_rows sets that number.",
                                        rows.size()));
        }
        const double gamma = m_gamma == SCALED_GAMMA ? ScaledGamma(samples.x) : m_gamma;
        SvmModel model = TrainLibsvm(samples, rows, m_cost, gamma, random.LibrarySeed());
        MendCalibration(model, notes);
        m_model = std::move(model);
    }

    Matrix PredictProbabilities(const Matrix& x) const override
    {
        return Trained(m_model).PredictProbabilities(x);
    }

    void Save(Hdf5Group& group) const override
    {
        Trained(m_model).Save(group);
    }

    void Load(const Hdf5Group& group, std::size_t features, std::size_t classes) override
    {
        m_model = SvmModel::Load(group, features, classes);
    }

  private:
    double m_cost;
    double m_gamma;
    uint32_t m_maxRows;
    std::optional<SvmModel> m_model;
};

} // namespace

std::unique_ptr<Classifier>
CreateSvm(ParamReader& params)
{
    return std::make_unique<Svm>(params);
}

} // namespace ns3::wsn
