// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_EXPLANATION_H
#define WSN_EXPLANATION_H

#include "ns3/wsn-pipeline.h"

namespace ns3::wsn
{

struct Importance
{
    std::string feature;
    double meanSize; ///< its mean absolute Shapley value, over the rows and the classes
    double share;    ///< of all features' mean sizes; 0 if they are all 0
};

/**
 * Shapley values of some rows of a table. A feature is a column of the data, however many inputs it
 * becomes. For each row and class, the base and the features' values add up to the model's output.
 */
struct Explanation
{
    /// For trees "tree-shap", which is exact; for other models "sampled".
    std::string method;
    /// What the output is: "probability", or for boosted trees "log-odds" or "margin".
    std::string unit;
    std::size_t referenceRows{0}; ///< how many rows "sampled" compared each row with
    std::vector<std::string> features;
    std::vector<std::string> classes;
    std::vector<std::size_t> rows;       ///< the places of the explained rows in the table
    Matrix probabilities;                ///< [rows][classes]
    std::vector<double> base;            ///< [classes]
    Matrix values;                       ///< [rows][classes * features], class after class
    std::vector<Importance> importances; ///< the largest first

    /// [features]: the values of the row `rows[i]` for the class `label`.
    std::vector<double> ValuesOf(std::size_t i, std::size_t label) const;
};

/// How many rows this kind of model explains in well under a minute.
std::size_t RowsToExplain(const Pipeline& pipeline);
/// At most `most` of the `candidates`, in their order, drawn by the seed.
std::vector<std::size_t> DrawRows(const std::vector<std::size_t>& candidates,
                                  std::size_t most,
                                  uint64_t seed);

/// Explains these rows of the table, which may be none. A row's values do not depend on which other
/// rows are explained. For a model that is not trees, it throws if the table has no two rows that
/// differ.
Explanation Explain(const Pipeline& pipeline,
                    const Table& table,
                    const std::vector<std::size_t>& rows,
                    uint64_t seed);

/// The verdict on the row `explanation.rows[i]`, and what in that row is unlike the `honest` rows
/// of nodes in the same role. The text starts with `subject`, such as "Row 12".
std::string DescribeVerdict(const Table& table,
                            const Table& honest,
                            const Explanation& explanation,
                            std::size_t i,
                            const std::string& subject);

/// Up to 20,000 of its rows that are labelled normal, or that are judged so if it has no labels. If
/// the model has no class normal, any of its rows.
Table FindHonestRows(const Pipeline& pipeline, const Table& table);

} // namespace ns3::wsn

#endif // WSN_EXPLANATION_H
