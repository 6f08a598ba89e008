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

/// From the texts on the command line. A bad one throws, and says what is allowed.
Selection ParseSelection(const std::string& name);
RankingModel ParseRankingModel(const std::string& name);

std::string NameOf(Selection selection);
std::string NameOf(RankingModel model);

/// The ranking model learns from every row, and is explained on at most so many, drawn by the seed.
inline constexpr std::size_t RANKING_ROWS = 20'000;

/// [inputs]: the mean size of each one's TreeSHAP values, in a model with its default settings.
std::vector<double> ShapImportances(const Samples& samples, RankingModel model, uint64_t seed);

/// The fewest inputs whose importances reach that share of the total, the most important first.
/// None if the total is 0.
std::vector<std::size_t> MostImportant(const std::vector<double>& importances, double share);

struct RankedInput
{
    std::string name{};
    double meanSize{0};       ///< of its TreeSHAP values
    double share{0};          ///< of all inputs' mean sizes; 0 if they are all 0
    std::size_t timesKept{0}; ///< 0 or 1, but in a mean of rankings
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

/// A note lists the kept inputs by their `names`.
Selected SelectByShap(const Samples& samples,
                      const std::vector<std::string>& names,
                      const SelectionOptions& options,
                      uint64_t seed,
                      Notes& notes);

} // namespace ns3::wsn

#endif // WSN_SELECTION_H
