// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_MLSTL_PAPER_H
#define WSN_MLSTL_PAPER_H

// What MLSTL-WSN states: Talukder et al. 2024, arXiv:2402.13277.

#include "ns3/wsn-pipeline-options.h"

namespace ns3::wsn::mlstl
{

inline constexpr std::size_t PAPER_FOLDS = 10;

/// Under their names in the registry.
std::vector<std::string> PaperModels();

/// Fractions.
struct PublishedScores
{
    double accuracy;
    double macroF1;
    double rmse;
};

PublishedScores Published(const std::string& model, Task task, Resampling resampling);
std::size_t PublishedRowsAfterSmoteTomek(Task task);

/// Throws unless the data is laid out like WSN-DS. Notes if it does not have WSN-DS's rows.
void RequireLikeWsnDs(const Table& data, Notes& notes);

/// The label, and as features all 18 other columns of the published file, its ids and clock too.
Table PaperColumns(const Table& data);

} // namespace ns3::wsn::mlstl

#endif // WSN_MLSTL_PAPER_H
