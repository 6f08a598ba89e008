// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/boosting/booster.h"
#include "ids/models/boosting/lightgbm-trainer.h"
#include "ids/models/built-in.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace ns3::wsn
{
namespace
{

using Json = nlohmann::json;

/// LightGBM's kZeroThreshold: it takes any value that is no further from 0 for 0.
constexpr float NEAR_ZERO = 1e-35F;

/// LightGBM fails if `subsample` draws no row, so it is raised to draw this many on average.
constexpr double LEAST_DRAWN_ROWS = 20;

/// The limit on the leaves of all trees. Each takes over a kilobyte while the model is read.
constexpr std::size_t MOST_LIGHTGBM_LEAVES = 5'000'000;

/// The largest float that LightGBM sends left at this threshold.
float
FloatThreshold(double threshold)
{
    const auto before = [](float value) { return std::nextafter(value, -HUGE_VALF); };
    if (std::abs(threshold) <= NEAR_ZERO)
    {
        return threshold < 0 ? before(-NEAR_ZERO) : NEAR_ZERO;
    }
    const auto nearest = static_cast<float>(threshold);
    return nearest > threshold ? before(nearest) : nearest;
}

/// The covers count rows, as in LightGBM's own TreeSHAP.
LibraryNode<const Json*>
ReadLightgbmNode(const Json* node)
{
    if (node->contains("leaf_value"))
    {
        return {true, node->value("leaf_count", 0.0), node->at("leaf_value").get<float>()};
    }
    return {false,
            node->at("internal_count").get<double>(),
            FloatThreshold(node->at("threshold").get<double>()),
            node->at("split_feature").get<uint32_t>(),
            &node->at("left_child"),
            &node->at("right_child")};
}

class Lightgbm : public Booster
{
  public:
    explicit Lightgbm(ParamReader& params)
        : Booster(params, 0.1, 0),
          m_leaves(params.Read<uint32_t>("num_leaves", 31, 2, 4'096)),
          m_leastLeafRows(params.Read<uint32_t>("min_samples_leaf", 20, 1, 1'000'000))
    {
    }

    Outcome Boost(const Samples& samples, uint32_t seed, const Matrix& probes) const override
    {
        const std::size_t mostLeaves = MostLeavesPerTree(samples, MOST_LIGHTGBM_LEAVES);
        if (m_leaves > mostLeaves)
        {
            throw Error(fmt::format("lightgbm parameter 'num_leaves' is {}, and the limit for this "
                                    "many trees, classes and inputs is {}. Lower it.",
                                    m_leaves,
                                    mostLeaves));
        }
        const Json answer = Json::parse(
            RunLightgbmTrainer(Settings(samples, seed), m_rules.rounds, samples, probes));
        // The base margins stay 0: the first trees' leaves include them.
        Outcome outcome{EmptyBoostedEnsemble(samples), answer.at("probes")};
        for (const Json& tree : answer.at("model").at("tree_info"))
        {
            AppendTree(outcome.ensemble, &tree.at("tree_structure"), ReadLightgbmNode);
        }
        return outcome;
    }

  private:
    std::string Settings(const Samples& samples, uint32_t seed) const
    {
        // With dense columns and one thread to a histogram, no sum's order depends on the threads.
        return fmt::format(
            "deterministic=true force_col_wise=true is_enable_sparse=false verbosity=-1 "
            "objective={} num_threads={} seed={} learning_rate={} max_depth={} bagging_fraction={} "
            "bagging_freq=1 feature_fraction={} lambda_l2={} num_leaves={} min_data_in_leaf={}",
            samples.classes == 2 ? "binary"
                                 : fmt::format("multiclass num_class={}", samples.classes),
            BoostingThreads(samples.x.rows),
            seed,
            m_rules.learningRate,
            m_rules.maxDepth,
            std::min(1.0, std::max(m_rules.rowShare, LEAST_DRAWN_ROWS / samples.x.rows)),
            m_rules.columnShare,
            m_rules.lambda,
            m_leaves,
            m_leastLeafRows);
    }

    uint32_t m_leaves;
    uint32_t m_leastLeafRows;
};

} // namespace

std::unique_ptr<Classifier>
CreateLightgbm(ParamReader& params)
{
    return std::make_unique<Lightgbm>(params);
}

} // namespace ns3::wsn
