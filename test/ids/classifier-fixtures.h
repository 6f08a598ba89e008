// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CLASSIFIER_FIXTURES_H
#define WSN_CLASSIFIER_FIXTURES_H

#include "test/harness/harness.h"
#include "test/ids/kernel-fixtures.h"

#include "ns3/wsn-classifier.h"

namespace ns3::wsn::test
{

#define SKIP_IF_UNAVAILABLE(name)                                                                  \
    if (!::ns3::wsn::WhyUnavailable(name).empty())                                                 \
    {                                                                                              \
        GTEST_SKIP() << ::ns3::wsn::WhyUnavailable(name);                                          \
    }

/// Tests whose parameter is a classifier's name.
class ClassifierSuite : public testing::TestWithParam<std::string>
{
  public:
    static std::string CaseName(const testing::TestParamInfo<std::string>& info)
    {
        std::string name = info.param;
        std::replace(name.begin(), name.end(), '-', '_');
        return name;
    }

  protected:
    void SetUp() override
    {
        SKIP_IF_UNAVAILABLE(GetParam());
    }
};

struct FitResult
{
    std::unique_ptr<Classifier> classifier;
    Notes notes;
};

inline FitResult
FitClassifier(const std::string& name,
              const Samples& samples,
              const Params& params = {},
              uint64_t seed = 1)
{
    FitResult result{CreateClassifier(name, params), {}};
    result.classifier->Fit(samples, seed, result.notes);
    return result;
}

/// The probabilities of the training rows.
inline std::vector<float>
FitAndPredict(const std::string& name,
              const Samples& samples,
              const Params& params = {},
              uint64_t seed = 1)
{
    return FitClassifier(name, samples, params, seed)
        .classifier->PredictProbabilities(samples.x)
        .values;
}

using Damage = std::function<void(Hdf5Group&)>;

/// Changes the values of one saved dataset.
template <typename T, typename Change>
Damage
Rewrite(const std::string& item, const Change& change)
{
    return [=](Hdf5Group& group) {
        std::vector<T> values = group.Read<T>(item);
        change(values);
        group.Remove(item);
        group.Write(item, values);
    };
}

/// Each damage, done to the saved model, makes Load refuse it.
inline void
ExpectDamageRefused(const std::string& name,
                    const Samples& samples,
                    const std::vector<Damage>& damages)
{
    const auto fitted = FitClassifier(name, samples).classifier;
    for (std::size_t i = 0; i < damages.size(); ++i)
    {
        const Scratch scratch;
        Hdf5Group file = Hdf5Group::CreateFile(scratch / "model.h5");
        fitted->Save(file);
        damages[i](file);
        EXPECT_THAT(BadInputMessage([&] {
                        CreateClassifier(name, {})->Load(file, samples.x.columns, samples.classes);
                    }),
                    testing::HasSubstr("the model is damaged"))
            << "damage " << i;
    }
}

} // namespace ns3::wsn::test

#endif // WSN_CLASSIFIER_FIXTURES_H
