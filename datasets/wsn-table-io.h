// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TABLE_IO_H
#define WSN_TABLE_IO_H

#include "ns3/wsn-error.h"
#include "ns3/wsn-table.h"

#include <filesystem>

namespace ns3::wsn
{

struct ReadOptions
{
    std::string label{}; ///< the label's column; empty to go by the layout or the usual names
};

/**
 * Reads CSV (plain or gzipped), HDF5 or SQLite.
 *
 * The label, if there is one, comes back as the category column LABEL_COLUMN with the role Truth.
 * A known layout comes back under this project's column names, with its roles and metadata. Where
 * the runs are known or can be recovered, there is a key column `run`.
 */
Table ReadTable(const std::filesystem::path& path, const ReadOptions& options, Notes& notes);

enum class Layout
{
    Native,
    WsnDs, ///< the header and label spellings of the published WSN-DS file
};

/// Throws unless WriteTable knows the path's extension, so that long work can check first.
void RequireTableExtension(const std::filesystem::path& path);

/// Writes in the format that the extension names. Pair it with PendingFile.
void WriteTable(const Table& table,
                const std::filesystem::path& path,
                Layout layout = Layout::Native);

} // namespace ns3::wsn

#endif // WSN_TABLE_IO_H
