// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/built-in.h"
#include "ids/models/classifier-checks.h"
#include "ids/models/neural/cross-entropy.h"
#include "ids/models/neural/network-classifier.h"
#include "ids/models/neural/teacher.h"
#include "ids/models/neural/validated-training.h"

#include <fmt/core.h>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

constexpr uint32_t WHOLE_EPOCH = UINT32_MAX;
/// The cost of attention, and its memory, grow with the square of this.
constexpr std::size_t MOST_INPUTS = 1000;
/// The floats that a step keeps for each input of each row, roughly, beside attention's weights.
/// That is at PAPER_WIDTH.
constexpr std::size_t VALUES_PER_POSITION = 3000;
/// The limit on those floats for a whole batch, since many threads work on all its rows at once.
constexpr std::size_t MOST_BATCH_VALUES = 2'000'000'000;

constexpr uint32_t MOST_EMBEDDING_BINS = 128;

bool
IsWidth(std::size_t width)
{
    return width >= 8 && width <= 256 && width % 8 == 0;
}

NetworkDesign
ReadDesign(Architecture architecture, ParamReader& params)
{
    const bool paper = params.ReadWord("form", "improved", {"improved", "paper"}) == "paper";
    const bool attends =
        architecture == Architecture::DcnnSa || architecture == Architecture::CnnTransformer;
    const NetworkDesign design{
        architecture,
        paper,
        attends ? params.Read<uint32_t>("heads", 4, 1, 16) : 0,
        params.Read<uint32_t>("width", paper ? PAPER_WIDTH : 64, 8, 256),
        params.Read<uint32_t>("bins", paper ? 0 : 32, 1, MOST_EMBEDDING_BINS, {{"none", 0}})};
    if (!IsWidth(design.width))
    {
        throw Error(fmt::format("{} parameter 'width' cannot be {}. Give a multiple of 8.",
                                params.Model(),
                                design.width));
    }
    if (paper && design.bins > 0)
    {
        throw Error(fmt::format("{} parameter 'bins' divides ranks, which form=paper does not "
                                "have. Leave one of them out.",
                                params.Model()));
    }
    return design;
}

/// `paper` only chooses the defaults, and the user can still set each key.
TrainingPlan
ReadPlan(bool paper, ParamReader& params)
{
    // Reads a key that takes two words, and says whether it has the improved form's.
    const auto isImproved = [&](const char* key, const char* improved, const char* inPaper) {
        return params.ReadWord(key, paper ? inPaper : improved, {improved, inPaper}) == improved;
    };
    TrainingPlan plan{};
    TrainerOptions& trainer = plan.trainer;
    trainer.model = params.Model();
    plan.rate = params.Read("learning_rate", paper ? 5e-4 : 3e-3, 1e-9, 10.0);
    trainer.batchRows = params.Read<uint32_t>("batch_size", 128, 1, 10'000);
    plan.epochs = params.Read<uint32_t>("epochs", 50, 1, MOST_EPOCHS);
    trainer.epochRows = params.Read<uint32_t>("epoch_rows",
                                              paper ? WHOLE_EPOCH : 20'000,
                                              1,
                                              1'000'000'000,
                                              {{"all", WHOLE_EPOCH}});
    trainer.decay = params.Read("weight_decay", 1e-3, 0.0, 1.0);
    trainer.decoupled = isImproved("optimizer", "adamw", "adam");
    trainer.balanced =
        params.ReadWord("class_weights", "balanced", {"balanced", "none"}) == "balanced";
    plan.validationShare = params.Read("validation_share", 0.1, 0.0, 0.5);
    plan.patience = params.Read<uint32_t>("patience", 10, 1, MOST_EPOCHS);
    plan.ratePatience = params.Read<uint32_t>("rate_patience", 5, 1, MOST_EPOCHS);
    plan.averaged = isImproved("averaging", "epoch", "none");
    plan.threshold = isImproved("threshold", "validation", "none");
    trainer.taught = ReadTeacher(params);
    return plan;
}

class SequenceNetwork : public NetworkClassifier
{
  public:
    SequenceNetwork(Architecture architecture, ParamReader& params)
        : m_design(ReadDesign(architecture, params)),
          m_plan(ReadPlan(m_design.paperForm, params))
    {
        if (architecture == Architecture::DcnnSa || architecture == Architecture::Dcnn)
        {
            ReadBits(params);
        }
    }

    void Save(Hdf5Group& group) const override
    {
        NetworkClassifier::Save(group);
        group.SetAttribute("width", static_cast<int64_t>(m_design.width));
        group.SetAttribute("bins", static_cast<int64_t>(m_design.bins));
    }

    /// The sizes are the file's, whatever the defaults are now. Version 0.1.0 wrote none.
    void Load(const Hdf5Group& group, std::size_t features, std::size_t classes) override
    {
        const bool sized = group.HasAttribute("width");
        const int64_t width = sized ? group.GetAttribute<int64_t>("width") : int64_t{PAPER_WIDTH};
        const int64_t bins = sized ? group.GetAttribute<int64_t>("bins") : 0;
        if (!IsWidth(width) || bins < 0 || bins > MOST_EMBEDDING_BINS)
        {
            RefuseDamagedModel(group, "its 'width' or 'bins' is out of range");
        }
        m_design.width = width;
        m_design.bins = bins;
        NetworkClassifier::Load(group, features, classes);
    }

  private:
    Network Build(std::size_t features, std::size_t classes) const override
    {
        if (features > MOST_INPUTS)
        {
            throw Error(fmt::format("{} takes at most {} inputs, and these features make {}. "
                                    "Select fewer, or choose another model.",
                                    m_plan.trainer.model,
                                    MOST_INPUTS,
                                    features));
        }
        Network network{BuildLayers(m_design, features, LogitCount(classes)), features, classes};
        if (!m_design.paperForm)
        {
            network.ranks.emplace();
        }
        return network;
    }

    TrainingCurve Train(Network& network,
                        const Samples& samples,
                        uint64_t seed,
                        Notes& notes) const override
    {
        const TrainerOptions& trainer = m_plan.trainer;
        const std::size_t inputs = samples.x.columns;
        const std::size_t mostRows =
            MOST_BATCH_VALUES / (inputs * (VALUES_PER_POSITION * m_design.width / PAPER_WIDTH +
                                           m_design.bins + m_design.heads * inputs));
        if (std::min({trainer.batchRows, trainer.epochRows, samples.x.rows}) > mostRows)
        {
            throw Error(fmt::format("{} parameter 'batch_size' is {}, and the limit for {} inputs "
                                    "is {}. Lower it.",
                                    trainer.model,
                                    trainer.batchRows,
                                    inputs,
                                    mostRows));
        }
        return TrainWithValidation(network, samples, m_plan, seed, notes);
    }

    NetworkDesign m_design;
    TrainingPlan m_plan;
};

} // namespace

ClassifierFactory
SequenceNetworkFactory(Architecture architecture)
{
    return [architecture](ParamReader& params) {
        return std::make_unique<SequenceNetwork>(architecture, params);
    };
}

} // namespace ns3::wsn
