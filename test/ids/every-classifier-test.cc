// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/ids/classifier-fixtures.h"

#include "ns3/wsn-outlier-detector.h"
#include "ns3/wsn-pipeline.h"

#include <numeric>

namespace ns3::wsn::test
{
namespace
{

using Sizes = std::vector<std::size_t>;

constexpr std::size_t FEATURES = 3;

class EveryClassifier : public ClassifierSuite
{
  protected:
    /// Rows that no model has seen.
    const Matrix m_unseen = DiscreteSamples({50}, FEATURES, 11).x;

    void ExpectProbabilitiesThatSaveAndLoadKeep(const Samples& samples) const
    {
        const auto fitted = FitClassifier(GetParam(), samples).classifier;
        const Matrix expected = fitted->PredictProbabilities(m_unseen);
        ASSERT_EQ(expected.rows, m_unseen.rows);
        ASSERT_EQ(expected.columns, samples.classes);
        EXPECT_THAT(expected.values, testing::Each(testing::Ge(0)));
        for (std::size_t row = 0; row < expected.rows; ++row)
        {
            ASSERT_NEAR(std::accumulate(expected.Row(row), expected.Row(row + 1), 0.0), 1, 1e-6);
        }

        const Scratch scratch;
        {
            Hdf5Group file = Hdf5Group::CreateFile(scratch / "model.h5");
            fitted->Save(file);
            file.Close();
        }
        const auto loaded = CreateClassifier(GetParam(), {});
        loaded->Load(Hdf5Group::OpenFile(scratch / "model.h5"), FEATURES, samples.classes);
        EXPECT_EQ(loaded->PredictProbabilities(m_unseen).values, expected.values);
    }
};

TEST_P(EveryClassifier, ThrowsUntilTrained)
{
    const Scratch scratch;
    Hdf5Group file = Hdf5Group::CreateFile(scratch / "model.h5");
    const auto classifier = CreateClassifier(GetParam(), {});
    EXPECT_THROW(classifier->PredictProbabilities(Matrix(1, 1)), Error);
    EXPECT_THROW(classifier->Save(file), Error);
}

TEST_P(EveryClassifier, LearnsClassesThatLieApart)
{
    for (const Sizes& sizes : {Sizes{150, 100}, Sizes{100, 0, 150, 100}})
    {
        const Samples samples = DiscreteSamples(sizes, FEATURES, 6, 10);
        const Matrix probabilities =
            FitClassifier(GetParam(), samples).classifier->PredictProbabilities(samples.x);
        for (std::size_t row = 0; row < samples.x.rows; ++row)
        {
            ASSERT_EQ(BestClass(probabilities, row), static_cast<std::size_t>(samples.y[row]));
        }
    }
}

TEST_P(EveryClassifier, GivesProbabilitiesThatSaveAndLoadKeep)
{
    ExpectProbabilitiesThatSaveAndLoadKeep(DiscreteSamples({80, 60}, FEATURES, 6, 1));
    ExpectProbabilitiesThatSaveAndLoadKeep(DiscreteSamples({80, 0, 60, 20, 0}, FEATURES, 6, 1));
}

TEST_P(EveryClassifier, TrainsOnAnyRowsAtAll)
{
    for (const Sizes& sizes : {Sizes{1, 0}, {0, 50}, {1, 1}, {0, 0, 1}, {1, 2, 1}, {60, 1}})
    {
        SCOPED_TRACE(testing::PrintToString(sizes));
        ExpectProbabilitiesThatSaveAndLoadKeep(DiscreteSamples(sizes, FEATURES, 6, 1));
    }
    SCOPED_TRACE("equal rows");
    ExpectProbabilitiesThatSaveAndLoadKeep(DiscreteSamples({30, 30, 30}, FEATURES, 1));
}

TEST_P(EveryClassifier, RefusesToTrainOnNothing)
{
    EXPECT_THAT(BadInputMessage([] {
                    FitClassifier(GetParam(), DiscreteSamples({0, 0}, FEATURES, 6));
                }),
                testing::HasSubstr("no rows"));
}

TEST_P(EveryClassifier, PredictsEachRowOnItsOwn)
{
    const auto fitted =
        FitClassifier(GetParam(), DiscreteSamples({60, 40, 30}, FEATURES, 6, 1)).classifier;
    const Matrix together = fitted->PredictProbabilities(m_unseen);
    for (std::size_t row = 0; row < m_unseen.rows; ++row)
    {
        const Matrix one = MatrixOf(FEATURES, {m_unseen.Row(row), m_unseen.Row(row + 1)});
        ASSERT_EQ(fitted->PredictProbabilities(one).values,
                  std::vector<float>(together.Row(row), together.Row(row + 1)));
    }
    EXPECT_EQ(fitted->PredictProbabilities(Matrix(0, FEATURES)).rows, 0U);
    EXPECT_THROW(fitted->PredictProbabilities(Matrix(1, FEATURES + 1)), Error);
}

TEST_P(EveryClassifier, DoesNotDependOnTheThreadsOrTheInstructionSet)
{
    const Samples samples = DiscreteSamples({300, 200, 100}, FEATURES, 20, 4);
    const std::vector<std::string> keys = ClassifierParamNames(GetParam());
    const bool hasEpochs = std::count(keys.begin(), keys.end(), "epochs") > 0;
    const Params brief = hasEpochs && !IsThorough() ? Params{{"epochs", "3"}} : Params();
    const auto work = [&] { return FitAndPredict(GetParam(), samples, brief); };
    const std::vector<float> expected = WithThreads(1, work);
    EXPECT_EQ(WithThreads(3, work), expected);
    EXPECT_THAT(WithNarrowerVectors(work), testing::Each(expected));
}

TEST_P(EveryClassifier, PrintsNothing)
{
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    FitAndPredict(GetParam(), DiscreteSamples({30, 0, 2}, FEATURES, 6, 1));
    const std::string errors = testing::internal::GetCapturedStderr();
    EXPECT_EQ(testing::internal::GetCapturedStdout() + errors, "");
}

TEST_P(EveryClassifier, RefusesAModelOfAnotherShapeOrWithAPartMissing)
{
    const auto fitted =
        FitClassifier(GetParam(), DiscreteSamples({40, 30, 30}, FEATURES, 6, 1)).classifier;
    const Scratch scratch;
    Hdf5Group file = Hdf5Group::CreateFile(scratch / "model.h5");
    Hdf5Group whole = file.CreateGroup("whole");
    fitted->Save(whole);
    const auto loaded = CreateClassifier(GetParam(), {});
    EXPECT_THROW(loaded->Load(whole, FEATURES + 1, 3), Error);
    EXPECT_THROW(loaded->Load(whole, FEATURES, 2), Error);
    for (const std::string& item : whole.Names())
    {
        Hdf5Group partial = file.CreateGroup("without " + item);
        fitted->Save(partial);
        partial.Remove(item);
        EXPECT_THROW(loaded->Load(partial, FEATURES, 3), Error) << item;
    }
}

/// The others need to be told which class is normal, and outlier-detectors-test.cc covers them.
std::vector<std::string>
ListPlainClassifiers()
{
    std::vector<std::string> names;
    for (const std::string& name : ClassifierNames())
    {
        if (!IsOutlierDetector(name) && !CreateClassifier(name, {})->FlagsUnknown())
        {
            names.push_back(name);
        }
    }
    return names;
}

INSTANTIATE_TEST_SUITE_P(,
                         EveryClassifier,
                         testing::ValuesIn(ListPlainClassifiers()),
                         ClassifierSuite::CaseName);

} // namespace
} // namespace ns3::wsn::test
