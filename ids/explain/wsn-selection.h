// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SELECTION_H
#define WSN_SELECTION_H

#include "ns3/wsn-error.h"
#include "ns3/wsn-matrix.h"

#include <string>

namespace ns3::wsn
{

enum class Selection
{
    None,
    Shap,
};

enum class RankingModel
{
    Xgboost,
    Lightgbm,
};

struct SelectionOptions
{
    Selection method{Selection::None};
    double share{0.95}; ///< of the total importance, which the kept inputs must reach
    RankingModel model{RankingModel::Xgboost};
};

/// These parse the texts of the command line. A bad text throws an error that says what is allowed.
Selection ParseSelection(const std::string& name);
RankingModel ParseRankingModel(const std::string& name);

std::string NameOf(Selection selection);
std::string NameOf(RankingModel model);

struct RankedInput
{
    std::string name{};
    double meanSize{0};       ///< its mean absolute TreeSHAP value
    double share{0};          ///< of all inputs' mean sizes; 0 if they are all 0
    std::size_t timesKept{0}; ///< 0 or 1; in a mean of rankings, their sum
};

/// The most important first.
using Ranking = std::vector<RankedInput>;

/// Matches inputs by name. One that a ranking lacks, such as a rare category, counts there as 0.
Ranking MeanRanking(const std::vector<Ranking>& rankings);

struct Selected
{
    std::vector<std::size_t> inputs; ///< ascending
    Ranking ranking;                 ///< of all inputs
};

/// Keeps the fewest inputs that reach `options.share` of the total SHAP importance. A note lists
/// them by their `names` [inputs].
Selected SelectByShap(const Samples& samples,
                      const std::vector<std::string>& names,
                      const SelectionOptions& options,
                      uint64_t seed,
                      Notes& notes);

} // namespace ns3::wsn

#endif // WSN_SELECTION_H
