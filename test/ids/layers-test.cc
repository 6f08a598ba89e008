// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/cross-entropy.h"
#include "ids/models/neural/layers/basic-layers.h"
#include "ids/models/neural/layers/chain.h"
#include "ids/models/neural/layers/sequence-layers.h"
#include "ids/numeric/float-math.h"
#include "test/harness/harness.h"

#include <cmath>
#include <numeric>
#include <random>

namespace ns3::wsn::test
{
namespace
{

struct LayerCase
{
    Chain layer;
    std::size_t columns; ///< of its input
    std::size_t rowsPerSample{1};
};

/// Every layer has a line here.
std::vector<LayerCase>
LayerCases()
{
    return {
        {Chain().Add<Dense>(3, 2), 3},
        {Chain().Add<Dense>(17, 21), 17},
        {Chain().Add<Relu>(), 7},
        {Chain().Add<Dense>(4, 18).Add<Relu>().Add<Chain>(Chain().Add<Dense>(18, 3)), 4},
        {Chain().Add<Windows>(5, 1, 3), 5},
        {Chain().Add<Windows>(4, 2, 3).Add<Dense>(6, 3), 2, 4},
        {Chain().Add<Windows>(1, 2, 5), 2},
        {Chain().Add<PiecewiseLinear>(3, 2, 4, 1.5F), 3},
        {Chain().Add<PiecewiseLinear>(2, 5, 17, 0.7F), 2},
        {Chain().Add<Dense>(3, 18, 20).Add<MaxPool>(20), 3, 20}, // its gradient is sparse
        {Chain().Add<PositionEmbedding>(4, 5), 5, 4},
        {Chain().Add<MeanPool>(4), 17, 4},
        {Chain().Add<MaxPool>(3), 5, 3},
        {Chain().Add<LayerNorm>(19), 19},
        {Chain().Add<Residual>(Chain().Add<Dense>(3, 3)), 3},
        {Chain().Add<Residual>(Chain().Add<Dense>(3, 2), Chain().Add<Dense>(3, 2)), 3},
        {Chain().Add<Attention>(1, 1, 2), 6},
        {Chain().Add<Attention>(4, 2, 3), 18, 4},
        {Chain().Add<Attention>(17, 1, 2), 6, 17},
        {Chain().Add<Gru>(4, 3), 9, 4},
        {Chain().Add<Gru>(2, 17), 51, 2},
    };
}

/// From -1 to 1.
Matrix
RandomMatrix(std::size_t rows, std::size_t columns, std::mt19937& random)
{
    Matrix matrix(rows, columns);
    for (float& value : matrix.values)
    {
        value = static_cast<float>(random() >> 8) * 0x1p-23F - 1;
    }
    return matrix;
}

/// Compares `gradient` with central differences of `loss`, which reads `values`.
void
ExpectSlopes(std::vector<float>& values,
             const std::vector<float>& gradient,
             const std::function<double()>& loss)
{
    // A longer step would cross the kinks of ReLU, and a shorter one drown in rounding.
    constexpr float STEP = 1e-3F;
    constexpr double MARGIN = 2e-3;
    ASSERT_EQ(gradient.size(), values.size());
    for (std::size_t i = 0; i < values.size(); ++i)
    {
        const float value = values[i];
        values[i] = value + STEP;
        const double above = loss();
        values[i] = value - STEP;
        const double below = loss();
        values[i] = value;
        EXPECT_NEAR(gradient[i], (above - below) / (2 * STEP), MARGIN) << "at " << i;
    }
}

/// Multiplies an m x 5 matrix by a 5 x n one. Bits of `form` transpose a, b and c, and add a bias.
void
ExpectPlainProduct(std::size_t m, std::size_t n, unsigned form)
{
    constexpr std::size_t TERMS = 5;
    std::mt19937 random(form);
    const Matrix left = RandomMatrix(m, TERMS, random);
    const Matrix right = RandomMatrix(TERMS, n, random);
    const Matrix bias = RandomMatrix(1, n, random);
    const auto view = [&](auto* data, std::size_t rows, std::size_t columns, unsigned bit) {
        using Result = View<std::remove_pointer_t<decltype(data)>>;
        return (form & bit) ? Result{data, columns, rows}.Transposed()
                            : Result{data, rows, columns};
    };
    const ConstView a = view(left.Row(0), m, TERMS, 1);
    const ConstView b = view(right.Row(0), TERMS, n, 2);
    const bool biased = (form & 8) != 0;

    std::vector<float> expected(m * n);
    for (std::size_t i = 0; i < expected.size(); ++i)
    {
        float sum = biased ? bias.values[i % n] : 0;
        for (std::size_t k = 0; k < TERMS; ++k)
        {
            sum += a.At(i / n, k) * b.At(k, i % n);
        }
        view(expected.data(), m, n, 4).At(i / n, i % n) = sum;
    }
    std::vector<float> actual(m * n, NAN);
    Multiply(a, b, view(actual.data(), m, n, 4), biased ? bias.Row(0) : nullptr);
    EXPECT_EQ(actual, expected) << m << " x " << n << ", form " << form;
}

} // namespace

TEST(Product, EqualsThePlainLoopsToTheBit)
{
    for (const std::size_t m : {1, 4, 19, 65})
    {
        for (const std::size_t n : {1, 3, 4, 9, 15, 16, 17, 33, 64, 65, 100})
        {
            for (unsigned form = 0; form < 16; ++form)
            {
                ExpectPlainProduct(m, n, form);
            }
        }
    }
}

TEST(Product, TakesOverlappingAndSpacedRows)
{
    const std::vector<float> a{1, 2, 3, 4};
    for (const std::size_t n : {2, 17})
    {
        std::vector<float> b(2 * (n + 1));
        std::iota(b.begin(), b.end(), 0.0F);
        std::vector<float> expected(3 * (n + 2), -1);
        std::vector<float> actual = expected;
        for (std::size_t i = 0; i < 3 * n; ++i)
        {
            expected[i / n * (n + 2) + i % n] =
                a[i / n] * b[i % n] + a[i / n + 1] * b[n + 1 + i % n];
        }
        Multiply({a.data(), 3, 2, 1}, {b.data(), 2, n, n + 1}, {actual.data(), 3, n, n + 2});
        EXPECT_EQ(actual, expected);
    }
}

TEST(Exponential, IsCloseWithinItsBoundsAndConstantBeyond)
{
    for (int step = -4000; step <= 4000; ++step)
    {
        const float x = 0.01F * step;
        float value = x;
        Exponentiate(&value, 1);
        EXPECT_NEAR(value / std::exp(std::clamp<double>(x, -30, 30)), 1, 3e-7) << x;
    }
}

TEST(Dense, ASparseGradientGivesTheBitsOfTheWholeProducts)
{
    std::mt19937 random(4);
    const Matrix parameters = RandomMatrix(22, 19, random);
    const Matrix input = RandomMatrix(48, 21, random);
    Matrix slopes = RandomMatrix(48, 19, random);
    for (std::size_t i = 0; i < slopes.values.size(); ++i)
    {
        slopes.values[i] *= i % 17 == 0 ? 1 : 0;
    }
    const auto backward = [&](std::size_t positions) {
        Tape tape;
        std::vector<float> gradient(parameters.values.size());
        Dense(21, 19, positions)
            .Backward({parameters.Row(0), input, slopes, gradient.data(), true}, tape);
        EXPECT_EQ(tape.parts.empty(), positions == 1) << "only the sparse way has parts";
        return std::pair(gradient, tape.inputGradient.values);
    };
    EXPECT_EQ(backward(24), backward(1));
}

TEST(MaxPool, GivesATiesGradientOnce)
{
    Matrix input(3, 1);
    input.values = {1, 2, 2};
    Matrix slope(1, 1);
    slope.values = {5};
    Tape tape;
    const MaxPool pool(3);
    pool.Forward(nullptr, input, tape);
    pool.Backward({nullptr, input, slope, nullptr, true}, tape);
    EXPECT_THAT(tape.inputGradient.values, testing::ElementsAre(0, 5, 0));
}

TEST(EveryLayer, HasTheGradientsOfFiniteDifferences)
{
    for (const LayerCase& each : LayerCases())
    {
        SCOPED_TRACE(each.layer.Describe());
        std::mt19937 random(1);
        std::vector<float> parameters = RandomMatrix(1, each.layer.ParameterCount(), random).values;
        Matrix input = RandomMatrix(3 * each.rowsPerSample, each.columns, random);
        Tape tape;
        each.layer.Forward(parameters.data(), input, tape);

        // The loss is a weighted sum of the outputs, so the weights are its gradient.
        const Matrix weights = RandomMatrix(tape.output.rows, tape.output.columns, random);
        const auto loss = [&] {
            Tape own;
            each.layer.Forward(parameters.data(), input, own);
            const std::vector<float>& output = own.output.values;
            return std::inner_product(output.begin(), output.end(), weights.values.begin(), 0.0);
        };
        std::vector<float> gradient(parameters.size(), NAN);
        each.layer.Backward({parameters.data(), input, weights, gradient.data(), true}, tape);
        ExpectSlopes(parameters, gradient, loss);
        ExpectSlopes(input.values, tape.inputGradient.values, loss);
    }
}

TEST(EveryLayer, GivesASampleAloneWhatItGivesItInABatch)
{
    constexpr std::size_t SAMPLES = 37;
    for (const LayerCase& each : LayerCases())
    {
        std::mt19937 random(2);
        const Matrix parameters = RandomMatrix(1, each.layer.ParameterCount(), random);
        const Matrix batch = RandomMatrix(SAMPLES * each.rowsPerSample, each.columns, random);
        Tape tape;
        std::vector<float> alone;
        for (std::size_t sample = 0; sample < SAMPLES; ++sample)
        {
            Matrix one(each.rowsPerSample, each.columns);
            std::copy_n(batch.Row(sample * one.rows), one.values.size(), one.Row(0));
            each.layer.Forward(parameters.Row(0), one, tape);
            alone.insert(alone.end(), tape.output.values.begin(), tape.output.values.end());
        }
        each.layer.Forward(parameters.Row(0), batch, tape);
        EXPECT_EQ(tape.output.values, alone) << each.layer.Describe();
    }
}

TEST(CrossEntropy, HasTheGradientsOfFiniteDifferences)
{
    for (const int32_t classes : {2, 5})
    {
        std::mt19937 random(3);
        Matrix logits = RandomMatrix(3, LogitCount(classes), random);
        Matrix labels = OneHot({1, 0, classes - 1}, classes);
        labels.Row(1)[0] = 0.75F; // as under a teacher
        labels.Row(1)[1] = 0.25F;
        Matrix gradient;
        std::vector<float> weights(classes, 1);
        weights[1] = 3;
        CrossEntropy(logits, labels, weights, 0.5F, gradient);
        ExpectSlopes(logits.values, gradient.values, [&] {
            Matrix unused;
            return 0.5 * CrossEntropy(logits, labels, weights, 1, unused);
        });
    }
}

TEST(CrossEntropy, IsExactForLogitsThatWouldOverflow)
{
    Matrix logits(2, 1);
    logits.values = {1000, std::log(3.0F)};
    Matrix gradient;
    EXPECT_NEAR(CrossEntropy(logits, OneHot({0, 1}, 2), {1, 1}, 1, gradient),
                1000 - std::log(0.75),
                1e-6);
    std::vector<float> probabilities(4);
    ToProbabilities(logits, 2, probabilities.data());
    EXPECT_THAT(probabilities, testing::Pointwise(testing::FloatEq(), {0.0F, 1.0F, 0.25F, 0.75F}));
}

} // namespace ns3::wsn::test
