// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_MLSTL_TABLE_H
#define WSN_MLSTL_TABLE_H

#include "results/cells.h"
#include "results/result-store.h"

namespace ns3::wsn::mlstl
{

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
    Task task;
    Resampling resampling;
    std::string model;

    /// Such as "paper-leaky/binary/none/knn".
    std::string CellName(Protocol protocol) const;
};

/// The paper's 24, in the order of its tables.
std::vector<Case> PaperCases();

/// A case's figures from one source.
struct Line
{
    std::string source;                 ///< "published", "reproduced" or "honest"
    std::optional<Protocol> protocol{}; ///< nothing for the published
    NamedFigures figures{};             ///< the same names in every line
    std::optional<Cell> cell{};         ///< nothing for the published, or if not run
    std::string whyNotRun{};

    bool Leaky() const;
    /// "published", "done" or "not run".
    std::string Status() const;
};

struct Comparison
{
    Case of;
    std::vector<Line> lines; ///< the published first
};

/// The size of the whole dataset after SMOTETomek, under the paper's protocol.
struct ResampledRows
{
    Task task;
    std::size_t published;
    std::size_t reproduced;
};

/// Published, reproduced and honest figures, side by side.
struct ComparisonTable
{
    /// Has the cases with a finished cell, or with one in `whyNotRun`, which goes by cell name too.
    ComparisonTable(const Cells& finished, const std::map<std::string, std::string>& whyNotRun);

    /// The tables that doc/mlstl.md describes.
    void Store(ResultStore& store) const;

    std::vector<Comparison> comparisons;
    std::vector<ResampledRows> resampledRows;
    Notes notes; ///< those of the cells, each once
};

} // namespace ns3::wsn::mlstl

#endif // WSN_MLSTL_TABLE_H
