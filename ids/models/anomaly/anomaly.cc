// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/lists.h"
#include "ids/models/built-in.h"
#include "ids/models/classifier-checks.h"
#include "ids/preprocess/signs.h"

#include "ns3/wsn-outlier-detector.h"
#include "ns3/wsn-statistics.h"

#include <algorithm>
#include <set>

namespace ns3::wsn
{
namespace
{

/// What is usual in one role.
struct Norm
{
    /// A row's distance from it, at which 1 is the limit of each input.
    double Measure(const float* row) const
    {
        double sum = 0;
        for (std::size_t input = 0; input < centres.size(); ++input)
        {
            const double offset = row[input] - centres[input];
            const double excess = offset * (offset < 0 ? lowWeights : highWeights)[input];
            sum += excess * excess;
        }
        return std::sqrt(sum);
    }

    // [inputs] each. A weight is 1 over the distance from the centre to the limit.
    std::vector<double> centres;
    std::vector<double> lowWeights;
    std::vector<double> highWeights;
};

/**
 * Learns the usual range of each input, for members, heads and relays apart. A row's score is its
 * Euclidean distance from the centre, in units of those ranges.
 *
 * Where there are signs, it reads only those. A sign's limit is from 1 to 2. Without labels it is
 * found from the lower half of the rows, so that attackers among them do not raise it.
 */
class AnomalyDetector : public OutlierDetector
{
  public:
    explicit AnomalyDetector(double falseAlarmRate)
        : m_falseAlarmRate(falseAlarmRate)
    {
    }

    SignUse GetSignUse() const override
    {
        return SignUse::Only;
    }

    void Save(Hdf5Group& group) const override
    {
        OutlierDetector::Save(group);
        std::vector<double> values;
        for (const Norm& norm : Trained(m_norms))
        {
            for (const auto* part : {&norm.centres, &norm.lowWeights, &norm.highWeights})
            {
                values.insert(values.end(), part->begin(), part->end());
            }
        }
        group.SetAttribute("role_input", static_cast<int64_t>(m_roleInput));
        group.Write("roles", m_roles);
        group.Write("norms", values);
    }

    void Load(const Hdf5Group& group, std::size_t features, std::size_t classes) override
    {
        OutlierDetector::Load(group, features, classes);
        m_roleInput = static_cast<std::size_t>(group.GetAttribute<int64_t>("role_input"));
        m_roles = group.Read<double>("roles");
        const std::vector<double> values = group.Read<double>("norms");
        if (m_roleInput >= features || m_roles.empty() || !AllFinite(m_roles) ||
            !AllFinite(values) || values.size() != 3 * features * m_roles.size())
        {
            RefuseDamagedModel(group, "it has no whole norm for each role");
        }
        m_norms.emplace(m_roles.size());
        const double* next = values.data();
        for (Norm& norm : *m_norms)
        {
            for (auto* part : {&norm.centres, &norm.lowWeights, &norm.highWeights})
            {
                part->assign(next, next + features);
                next += features;
            }
        }
    }

  private:
    void Survey(const Samples& samples) override
    {
        constexpr std::size_t MOST_ROLES = 3;
        const std::vector<std::string>& names = samples.inputNames;
        m_isSign = Transformed(names, IsSign);
        m_hasSigns = std::count(m_isSign.begin(), m_isSign.end(), true) > 0;
        m_unlabelled = samples.unlabelled;

        const auto role =
            std::find(names.begin(), names.end(), m_hasSigns ? ROLE_COLUMN : "is_head");
        m_roleInput = role == names.end() ? 0 : role - names.begin();
        std::set<double> roles;
        for (std::size_t row = 0; role != names.end() && row < samples.x.rows; ++row)
        {
            roles.insert(samples.x.Row(row)[m_roleInput]);
        }
        m_roles = roles.empty() || roles.size() > MOST_ROLES
                      ? std::vector<double>{0}
                      : std::vector<double>(roles.begin(), roles.end());
    }

    std::optional<double> Learn(const Matrix& normal, uint64_t /*seed*/, Notes& /*notes*/) override
    {
        m_norms.emplace();
        for (std::size_t role = 0; role < m_roles.size(); ++role)
        {
            m_norms->push_back(FitNorm(normal, RowsWhere(normal.rows, [&](std::size_t row) {
                                           return FindRole(normal.Row(row)) == role;
                                       })));
        }
        return -1;
    }

    Norm FitNorm(const Matrix& x, const std::vector<std::size_t>& rows) const
    {
        constexpr double SPREADS = 6;     // of a quartile, which is 4 standard deviations
        constexpr double LEAST_RANGE = 1; // of an input that is scaled, or a sign
        constexpr double MOST_SIGN = 2;
        Norm norm;
        for (std::size_t input = 0; input < x.columns; ++input)
        {
            const std::vector<double> values =
                Transformed(rows, [&](std::size_t row) { return double{x.Row(row)[input]}; });
            const double median = ValueAtShare(values, 0.5);
            const double below = SPREADS * (median - ValueAtShare(values, 0.25));
            const double seen = m_unlabelled ? 0 : ValueAtShare(values, 1 - m_falseAlarmRate);
            const double above = m_hasSigns ? std::min(std::max(median + below, seen), MOST_SIGN)
                                            : SPREADS * (ValueAtShare(values, 0.75) - median);
            const double weight = !m_hasSigns || m_isSign[input] ? 1 : 0;
            norm.centres.push_back(m_hasSigns ? 0 : median);
            norm.lowWeights.push_back(weight / std::max(LEAST_RANGE, below));
            norm.highWeights.push_back(weight / std::max(LEAST_RANGE, above));
        }

        // The limits widen until few honest rows are beyond them. Without labels, the rows that are
        // farthest out may be the attackers'.
        const std::vector<double> distances =
            Transformed(rows, [&](std::size_t row) { return norm.Measure(x.Row(row)); });
        const double limit = !m_unlabelled ? ValueAtShare(distances, 1 - m_falseAlarmRate)
                             : m_hasSigns  ? 0
                                           : SPREADS * ValueAtShare(distances, 0.5);
        for (auto* weights : {&norm.lowWeights, &norm.highWeights})
        {
            for (double& weight : *weights)
            {
                weight /= std::max(1.0, limit);
            }
        }
        return norm;
    }

    /// The nearest of those that it knows.
    std::size_t FindRole(const float* row) const
    {
        const auto isNearer = [value = row[m_roleInput]](double a, double b) {
            return std::abs(a - value) < std::abs(b - value);
        };
        return std::min_element(m_roles.begin(), m_roles.end(), isNearer) - m_roles.begin();
    }

    std::vector<double> Score(const Matrix& x) const override
    {
        const std::vector<Norm>& norms = Trained(m_norms);
        RequireFeatureCount(x, norms.front().centres.size());
        std::vector<double> scores;
        for (std::size_t row = 0; row < x.rows; ++row)
        {
            // With the fourth power, a row at twice the limit is all but sure to be an attack.
            const double distance = norms[FindRole(x.Row(row))].Measure(x.Row(row));
            scores.push_back(-distance * distance * distance * distance);
        }
        return scores;
    }

    double m_falseAlarmRate;
    std::vector<bool> m_isSign; ///< [inputs], while it learns
    bool m_hasSigns{false};
    bool m_unlabelled{false};

    std::size_t m_roleInput{0};
    std::vector<double> m_roles;              ///< the values of that input
    std::optional<std::vector<Norm>> m_norms; ///< [roles]
};

} // namespace

std::unique_ptr<Classifier>
CreateAnomaly(ParamReader& params)
{
    return std::make_unique<AnomalyDetector>(
        params.Read("false_alarm_rate", OutlierDetector::FALSE_ALARM_RATE, 0.0, 0.5));
}

} // namespace ns3::wsn
