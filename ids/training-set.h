// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TRAINING_SET_H
#define WSN_TRAINING_SET_H

#include "ids/preprocess/encoder.h"
#include "ids/provenance/home-ground.h"
#include "ids/provenance/provenance.h"

#include "ns3/wsn-pipeline.h"

namespace ns3::wsn
{

/// What a pipeline learns from its training rows before the classifier sees them.
struct Preparation
{
    PipelineOptions options;
    std::vector<std::string> labelOrder; ///< every class that the label names, for this task
    Encoder encoder;
    Provenance provenance;
    HomeGround homeGround{};
};

/// Rows that are encoded and resampled once, for any number of classifiers.
struct TrainingSet
{
    Preparation preparation;
    Resampled rows;
    Ranking ranking; ///< empty without selection
};

/// The exact distance to the base station tells one sensor from all others, so a model would learn
/// a simulation's attackers by heart. It learns from a few steps of distance instead. Nothing for
/// data that is not simulated.
std::optional<Table> WithCoarseDistances(const Table& training);

/// Every row must have a label. The model of `options` only resolves their signs. Throws if there
/// are fewer than two classes.
TrainingSet PrepareTraining(const Table& given, const PipelineOptions& options, Notes& notes);

/// The same for the model of `options`. An OutlierDetector gets the normal rows alone, with neither
/// selection nor resampling.
TrainingSet PrepareFor(const Table& given, PipelineOptions options, Notes& notes);

/// Fits a model on the set that several share, which was prepared from `training` by `options`. A
/// model that this set does not suit has its own made.
Pipeline FitOnShared(const TrainingSet& set,
                     const Table& training,
                     PipelineOptions options,
                     const ModelChoice& model,
                     Notes& notes);

/**
 * The table after the task's labelling and the resampling of `options`, in its original units, with
 * SYNTHETIC_COLUMN. Real rows keep their values. A synthetic row has no keys and no truth but its
 * label; where a feature is text or missing, it takes after the nearer of its two parents.
 */
Table ResampleTable(const Table& table, const PipelineOptions& options, Notes& notes);

} // namespace ns3::wsn

#endif // WSN_TRAINING_SET_H
