// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/boosting/booster.h"
#include "ids/models/boosting/exact-gradients.h"
#include "ids/models/built-in.h"
#include "support/progress.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <xgboost/c_api.h>
#include <xgboost/version_config.h>

#include <cmath>

namespace ns3::wsn
{
namespace
{

using Json = nlohmann::json;
using Handle = std::unique_ptr<void, int (*)(void*)>;

/// The default of XGBoost 1.7. Later versions would estimate it from the labels unless told.
constexpr double BASE_SCORE = 0.5;

/// The limit on the leaves of all trees. Each takes some 400 bytes while the model is read.
constexpr std::size_t MOST_XGBOOST_LEAVES = 20'000'000;

void
Check(int status)
{
    if (status != 0)
    {
        // A stack trace follows the first line.
        const std::string message = XGBGetLastError();
        throw Error("XGBoost failed: " + message.substr(0, message.find('\n')),
                    Error::Kind::Failure);
    }
}

Handle
CreateDMatrix(const Matrix& x)
{
    DMatrixHandle matrix = nullptr;
    Check(XGDMatrixCreateFromMat_omp(x.values.data(),
                                     x.rows,
                                     x.columns,
                                     NAN,
                                     &matrix,
                                     BoostingThreads(x)));
    return {matrix, XGDMatrixFree};
}

/// The probabilities [rows][margins], which are valid until the next call. XGBoost caches those of
/// the training rows.
const float*
Predict(BoosterHandle booster, DMatrixHandle rows)
{
    const bst_ulong* shape = nullptr;
    bst_ulong dimensions = 0;
    const float* values = nullptr;
    Check(XGBoosterPredictFromDMatrix(booster,
                                      rows,
                                      R"({"type": 0, "training": false, "iteration_begin": 0,
                                          "iteration_end": 0, "strict_shape": true})",
                                      &shape,
                                      &dimensions,
                                      &values));
    return values;
}

/// Adds a tree to each margin. XGBoost 1 and 3 share no call that does so for several margins.
void
GrowTrees(BoosterHandle booster,
          DMatrixHandle training,
          [[maybe_unused]] int round,
          [[maybe_unused]] std::size_t margins,
          Gradients& gradients)
{
    const std::size_t count = gradients.first.size();
#if XGBOOST_VER_MAJOR * 100 + XGBOOST_VER_MINOR < 201
    Check(XGBoosterBoostOneIter(booster,
                                training,
                                gradients.first.data(),
                                gradients.second.data(),
                                count));
#else
    const auto describe = [&](const std::vector<float>& values) {
        return fmt::format(
            R"({{"data": [{}, true], "shape": [{}, {}], "typestr": "<f4", "version": 3}})",
            reinterpret_cast<uintptr_t>(values.data()),
            count / margins,
            margins);
    };
    Check(XGBoosterTrainOneIter(booster,
                                training,
                                round,
                                describe(gradients.first).c_str(),
                                describe(gradients.second).c_str()));
#endif
}

/// The covers sum second derivatives, as in XGBoost's own TreeSHAP.
LibraryNode<int>
ReadXgboostNode(const Json& tree, int node)
{
    const int left = tree.at("left_children").at(node);
    const double cover = tree.at("sum_hessian").at(node);
    // A leaf keeps its value where a split keeps its threshold.
    const float value = tree.at("split_conditions").at(node);
    if (left < 0)
    {
        return {true, cover, value};
    }
    return {false,
            cover,
            std::nextafter(value, -HUGE_VALF),
            tree.at("split_indices").at(node),
            left,
            tree.at("right_children").at(node)};
}

/// The trees grown so far. Throws if one has more than `mostLeaves` leaves.
Json
ReadTrees(BoosterHandle booster, std::size_t mostLeaves)
{
    // The binary form of JSON keeps every bit of a float.
    bst_ulong size = 0;
    const char* bytes = nullptr;
    Check(XGBoosterSaveModelToBuffer(booster, R"({"format": "ubj"})", &size, &bytes));
    Json model = Json::from_ubjson(bytes, bytes + size);
    Json& trees = model.at("learner").at("gradient_booster").at("model").at("trees");
    for (const Json& tree : trees)
    {
        if ((tree.at("left_children").size() + 1) / 2 > mostLeaves)
        {
            throw Error(fmt::format("xgboost would grow a tree of more than {} leaves, the limit "
                                    "for this many trees, classes and inputs. Lower 'max_depth'.",
                                    mostLeaves));
        }
    }
    return std::move(trees);
}

class Xgboost : public Booster
{
  public:
    explicit Xgboost(ParamReader& params)
        : Booster(params, 0.3, 6),
          m_leastLeafWeight(params.Read("min_child_weight", 1.0, 0.0, 1e6))
    {
    }

    Outcome Boost(const Samples& samples, uint32_t seed, const Matrix& probes) const override
    {
        TreeEnsemble ensemble = EmptyBoostedEnsemble(samples);
        const std::size_t margins = ensemble.baseMargins.size();
        const std::size_t mostLeaves = MostLeavesPerTree(samples, MOST_XGBOOST_LEAVES);
        const Handle training = CreateDMatrix(samples.x);
        const Handle booster = CreateBooster(training.get(), samples, seed, mostLeaves);
        Gradients gradients;
        Progress progress("Boosting", m_rules.rounds);
        for (uint32_t round = 0; round < m_rules.rounds; ++round)
        {
            ComputeExactGradients(Predict(booster.get(), training.get()),
                                  samples.y,
                                  margins,
                                  BoostingThreads(samples.x),
                                  gradients);
            GrowTrees(booster.get(), training.get(), static_cast<int>(round), margins, gradients);
            if (round == 0)
            {
                ReadTrees(booster.get(), mostLeaves); // so that a refusal comes early
            }
            progress.Advance();
        }
        // With two classes the base score is a probability, and its log-odds are 0.
        ensemble.baseMargins.assign(margins, samples.classes == 2 ? 0 : BASE_SCORE);
        for (const Json& tree : ReadTrees(booster.get(), mostLeaves))
        {
            AppendTree(ensemble, 0, [&](int node) { return ReadXgboostNode(tree, node); });
        }
        const Handle probed = CreateDMatrix(probes);
        const float* predicted = Predict(booster.get(), probed.get());
        return {std::move(ensemble), {predicted, predicted + probes.rows * margins}};
    }

  private:
    Handle CreateBooster(DMatrixHandle training,
                         const Samples& samples,
                         uint32_t seed,
                         std::size_t mostLeaves) const
    {
        BoosterHandle created = nullptr;
        Check(XGBoosterCreate(&training, 1, &created));
        Handle booster(created, XGBoosterFree);
        const auto set = [&](const char* key, const auto& value) {
            Check(XGBoosterSetParam(created, key, fmt::format("{}", value).c_str()));
        };
        set("tree_method", "hist");
        set("verbosity", 0);
        set("nthread", BoostingThreads(samples.x));
        set("seed", seed);
        set("objective", samples.classes == 2 ? "binary:logistic" : "multi:softprob");
        if (samples.classes > 2)
        {
            set("num_class", samples.classes);
        }
        set("base_score", BASE_SCORE);
        set("learning_rate", m_rules.learningRate);
        set("max_depth", m_rules.maxDepth);
        // The depth alone does not bound a tree's memory. ReadTrees refuses a tree that reaches
        // this cap.
        set("max_leaves", mostLeaves + 1);
        set("subsample", m_rules.rowShare);
        set("colsample_bytree", m_rules.columnShare);
        set("lambda", m_rules.lambda);
        set("min_child_weight", m_leastLeafWeight);
        return booster;
    }

    double m_leastLeafWeight;
};

} // namespace

std::unique_ptr<Classifier>
CreateXgboost(ParamReader& params)
{
    return std::make_unique<Xgboost>(params);
}

} // namespace ns3::wsn
