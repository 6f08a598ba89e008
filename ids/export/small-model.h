// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SMALL_MODEL_H
#define WSN_SMALL_MODEL_H

#include "ids/export/c-export.h"

namespace ns3::wsn
{

/// The search for the best model whose exported C fits in `maxBytes` of flash.
struct SmallModelSearch
{
    /// Balancing the classes makes a few shallow trees raise many false alarms.
    static constexpr Resampling USUAL_RESAMPLING = Resampling::None;
    /// The tree models that every installation has.
    static std::vector<std::string> UsualModels();

    /// Trees are tried at several depths, with as many as fit, and a network at the largest sizes
    /// that fit. Their given params hold.
    std::vector<ModelChoice> models;
    std::size_t maxBytes{0};

    struct Candidate
    {
        ModelChoice model;
        std::size_t flashBytes;
        double macroF1; ///< on the validation rows
    };

    struct Outcome
    {
        Pipeline pipeline; ///< its options hold the settings that were found
        Footprint footprint;
        std::string heldOut;               ///< as in Folds
        std::vector<Candidate> candidates; ///< the best first
    };

    /// Throws unless every model can be exported.
    void Validate() const;
    /// Ranks the candidates on a fifth of the groups of `training`, having fitted them on the rest,
    /// and then fits the best on all. The model and params of `options` are not read.
    Outcome Run(const Table& training, const PipelineOptions& options, Notes& notes) const;
};

} // namespace ns3::wsn

#endif // WSN_SMALL_MODEL_H
