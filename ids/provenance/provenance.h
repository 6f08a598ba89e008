// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PROVENANCE_H
#define WSN_PROVENANCE_H

#include "ids/provenance/row-sketch.h"

#include "ns3/wsn-labels.h"
#include "ns3/wsn-table.h"

#include <optional>

namespace ns3::wsn
{

/// Metadata: the user vouches that no row is synthetic, whatever the rows look like.
inline constexpr const char* REAL_ROWS_KEY = "real_rows";

/// What a model learned from, as far as that decides what it may be scored on.
struct Provenance
{
    /// For a model that is about to learn from the table. The sketch is of bounded size.
    static Provenance Of(const Table& training, Task task);
    /// The same for one test table, with a sketch of every row. `training` may be a schema.
    static Provenance Against(const Table& training, Task task, const Table& tested);

    void Save(Hdf5Group& model) const;
    static Provenance Load(const Hdf5Group& model, Task task);

    std::string view{}; ///< empty if the training rows state none
    Task task{Task::Multiclass};
    std::vector<std::string> classes{}; ///< those that have training rows
    std::vector<std::string> seeds{};
    std::vector<double> headDistancesM{}; ///< the least of ExactHeadDistances, sorted
    RowSketch sketch{};
};

/**
 * Why scores on `tested` would mislead; nothing if they would not. Every path to a score asks this.
 * `trainedOn` names the model or its data. Folds of one table pass an empty provenance, and a live
 * network passes its schema.
 */
std::optional<std::string> WhyNotScore(const Table& tested,
                                       const Provenance& learned = {},
                                       const std::string& trainedOn = "");

/// Throws that reason, if there is one.
void RequireScorable(const Table& tested,
                     const Provenance& learned = {},
                     const std::string& trainedOn = "");

/// One of those reasons: only one side has class codes.
std::optional<std::string> WhyClassesDiffer(const Table& tested, const Provenance& learned);

/// How the rows show that SMOTE or its kin made many of them, in any tool; nothing if they do not.
/// Such a row lies on the line between two rows of its class, to the last digit.
std::optional<std::string> DescribeBlends(const Table& table);

} // namespace ns3::wsn

#endif // WSN_PROVENANCE_H
