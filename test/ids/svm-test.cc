// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/svm/svm-model.h"
#include "ids/numeric/rows.h"
#include "test/ids/classifier-fixtures.h"

#include <libsvm/svm.h>

#include <cmath>
#include <future>
#include <numeric>

namespace ns3::wsn::test
{
namespace
{

using testing::ElementsAre;
using testing::HasSubstr;

/// LIBSVM alone, from training to the probabilities of the training rows.
std::vector<float>
LibsvmProbabilities(const Samples& samples, double cost, double gamma, uint32_t seed)
{
    std::vector<std::vector<svm_node>> rows(samples.x.rows);
    std::vector<svm_node*> x;
    for (std::size_t row = 0; row < rows.size(); ++row)
    {
        for (std::size_t column = 0; column < samples.x.columns; ++column)
        {
            rows[row].push_back({static_cast<int>(column), samples.x.Row(row)[column]});
        }
        rows[row].push_back({-1, 0});
        x.push_back(rows[row].data());
    }
    std::vector<double> y(samples.y.begin(), samples.y.end());
    const svm_problem problem{static_cast<int>(y.size()), y.data(), x.data()};
    const svm_parameter
        settings{C_SVC, RBF, 0, gamma, 0, 200, 1e-3, cost, 0, nullptr, nullptr, 0, 0, 1, 1};
    std::srand(seed);
    svm_model* model = svm_train(&problem, &settings);

    Matrix probabilities(samples.x.rows, samples.classes);
    std::vector<double> own(model->nr_class);
    for (std::size_t row = 0; row < rows.size(); ++row)
    {
        svm_predict_probability(model, x[row], own.data());
        for (std::size_t i = 0; i < own.size(); ++i)
        {
            probabilities.Row(row)[model->label[i]] = static_cast<float>(own[i]);
        }
    }
    svm_free_and_destroy_model(&model);
    return probabilities.values;
}

SvmModel
SavedModel(const Classifier& classifier, const Samples& samples)
{
    const Scratch scratch;
    Hdf5Group file = Hdf5Group::CreateFile(scratch / "model.h5");
    classifier.Save(file);
    return SvmModel::Load(file, samples.x.columns, samples.classes);
}

TEST(Svm, GivesLibsvmsOwnProbabilities)
{
    for (const Samples& samples :
         {DiscreteSamples({70, 50}, 4, 9, 2), DiscreteSamples({50, 0, 40, 30, 20}, 4, 9, 2)})
    {
        std::vector<uint32_t> rows(samples.x.rows);
        std::iota(rows.begin(), rows.end(), 0);
        const Matrix ours = TrainLibsvm(samples, rows, 10, 0.7, 5).PredictProbabilities(samples.x);
        EXPECT_THAT(ours.values,
                    testing::Pointwise(testing::FloatNear(1e-6F),
                                       LibsvmProbabilities(samples, 10, 0.7, 5)));
    }
}

TEST(Svm, GivesThemOnWideRowsToo)
{
    const Samples samples = DiscreteSamples({50, 40, 30}, 70, 9, 1);
    const Matrix ours =
        TrainLibsvm(samples, AllRows(samples), 10, 0.02, 5).PredictProbabilities(samples.x);
    EXPECT_THAT(
        ours.values,
        testing::Pointwise(testing::FloatNear(1e-4F), LibsvmProbabilities(samples, 10, 0.02, 5)));
}

TEST(Svm, TakesItsSettings)
{
    const Samples samples{MatrixOf(2, {0, 0, 0, 4, 4, 0, 4, 4}), {0, 1, 1, 0}, 2};
    // Two features, and a variance of 4.
    EXPECT_EQ(SavedModel(*FitClassifier("svm", samples).classifier, samples).gamma, 0.125);

    const FitResult fit = FitClassifier("svm", samples, {{"C", "0.1"}, {"gamma", "1e-5"}});
    const SvmModel model = SavedModel(*fit.classifier, samples);
    EXPECT_EQ(model.gamma, 1e-5);
    EXPECT_THAT(model.coefficients, ElementsAre(0.1, 0.1, -0.1, -0.1));
}

TEST(Svm, FitsOnAStratifiedSampleAndSaysSo)
{
    // With classes that coincide and so small a C, a pair's smaller class is all support vectors.
    const Samples samples = DiscreteSamples({2000, 1500, 490, 10}, 2, 50);
    const FitResult fit = FitClassifier("svm", samples, {{"max_rows", "400"}, {"C", "1e-3"}});
    EXPECT_THAT(fit.notes, testing::Contains(HasSubstr("stratified sample of 409 training rows")));
    const SvmModel model = SavedModel(*fit.classifier, samples);
    std::vector<int> vectors(4);
    for (std::size_t i = 0; i < 4; ++i)
    {
        vectors[model.labels[i]] = model.vectorCounts[i];
    }
    EXPECT_THAT(vectors, ElementsAre(testing::Le(200), 150, 49, 10));

    const Samples few = DiscreteSamples({60, 60}, 2, 6, 5);
    EXPECT_THAT(FitClassifier("svm", few, {{"max_rows", "all"}}).notes, testing::IsEmpty());
}

TEST(Svm, TwoRowsAreNotJudgedTheWrongWayRound)
{
    const Samples samples{MatrixOf(1, {-1, 1}), {0, 1}, 2};
    const FitResult fit = FitClassifier("svm", samples);
    const Matrix probabilities = fit.classifier->PredictProbabilities(samples.x);
    EXPECT_GT(probabilities.Row(0)[0], 0.8);
    EXPECT_GT(probabilities.Row(1)[1], 0.8);
    EXPECT_THAT(fit.notes, ElementsAre(HasSubstr("not calibrated for 1 of 1 pairs")));
}

TEST(Svm, DependsOnTheSeedAndNotOnFitsBesideIt)
{
    const Samples samples = DiscreteSamples({150, 100, 100}, 3, 9, 2);
    const auto work = [&](uint64_t seed) { return FitAndPredict("svm", samples, {}, seed); };
    const std::vector<float> first = work(0);
    const std::vector<float> second = work(1);
    EXPECT_NE(first, second);
    auto beside = std::async(std::launch::async, work, 1);
    EXPECT_EQ(work(0), first);
    EXPECT_EQ(beside.get(), second);
}

TEST(Svm, ADamagedModelIsRefused)
{
    const auto shorten = [](auto& values) { values.pop_back(); };
    ExpectDamageRefused("svm",
                        DiscreteSamples({9, 9, 9}, 2, 6, 2),
                        {Rewrite<int32_t>("labels", [](auto& values) { values[0] = values[1]; }),
                         Rewrite<int32_t>("labels", [](auto& values) { values[0] = -1; }),
                         Rewrite<int32_t>("vector_counts", [](auto& values) { ++values[0]; }),
                         Rewrite<int32_t>("vector_counts",
                                          [](auto& values) {
                                              values = {values[0] + values[1] + 1, -1, values[2]};
                                          }),
                         Rewrite<float>("vectors", [](auto& values) { values[0] = NAN; }),
                         Rewrite<double>("coefficients", shorten),
                         Rewrite<double>("offsets", shorten),
                         Rewrite<double>("slopes", shorten),
                         Rewrite<double>("intercepts", shorten),
                         [](Hdf5Group& group) { group.SetAttribute("gamma", -1.0); }});
}

} // namespace
} // namespace ns3::wsn::test
