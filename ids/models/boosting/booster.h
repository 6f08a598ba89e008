// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_BOOSTER_H
#define WSN_BOOSTER_H

#include "ns3/wsn-tree-ensemble.h"

namespace ns3::wsn
{

/// The settings that both libraries have.
struct BoostingRules
{
    uint32_t rounds;
    double learningRate;
    uint32_t maxDepth; ///< 0 for no limit, in both libraries
    double rowShare;
    double columnShare;
    double lambda; ///< the L2 penalty on leaf values
};

/// Each library has its own default rate and depth.
BoostingRules ReadBoostingRules(ParamReader& params, double learningRate, uint32_t maxDepth);

/// The threads worth using on that many rows. The libraries' threads meet at every node, which on
/// few rows costs more than it gains, and far more on a busy machine.
int BoostingThreads(std::size_t rows);

/// A classifier that a boosting library trains. From then on it is a flat ensemble like any other.
class Booster : public TreeClassifier
{
  public:
    struct Outcome
    {
        TreeEnsemble ensemble;
        /// [probes][margins]: the library's own probabilities; of two classes, the second's alone.
        std::vector<float> ownProbabilities;

        /// The largest difference between those and the ensemble's.
        double Disagreement(const Matrix& probes) const;
    };

    void Fit(const Samples& samples, uint64_t seed, Notes& notes) final;

    /// Trains on two or more classes, and has the library predict at least one row of `probes`.
    virtual Outcome Boost(const Samples& samples, uint32_t seed, const Matrix& probes) const = 0;

  protected:
    /// `name` is for messages.
    explicit Booster(std::string name);

  private:
    std::string m_name;
};

} // namespace ns3::wsn

#endif // WSN_BOOSTER_H
