// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_FOREIGN_H
#define WSN_DATASETS_FOREIGN_H

#include "datasets/formats/table-builder.h"

// HDF5 and SQLite files that other programs wrote. Each function gives nothing for one of our own.

namespace ns3::wsn
{

/// One dataset for each column, or a matrix `X` and a vector `y`.
std::optional<PlainTable> ReadForeignHdf5(const std::filesystem::path& path,
                                          const ReadOptions& options,
                                          Notes& notes);
/// A database of one table.
std::optional<PlainTable> ReadForeignSqlite(const std::filesystem::path& path,
                                            const ReadOptions& options,
                                            Notes& notes);

} // namespace ns3::wsn

#endif // WSN_DATASETS_FOREIGN_H
