// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/boosting/booster.h"
#include "ids/models/boosting/lightgbm-request.h"
#include "ids/models/built-in.h"
#include "support/child-program.h"
#include "support/own-files.h"
#include "support/progress.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <memory>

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

namespace fs = std::filesystem;

constexpr const char* TRAINER = "wsn-ids-lightgbm";
constexpr const char* NO_TRAINER =
    "lightgbm needs the program wsn-ids-lightgbm, which is not built or not on PATH. Put "
    "micromamba, mamba or conda on PATH and run ./wsn-ids again, or choose another model, such as "
    "xgboost.";

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// Empty if there is none.
fs::path
FindTrainer()
{
    const fs::path folder = LibraryFile().parent_path();
    // In a build it lies beside this library, which is installed in lib/ or lib/<architecture>/.
    return FindProgram(TRAINER, {folder, folder / "../bin", folder / "../../bin"});
}

/// A nameless file, not a pipe: writing to a child that has died would kill this process too.
File
WriteRequest(const std::string& settings,
             uint32_t rounds,
             const Samples& samples,
             const Matrix& probes)
{
    const LightgbmRequest request{LightgbmRequest::VERSION,
                                  settings.size(),
                                  rounds,
                                  samples.x.columns,
                                  samples.x.rows,
                                  probes.rows};
    const std::vector<float> labels(samples.y.begin(), samples.y.end());
    File file(std::tmpfile(), std::fclose);
    const auto write = [&](const auto& items) {
        return std::fwrite(items.data(), sizeof(items[0]), items.size(), file.get()) ==
               items.size();
    };
    if (!file || !write(std::array{request}) || !write(settings) || !write(samples.x.values) ||
        !write(labels) || !write(probes.values) || std::fseek(file.get(), 0, SEEK_SET) != 0)
    {
        throw Error(fmt::format("cannot write lightgbm's training rows in {}: {}. Make room there.",
                                P_tmpdir,
                                std::strerror(errno)),
                    Error::Kind::Failure);
    }
    return file;
}

/// Runs the trainer, and returns the JSON that lightgbm-request.h describes.
std::string
RunLightgbmTrainer(const std::string& settings,
                   uint32_t rounds,
                   const Samples& samples,
                   const Matrix& probes)
{
    const fs::path trainer = FindTrainer();
    if (trainer.empty())
    {
        throw Error(NO_TRAINER);
    }
    const File request = WriteRequest(settings, rounds, samples, probes);
    Progress progress("Boosting", rounds);
    ChildProgram program{trainer};
    program.input = fileno(request.get());
    program.onBlankLine = [&] { progress.Advance(); };
    ChildProgram::Ending ending = program.Run();
    if (!ending.succeeded)
    {
        const std::string& cause = ending.lastError;
        throw Error(
            fmt::format("{} failed: {}",
                        trainer.string(),
                        cause.empty() ? "it was stopped, perhaps for lack of memory" : cause),
            Error::Kind::Failure);
    }
    return std::move(ending.lastOutput);
}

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
            BoostingThreads(samples.x),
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

std::string
WhyNoLightgbm()
{
    return FindTrainer().empty() ? NO_TRAINER : "";
}

} // namespace ns3::wsn
