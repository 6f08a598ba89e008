// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TABLE_COMPARISON_H
#define WSN_TABLE_COMPARISON_H

#include "ns3/wsn-error.h"
#include "ns3/wsn-table.h"

#include <array>
#include <optional>

namespace ns3::wsn
{

/// One feature, in the rows of one class of two tables. Missing values are passed over.
struct ColumnComparison
{
    using Quartiles = std::array<double, 3>;

    std::string name;
    /// Interpolated as by numpy. Empty for text, and without values.
    std::array<std::optional<Quartiles>, 2> quartiles{};
    /// From 0, for the same distribution, to 1, for no overlap: Kolmogorov-Smirnov's for numbers,
    /// and the total variation for text. Empty unless both have values.
    std::optional<double> distance{};
};

/// The rows of one class, or a part of them, in two tables.
struct ClassComparison
{
    std::string label; ///< "all" if either table has no label
    std::string part;  ///< "all", or in LEACH records a role such as "heads with members"
    std::array<std::size_t, 2> rows{};
    std::vector<ColumnComparison> columns{};
};

/// Compares the features that both have, for each class that either has. The notes name the rest.
std::vector<ClassComparison> CompareTables(const Table& first, const Table& second, Notes& notes);

} // namespace ns3::wsn

#endif // WSN_TABLE_COMPARISON_H
