// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/built-in.h"
#include "ids/models/classifier-checks.h"
#include "ids/numeric/rows.h"

namespace ns3::wsn
{
namespace
{

/// A classifier names the attacks that it knows. A row that it takes for normal, and that the
/// anomaly detector flags, goes to the last class that is not normal: unknown, or else attack.
class Hybrid : public Classifier
{
  public:
    Hybrid(std::unique_ptr<Classifier> namer, std::unique_ptr<Classifier> anomaly)
        : m_namer(std::move(namer)),
          m_anomaly(std::move(anomaly))
    {
    }

    SignUse GetSignUse() const override
    {
        return SignUse::Add;
    }

    bool FlagsUnknown() const override
    {
        return true;
    }

    void Fit(const Samples& samples, uint64_t seed, Notes& notes) override
    {
        RequireTrainable(samples);
        std::vector<std::size_t> rows;
        for (std::size_t row = 0; row < samples.x.rows; ++row)
        {
            if (samples.y[row] == samples.normalClass)
            {
                rows.push_back(row);
            }
        }
        if (rows.empty())
        {
            throw Error("the model hybrid learns what is usual from the class 'normal', which has "
                        "no rows. Give that name to the class of the honest rows.");
        }
        m_normal = samples.y[rows.front()];
        m_namer->Fit(samples, seed, notes);
        m_anomaly->Fit({SelectRows(samples.x, rows),
                        std::vector<int32_t>(rows.size()),
                        2,
                        nullptr,
                        samples.inputNames},
                       seed,
                       notes);
    }

    Matrix PredictProbabilities(const Matrix& x) const override
    {
        Matrix probabilities = m_namer->PredictProbabilities(x);
        const Matrix flags = m_anomaly->PredictProbabilities(x);
        const std::size_t unknown =
            probabilities.columns - (m_normal + 1 == probabilities.columns ? 2 : 1);
        for (std::size_t row = 0; row < x.rows; ++row)
        {
            float* chances = probabilities.Row(row);
            if (BestClass(flags, row) == 1 && BestClass(probabilities, row) == m_normal)
            {
                const float moved = chances[m_normal] * flags.Row(row)[1];
                chances[unknown] += moved;
                chances[m_normal] -= moved;
            }
        }
        return probabilities;
    }

    void Save(Hdf5Group& group) const override
    {
        group.SetAttribute("normal_class", static_cast<int64_t>(m_normal));
        Hdf5Group namer = group.CreateGroup("namer");
        m_namer->Save(namer);
        Hdf5Group anomaly = group.CreateGroup("anomaly");
        m_anomaly->Save(anomaly);
    }

    void Load(const Hdf5Group& group, std::size_t features, std::size_t classes) override
    {
        m_normal = static_cast<std::size_t>(group.GetAttribute<int64_t>("normal_class"));
        if (m_normal >= classes)
        {
            RefuseDamagedModel(group, "it has no normal class");
        }
        m_namer->Load(group.OpenGroup("namer"), features, classes);
        m_anomaly->Load(group.OpenGroup("anomaly"), features, 2);
    }

  private:
    std::unique_ptr<Classifier> m_namer;
    std::unique_ptr<Classifier> m_anomaly;
    std::size_t m_normal{0};
};

} // namespace

std::unique_ptr<Classifier>
CreateHybrid(ParamReader& params)
{
    // The settings of the forest are its own. Another classifier has its defaults.
    const std::string name = params.ReadWord(
        "classifier",
        "random-forest",
        {"random-forest", "decision-tree", "xgboost", "lightgbm", "knn", "mlp", "svm", "dcnn-sa"});
    auto namer = name == "random-forest" ? CreateRandomForest(params) : CreateClassifier(name, {});
    return std::make_unique<Hybrid>(std::move(namer), CreateAnomaly(params));
}

} // namespace ns3::wsn
