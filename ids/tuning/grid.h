// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_GRID_H
#define WSN_GRID_H

#include "ns3/wsn-pipeline-options.h"

namespace ns3::wsn
{

/// The values to try for each of a model's settings, as they would be typed.
using Grid = std::map<std::string, std::vector<std::string>>;

inline constexpr std::size_t MOST_CANDIDATES = 10'000;

struct TuningOptions
{
    bool paperGrids{false}; ///< for the models that take no key of `own`
    Grid own{};
    std::size_t innerFolds{5};
    /// Starts from the defaults, varies one key after another, and scores on one inner fold.
    bool stepwise{false};

    bool IsOn() const;
};

/// From "KEY=A,B,C" texts. Throws on a repeated key or value.
Grid ParseGrid(const std::vector<std::string>& axes);
std::vector<std::string> FormatGrid(const Grid& grid);

/// What to search for this model; empty if nothing. Its params are fixed, and leave a paper's grid.
Grid GridOf(const ModelChoice& model, const TuningOptions& tuning);

/// Every combination, with the last key changing fastest. None for an empty grid.
std::vector<Params> Combinations(const Grid& grid);

/// The model's defaults for the grid's keys, and then one key with each of its other values. None
/// for an empty grid.
std::vector<Params> Steps(const ModelChoice& model, const Grid& grid);

/// The model with these settings too.
ModelChoice WithParams(ModelChoice model, const Params& params);

/// Throws on a key that no model takes or that is also fixed, on a value out of range, on too many
/// combinations, and if tuning is on with nothing to search. Notes the models that are not tuned.
void RequireSearchable(const std::vector<ModelChoice>& models,
                       const TuningOptions& tuning,
                       Notes& notes);

} // namespace ns3::wsn

#endif // WSN_GRID_H
