// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/built-in.h"
#include "ids/models/classifier-checks.h"
#include "ids/preprocess/signs.h"

#include "ns3/wsn-outlier-detector.h"
#include "ns3/wsn-statistics.h"

#include <algorithm>

namespace ns3::wsn
{
namespace
{

/// Flags a head or relay whose beta reputation (Jøsang and Ismail 2002) falls below the usual one
/// by a share. The reputations come with the signs.
class ReputationDetector : public OutlierDetector
{
  public:
    explicit ReputationDetector(double tolerance)
        : m_tolerance(tolerance)
    {
    }

    SignUse GetSignUse() const override
    {
        return SignUse::Only;
    }

    bool NeedsReputation() const override
    {
        return true;
    }

    void Save(Hdf5Group& group) const override
    {
        OutlierDetector::Save(group);
        group.SetAttribute("reputation_input", static_cast<int64_t>(Trained(m_input)));
    }

    void Load(const Hdf5Group& group, std::size_t features, std::size_t classes) override
    {
        OutlierDetector::Load(group, features, classes);
        m_features = features;
        m_input = static_cast<std::size_t>(group.GetAttribute<int64_t>("reputation_input"));
        if (m_input >= features)
        {
            RefuseDamagedModel(group, "it reads an input that it lacks");
        }
    }

  private:
    void Survey(const Samples& samples) override
    {
        const std::vector<std::string>& names = samples.inputNames;
        const auto found = std::find(names.begin(), names.end(), REPUTATION_COLUMN);
        if (found == names.end())
        {
            throw Error("the model reputation follows each head and relay from round to round, by "
                        "the signs. Give it a run's records.h5 or reported.h5, or the WSN-DS file, "
                        "without --features or --signs none; or choose anomaly.");
        }
        m_input = found - names.begin();
        m_features = names.size();
    }

    std::optional<double> Learn(const Matrix& normal, uint64_t /*seed*/, Notes& /*notes*/) override
    {
        std::vector<double> earned = Score(normal);
        earned.erase(std::remove(earned.begin(), earned.end(), 1), earned.end());
        return (earned.empty() ? 1 : ValueAtShare(earned, 0.5)) * (1 - m_tolerance);
    }

    std::vector<double> Score(const Matrix& x) const override
    {
        const std::size_t input = Trained(m_input);
        RequireFeatureCount(x, m_features);
        std::vector<double> reputations;
        for (std::size_t row = 0; row < x.rows; ++row)
        {
            reputations.push_back(x.Row(row)[input]);
        }
        return reputations;
    }

    double m_tolerance;
    std::size_t m_features{0};
    std::optional<std::size_t> m_input;
};

} // namespace

std::unique_ptr<Classifier>
CreateReputation(ParamReader& params)
{
    return std::make_unique<ReputationDetector>(params.Read("tolerance", 0.2, 0.0, 1.0));
}

} // namespace ns3::wsn
