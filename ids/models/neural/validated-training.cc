// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/validated-training.h"

#include "ids/models/neural/cross-entropy.h"
#include "ids/numeric/float-math.h"
#include "support/progress.h"

#include <fmt/core.h>

namespace ns3::wsn
{
namespace
{

constexpr double RATE_FACTOR = 0.1;

/// Resampling and class weights teach a network other class shares than the real ones. By Bayes'
/// rule, these shifts of its logits move its odds to the shares of the validation rows.
std::vector<float>
ShiftsToRealShares(const Samples& validation, const std::vector<double>& classShares)
{
    std::vector<float> shifts;
    for (const std::vector<uint32_t>& rows : validation.RowsByClass())
    {
        const double learned = classShares[shifts.size()];
        const double real = std::max<double>(rows.size(), 1) / validation.x.rows;
        shifts.push_back(learned > 0 ? static_cast<float>(std::log(real / learned)) : 0);
    }
    if (LogitCount(validation.classes) == 1)
    {
        shifts = {shifts.back() - shifts.front()};
    }
    return shifts;
}

/// The summed cross-entropy of the rows, at their own class shares.
double
ValidationLoss(const Network& network,
               const Samples& validation,
               const std::vector<double>& classShares)
{
    const std::vector<float> shifts = ShiftsToRealShares(validation, classShares);
    Matrix gradient;
    return CrossEntropy(Shifted(network.Logits(validation.x), shifts),
                        OneHot(validation.y, validation.classes),
                        std::vector<float>(validation.classes, 1),
                        1,
                        gradient);
}

} // namespace

bool
Plateau::Record(double loss)
{
    if (loss < best)
    {
        best = loss;
        stalled = 0;
        return true;
    }
    if (++stalled % plan.ratePatience == 0)
    {
        rate *= RATE_FACTOR;
    }
    return false;
}

bool
Plateau::ShouldStop() const
{
    return stalled >= plan.patience;
}

TrainingCurve
TrainWithValidation(Network& network,
                    const Samples& samples,
                    const TrainingPlan& plan,
                    uint64_t seed,
                    Notes& notes)
{
    const std::string& model = plan.trainer.model;
    auto [rows, validation] = HoldOutValidation(samples, plan.validationShare, seed);
    const bool validated = validation.x.rows > 0;
    if (!validated && plan.validationShare > 0)
    {
        notes.push_back(fmt::format("{} has too few rows to set some aside for validation. It "
                                    "stops by its training loss, and chooses no threshold.",
                                    model));
    }
    if (rows.size() > plan.trainer.epochRows)
    {
        notes.push_back(fmt::format("An epoch of {} takes {} of its training rows, drawn at "
                                    "random. The parameter 'epoch_rows' sets this.",
                                    model,
                                    plan.trainer.epochRows));
    }

    Network learner = network;
    Network candidate = network;
    Trainer trainer(learner, samples, std::move(rows), plan.trainer, seed);
    Plateau plateau{plan};
    Progress progress("Training " + model, plan.epochs);
    double keptCrossEntropy = INFINITY;
    std::size_t keptEpoch = 0;
    TrainingCurve curve;
    for (uint32_t epoch = 0; epoch < plan.epochs && !plateau.ShouldStop(); ++epoch)
    {
        const double trainingLoss = trainer.RunEpoch(plateau.rate);
        candidate.parameters = plan.averaged ? trainer.MeanParameters() : learner.parameters;
        const double loss =
            validated ? ValidationLoss(candidate, validation, trainer.ClassShares()) : trainingLoss;
        curve.push_back({plateau.rate,
                         trainingLoss,
                         validated ? std::optional(loss / validation.x.rows) : std::nullopt});
        if (plateau.Record(loss))
        {
            keptEpoch = epoch;
            network.parameters = candidate.parameters;
            keptCrossEntropy = trainer.LatestCrossEntropy();
        }
        progress.Advance();
    }
    trainer.CheckConvergence(keptCrossEntropy, notes);

    if (validated && plan.threshold)
    {
        // The last parameters are the biases of the logits.
        const std::vector<float> shifts =
            ChooseLogitShifts(network.Logits(validation.x),
                              validation,
                              ShiftsToRealShares(validation, trainer.ClassShares()));
        AddTo(&network.parameters[network.parameters.size() - shifts.size()],
              shifts.data(),
              shifts.size());
    }
    curve[keptEpoch].kept = true;
    return curve;
}

} // namespace ns3::wsn
