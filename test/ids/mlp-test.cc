// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/layers/basic-layers.h"
#include "ids/models/neural/trainer.h"
#include "ids/numeric/rows.h"
#include "test/harness/harness.h"
#include "test/ids/kernel-fixtures.h"

#include "ns3/wsn-classifier.h"
#include "ns3/wsn-pipeline.h"

#include <cfenv>
#include <cmath>

namespace ns3::wsn::test
{
namespace
{

using testing::Contains;
using testing::FloatNear;
using testing::HasSubstr;
using testing::Pointwise;

struct Fitted
{
    Fitted(const Samples& samples, const Params& params, uint64_t seed = 1)
        : mlp(CreateClassifier("mlp", params))
    {
        mlp->Fit(samples, seed, notes);
        probabilities = mlp->PredictProbabilities(samples.x);
        for (std::size_t row = 0; row < samples.x.rows; ++row)
        {
            verdicts.push_back(static_cast<int32_t>(BestClass(probabilities, row)));
        }
    }

    std::unique_ptr<Classifier> mlp;
    Notes notes;
    Matrix probabilities;
    std::vector<int32_t> verdicts;
};

Samples
ExclusiveOr()
{
    return {MatrixOf(2, {-1, -1, -1, 1, 1, -1, 1, 1}), {0, 1, 1, 0}, 2};
}

} // namespace

TEST(Mlp, LearnsWhatNoLineSeparates)
{
    EXPECT_EQ(Fitted(ExclusiveOr(), {}).verdicts, ExclusiveOr().y);
}

TEST(Mlp, LearnsSeveralClassesOfWhichOneHasNoRows)
{
    const Samples samples = DiscreteSamples({150, 0, 150, 150}, 3, 4, 8);
    const Fitted fitted(samples, {{"layers", "2"}, {"units", "20"}, {"learning_rate", "0.01"}});
    EXPECT_EQ(fitted.verdicts, samples.y);
    EXPECT_THAT(fitted.notes, testing::IsEmpty());
}

TEST(Mlp, TakesOneRowButNotNone)
{
    for (const int32_t classes : {1, 2, 3})
    {
        const Samples one{MatrixOf(1, {0.5F}), {classes - 1}, static_cast<std::size_t>(classes)};
        EXPECT_EQ(Fitted(one, {}).verdicts, one.y);
    }
    EXPECT_THAT(BadInputMessage([] { Fitted({Matrix(0, 1), {}, 2}, {}); }), HasSubstr("no rows"));
}

TEST(Mlp, DependsOnTheSeedAndNotOnTheThreads)
{
    // Wide enough for four shards, with a last batch of fewer rows than that.
    const Params params{{"layers", "2"}, {"units", "500"}, {"epochs", "2"}};
    const Samples samples = DiscreteSamples({101, 101}, 3, 6, 1);
    const auto fit = [&](int threads, uint64_t seed) {
        return WithThreads(threads,
                           [&] { return Fitted(samples, params, seed).probabilities.values; });
    };
    const std::vector<float> expected = fit(1, 1);
    EXPECT_EQ(fit(3, 1), expected);
    EXPECT_NE(fit(1, 2), expected);
}

TEST(Mlp, GivesARowAloneWhatItGivesItInAFile)
{
    const Samples samples = DiscreteSamples({100, 100, 99}, 15, 50, 1);
    const Fitted fitted(samples, {{"epochs", "3"}});
    std::vector<float> alone;
    for (std::size_t row = 0; row < samples.x.rows; ++row)
    {
        const Matrix one = MatrixOf(15, {samples.x.Row(row), samples.x.Row(row + 1)});
        const std::vector<float> own = fitted.mlp->PredictProbabilities(one).values;
        alone.insert(alone.end(), own.begin(), own.end());
    }
    EXPECT_EQ(alone, fitted.probabilities.values);
    EXPECT_EQ(fitted.mlp->PredictProbabilities(Matrix(0, 15)).rows, 0U);
}

TEST(Mlp, StopsOnceItHasStalledForLongerThanItsPatience)
{
    // No epoch after the first gains a whole 1, so the fifth is the fourth that stalls.
    const Fitted stalled(ExclusiveOr(), {{"tolerance", "1"}, {"patience", "3"}});
    const Fitted limited(ExclusiveOr(), {{"epochs", "5"}});
    EXPECT_EQ(stalled.probabilities.values, limited.probabilities.values);
    EXPECT_THAT(stalled.notes, testing::Not(Contains(HasSubstr("limit of epochs"))));
    EXPECT_THAT(limited.notes, Contains(HasSubstr("limit of epochs, 5,")));
}

TEST(Mlp, ReportsDivergenceAndCollapse)
{
    const Samples noise = DiscreteSamples({100, 100}, 3, 6);
    EXPECT_THAT(BadInputMessage([&] {
                    Fitted(noise, {{"learning_rate", "10"}, {"epochs", "2"}});
                }),
                HasSubstr("diverged: its loss rose"));

    Samples huge = ExclusiveOr();
    huge.x.values[0] = huge.x.values[3] = 3e38F;
    EXPECT_THAT(BadInputMessage([&] {
                    Fitted(huge, {{"learning_rate", "10"}});
                }),
                HasSubstr("diverged: its loss overflowed"));

    EXPECT_THAT(Fitted(DiscreteSamples({30, 10}, 2, 1), {}).notes,
                Contains(HasSubstr("collapsed")));
}

TEST(Mlp, RefusesARowThatOverflows)
{
    const Fitted fitted(ExclusiveOr(), {{"learning_rate", "0.1"}});
    EXPECT_THAT(BadInputMessage([&] {
                    fitted.mlp->PredictProbabilities(MatrixOf(2, {1, 1, 3e38F, -3e38F}));
                }),
                HasSubstr("row 2 "));
}

TEST(Mlp, RefusesADamagedModel)
{
    const Scratch scratch;
    Hdf5Group file = Hdf5Group::CreateFile(scratch / "model.h5");
    Fitted(ExclusiveOr(), {}).mlp->Save(file);
    const auto refusal = [&](std::size_t features, std::size_t classes, const Params& params) {
        return BadInputMessage(
            [&] { CreateClassifier("mlp", params)->Load(file, features, classes); });
    };
    EXPECT_THAT(refusal(3, 2, {}), HasSubstr("not 'dense(3, 100), relu, dense(100, 1)' for 2"));
    EXPECT_THAT(refusal(2, 1, {}), HasSubstr("for 2 classes"));
    EXPECT_THAT(refusal(2, 2, {{"units", "99"}}), HasSubstr("damaged"));

    std::vector<float> parameters = file.Read<float>("parameters");
    parameters.back() = NAN;
    file.Remove("parameters");
    file.Write("parameters", parameters);
    EXPECT_THAT(refusal(2, 2, {}), HasSubstr("not a finite number"));
    file.Append<float>("parameters", {0});
    EXPECT_THAT(refusal(2, 2, {}), HasSubstr("wrong length"));
}

TEST(Adam, FollowsTheFormulaOfItsPaper)
{
    Adam adam(2);
    std::vector<float> parameters{1, 1};
    const auto step = [&](const std::vector<float>& gradient) {
        adam.NextStep(0.1);
        adam.Update(gradient.data(), parameters.data(), 0, 2);
    };
    step({2, 0});
    EXPECT_THAT(parameters, Pointwise(FloatNear(1e-6F), {0.9F, 1.0F}));
    step({-1, 0});
    const double mean = (0.9 * 0.1 * 2 - 0.1) / (1 - 0.9 * 0.9);
    const double meanSquare = (0.999 * 0.001 * 4 + 0.001) / (1 - 0.999 * 0.999);
    EXPECT_NEAR(parameters[0], 0.9 - 0.1 * mean / std::sqrt(meanSquare), 1e-6);
}

TEST(Trainer, PenalisesWeightsAndNotBiases)
{
    // The one feature is zero, so only the penalty moves the weight, and only the labels the bias.
    const Samples samples{Matrix(4, 1), {0, 1, 1, 1}, 2};
    Network network{Chain().Add<Dense>(1, 1), 1, 2, {3, 0}};
    Trainer trainer(network, samples, AllRows(samples), {"m", 4, 2}, 1);
    EXPECT_NEAR(trainer.RunEpoch(0), std::log(2) + 2.0 / 2 * 3 * 3 / 4, 1e-6);
    for (int epoch = 0; epoch < 500; ++epoch)
    {
        trainer.RunEpoch(0.05);
    }
    EXPECT_THAT(network.parameters, Pointwise(FloatNear(1e-3F), {0.0F, std::log(3.0F)}));
}

TEST(Trainer, ShardsAddUpToTheWholeBatch)
{
    struct Costly : Dense
    {
        Costly(std::size_t inputs, std::size_t outputs)
            : Dense(inputs, outputs)
        {
            m_multiplications = 1'000'000'000;
        }
    };

    const Samples samples = DiscreteSamples({50, 40, 41}, 3, 6, 1);
    const auto train = [&](const Chain& layers) {
        Network network{layers, 3, 3};
        network.Initialise(1);
        Trainer trainer(network, samples, AllRows(samples), {"m", 70, 1e-4}, 1);
        trainer.RunEpoch(0.1);
        const double loss = trainer.RunEpoch(0.1);
        network.parameters.push_back(static_cast<float>(loss));
        return network.parameters;
    };
    EXPECT_THAT(train(Chain().Add<Costly>(3, 3)),
                Pointwise(FloatNear(1e-5F), train(Chain().Add<Dense>(3, 3))));
}

TEST(Trainer, NeverUnderflowsThoughUnitsDie)
{
    const Samples samples = ExclusiveOr();
    Network network{Chain().Add<Dense>(2, 30).Add<Relu>().Add<Dense>(30, 1), 2, 2};
    network.Initialise(1);
    Trainer trainer(network, samples, AllRows(samples), {"m", 4, 1e-4}, 1);
    std::feclearexcept(FE_UNDERFLOW);
    for (int epoch = 0; epoch < 3000; ++epoch)
    {
        trainer.RunEpoch(0.1);
    }
    EXPECT_FALSE(std::fetestexcept(FE_UNDERFLOW));
    EXPECT_THAT(network.parameters, Contains(FloatNear(0, 1e-8F)));
}

} // namespace ns3::wsn::test
