// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_MLSTL_PAPER_H
#define WSN_MLSTL_PAPER_H

// What MLSTL-WSN states: Talukder et al. 2024, arXiv:2402.13277.

#include "ns3/wsn-figures.h"
#include "ns3/wsn-pipeline-options.h"

namespace ns3::wsn::mlstl
{

inline constexpr std::size_t PAPER_FOLDS = 10;

enum class Protocol
{
    Honest, ///< what CrossValidate does by default
    Paper,  ///< leaky: resampled before the split, with ids and the clock as features
};

/// From the name on the command line. An unknown one throws, with the near matches.
Protocol ParseProtocol(const std::string& name);
std::string NameOf(Protocol protocol);

/// What one model is asked to learn, and from which rows.
struct Case
{
    Protocol protocol;
    Task task;
    Resampling resampling;
    std::string model;

    /// Such as "paper-leaky/binary/none/knn".
    std::string Name() const;
};

/// Under their names in the registry.
std::vector<std::string> PaperModels();
/// The paper's 24, in the order of its tables.
std::vector<Case> PaperCases(Protocol protocol);

/// Accuracy, macro-F1 and RMSE.
NamedFigures PublishedFigures(const Case& of);
std::size_t PublishedRowsAfterSmoteTomek(Task task);

/// Throws unless the data is laid out like WSN-DS. Notes if it does not have WSN-DS's rows.
void RequireLikeWsnDs(const Table& data, Notes& notes);

/// The label, and as features all 18 other columns of the published file, its ids and clock too.
Table PaperColumns(const Table& data);

} // namespace ns3::wsn::mlstl

#endif // WSN_MLSTL_PAPER_H
