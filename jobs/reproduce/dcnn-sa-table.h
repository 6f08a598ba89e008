// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DCNN_SA_TABLE_H
#define WSN_DCNN_SA_TABLE_H

#include "ids/evaluate/paired-test.h"
#include "results/cells.h"
#include "results/result-store.h"

namespace ns3::wsn::dcnnsa
{

inline constexpr const char* PAPER = "dcnn-sa";

enum class Part
{
    Models,   ///< the paper's network against the other classifiers
    Ablation, ///< with and without attention, and with and without selection
    Sweep,    ///< of the share of SHAP importance that is kept
};

/// From the name on the command line. An unknown one throws, with the near matches.
Part ParsePart(const std::string& name);
std::string NameOf(Part part);

struct Case
{
    std::string model;
    std::optional<double> share; ///< that selection keeps; nothing for all inputs

    /// Such as "dcnn/shap-0.95" or "dcnn/all".
    std::string CellName() const;
    /// Whether it is the paper's whole system, which is in every part.
    bool IsMain() const;
};

struct Line
{
    Part part;
    Case of;
    std::optional<Cell> cell{}; ///< nothing if not run

    /// "done" or "not run".
    std::string Status() const;
    /// The same names in every line.
    NamedFigures Figures() const;
};

/// Those of all parts, without cells.
std::vector<Line> PaperLines();

/// A feature's Shapley values for the probability of attack, in the explained rows of one outcome.
struct OutcomeFeature
{
    std::string outcome; ///< "false alarm", "miss", "detection" or "normal"
    std::size_t rows;
    std::string feature;
    double mean;
    double meanSize;
};

/// The paper's tables, as far as their cells are finished.
struct ComparisonTable
{
    explicit ComparisonTable(const Cells& finished);

    /// The tables that doc/dcnn-sa.md describes.
    void Store(ResultStore& store) const;

    std::vector<Line> lines;
    Cells cells;                   ///< those of the lines, each once
    std::optional<Cell> main{};    ///< nothing if not run
    std::vector<PairedTest> tests; ///< of the main cell against each other; none without folds
    std::vector<OutcomeFeature> outcomeFeatures; ///< the main cell's; in an outcome, largest first
    std::string conclusion;
    Notes notes; ///< those of the fits, each once
};

} // namespace ns3::wsn::dcnnsa

#endif // WSN_DCNN_SA_TABLE_H
