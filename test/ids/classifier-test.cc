// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/harness.h"
#include "test/ids/toy-tables.h"

#include "ns3/wsn-classifier.h"
#include "ns3/wsn-explanation.h"
#include "ns3/wsn-pipeline.h"

#include <cstdlib>

namespace ns3::wsn::test
{

using testing::HasSubstr;

namespace
{

/// Answers the second of two classes if one feature is above its mean in the training rows.
class AboveMean : public Classifier
{
  public:
    explicit AboveMean(ParamReader& params)
        : m_feature(params.Read<uint32_t>("feature", 0, 0, 1))
    {
    }

    void Fit(const Samples& samples, uint64_t, Notes&) override
    {
        m_mean = 0;
        for (std::size_t row = 0; row < samples.x.rows; ++row)
        {
            m_mean += double{samples.x.Row(row)[m_feature]} / samples.x.rows;
        }
    }

    Matrix PredictProbabilities(const Matrix& x) const override
    {
        Matrix probabilities(x.rows, 2);
        for (std::size_t row = 0; row < x.rows; ++row)
        {
            probabilities.Row(row)[x.Row(row)[m_feature] > m_mean ? 1 : 0] = 1;
        }
        return probabilities;
    }

    void Save(Hdf5Group& group) const override
    {
        group.SetAttribute("mean", m_mean);
    }

    void Load(const Hdf5Group& group, std::size_t, std::size_t) override
    {
        m_mean = group.GetAttribute<double>("mean");
    }

  private:
    uint32_t m_feature;
    double m_mean{0};
};

std::unique_ptr<Classifier>
CreateAboveMean(ParamReader& params)
{
    return std::make_unique<AboveMean>(params);
}

/// A registration lasts as long as its process, so the checks run in a new one. Other tests then
/// still find the library's own models alone.
void
ExpectInOwnProcess(void (*checks)())
{
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto run = [&] {
        // An exception is how a failure's message gets back from that process.
        GTEST_FLAG_SET(throw_on_failure, true);
        checks();
        std::_Exit(EXIT_SUCCESS);
    };
    EXPECT_EXIT(run(), testing::ExitedWithCode(EXIT_SUCCESS), "");
}

} // namespace

TEST(ClassifierRegistry, AUsersModelIsListedFittedSavedLoadedAndExplained)
{
    ExpectInOwnProcess([] {
        RegisterClassifier("above-mean", CreateAboveMean);
        EXPECT_EQ(ClassifierNames().front(), "above-mean");
        EXPECT_THAT(ClassifierParamNames("above-mean"), testing::ElementsAre("feature"));
        EXPECT_EQ(WhyUnavailable("above-mean"), "");

        // Only the second feature tells these classes apart.
        const Table table = RowsOfClasses(ToyRuns(1, 3), {"normal", "dos"});
        Notes notes;
        const Scratch scratch;
        Pipeline::Fit(table, {"above-mean", {{"feature", "1"}}}, notes).Save(scratch / "model.h5");
        const Pipeline loaded = Pipeline::Load(scratch / "model.h5");
        const Matrix probabilities = loaded.PredictProbabilities(table);
        const Column& labels = table.Get(LABEL_COLUMN);
        for (std::size_t row = 0; row < table.Rows(); ++row)
        {
            EXPECT_EQ(loaded.Classes()[BestClass(probabilities, row)],
                      labels.categories[static_cast<std::size_t>(labels.values[row])]);
        }
        EXPECT_EQ(Explain(loaded, table, {14}, 1).importances.front().feature, "y");

        EXPECT_THAT(BadInputMessage([&] {
                        Pipeline::Fit(table, {"above-mean", {{"feature", "2"}}}, notes);
                    }),
                    HasSubstr("above-mean parameter 'feature' cannot be '2'"));
        EXPECT_THROW(RegisterClassifier("above-mean", CreateAboveMean), Error);
    });
    EXPECT_THAT(ClassifierNames(), testing::Not(testing::Contains("above-mean")));
}

TEST(ClassifierRegistry, AnswersOfTheWrongShapeAreRefused)
{
    ExpectInOwnProcess([] {
        RegisterClassifier("above-mean", CreateAboveMean);
        const Table table = ToyRuns(1, 3); // it has more than two classes
        Notes notes;
        const Pipeline pipeline = Pipeline::Fit(table, {"above-mean"}, notes);
        const auto refused = testing::ThrowsMessage<Error>(HasSubstr("and 2 columns"));
        EXPECT_THAT([&] { pipeline.PredictProbabilities(table); }, refused);
        EXPECT_THAT([&] { Explain(pipeline, table, {14}, 1); }, refused);
    });
}

TEST(ClassifierRegistry, ASavedModelThatIsNotRegisteredIsNotCalledDamaged)
{
    const Scratch scratch;
    Hdf5Group file = Hdf5Group::CreateFile(scratch / "model.h5");
    file.SetAttribute<int64_t>("format_version", Pipeline::FORMAT_VERSION);
    file.SetAttribute<std::string>("model", "above-mean");
    file.Close();
    EXPECT_THAT(BadInputMessage([&] { Pipeline::Load(scratch / "model.h5"); }),
                testing::AllOf(HasSubstr("'above-mean'"),
                               HasSubstr("RegisterClassifier"),
                               testing::Not(HasSubstr("damaged"))));
}

TEST(ClassifierRegistry, AUsersModelCanSayWhyItIsUnavailable)
{
    ExpectInOwnProcess([] {
        RegisterClassifier("absent", CreateAboveMean, [] { return "Install it."; });
        Notes notes;
        EXPECT_THAT(BadInputMessage([&] { Pipeline::Fit(ToyRuns(1, 3), {"absent"}, notes); }),
                    HasSubstr("Install it."));
    });
}

TEST(ClassifierRegistry, RefusesATakenOrUnusableNameAndAMissingFactory)
{
    const std::vector<std::string> before = ClassifierNames();
    EXPECT_THAT(BadInputMessage([] { RegisterClassifier("knn", CreateAboveMean); }),
                HasSubstr("already a model named 'knn'"));
    EXPECT_THAT(ClassifierParamNames("knn"), testing::ElementsAre("neighbours"));
    for (const char* name : {"", "a,b", "a b", "a*/"})
    {
        EXPECT_THAT(BadInputMessage([&] { RegisterClassifier(name, CreateAboveMean); }),
                    HasSubstr("cannot be named"));
    }
    EXPECT_THAT(BadInputMessage([] { RegisterClassifier("empty", {}); }), HasSubstr("no factory"));
    EXPECT_EQ(ClassifierNames(), before);
}

TEST(ClassifierRegistry, UnknownNamesAndKeysGetTheNearMatches)
{
    EXPECT_THAT(BadInputMessage([] { CreateClassifier("random-forrest", {}); }),
                HasSubstr("Did you mean 'random-forest'"));
    EXPECT_THAT(BadInputMessage([] {
                    CreateClassifier("random-forest", {{"tree", "5"}});
                }),
                HasSubstr("Did you mean 'trees'"));
    EXPECT_THAT(
        ClassifierParamNames("decision-tree"),
        testing::ElementsAre("max_depth", "min_samples_split", "min_samples_leaf", "max_features"));
}

TEST(ParamReader, ReadsNumbersAndWordsInRange)
{
    ParamReader reader("m", {{"count", "9"}, {"depth", "none"}, {"rate", "5e-4"}});
    EXPECT_EQ(reader.Read<uint32_t>("count", 3, 1, 9), 9U);
    EXPECT_EQ(reader.Read<uint32_t>("depth", 3, 1, 9, {{"none", 0}}), 0U);
    EXPECT_EQ(reader.Read<uint32_t>("absent", 3, 1, 9), 3U);
    EXPECT_EQ(reader.Read("rate", 0.1, 0.0, 1.0), 0.0005);
}

TEST(ParamReader, RefusesAnythingElse)
{
    for (const std::string text : {"", "0", "10", "-1", "2.5", "3x", "4294967299"})
    {
        ParamReader reader("m", {{"depth", text}});
        EXPECT_EQ(BadInputMessage([&] {
                      reader.Read<uint32_t>("depth", 3, 1, 9, {{"none", 0}});
                  }),
                  "m parameter 'depth' cannot be '" + text +
                      "'. Give a whole number from 1 to 9, or 'none'.");
    }
    for (const char* text : {"nan", "0,5", "1.5"})
    {
        ParamReader reader("m", {{"rate", text}});
        EXPECT_THAT(BadInputMessage([&] { reader.Read("rate", 0.1, 0.0, 1.0); }),
                    HasSubstr("a number from 0 to 1"));
    }
}

} // namespace ns3::wsn::test
