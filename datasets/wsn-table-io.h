// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TABLE_IO_H
#define WSN_TABLE_IO_H

#include "ns3/wsn-error.h"
#include "ns3/wsn-table.h"

#include <filesystem>
#include <functional>

namespace ns3::wsn
{

using Paths = std::vector<std::filesystem::path>;

struct ReadOptions
{
    std::string label{}; ///< a column's name or position from 1; empty to go by the usual names
    /// The rows are for testing, so their labels must not decide which columns are features.
    bool forTesting{false};
};

/**
 * Reads CSV or ARFF (plain, compressed or in an archive), HDF5 or SQLite.
 *
 * The label, if there is one, comes back as the category column LABEL_COLUMN with the role Truth.
 * A known layout comes back under this project's column names, with its roles and metadata. Where
 * the runs are known or can be recovered, there is a key column `run`. A column that only restates
 * the label has the role Truth.
 */
Table ReadTable(const std::filesystem::path& path, const ReadOptions& options, Notes& notes);

/// A table, and what its files turned out to be, in words for the user.
struct TableFile
{
    Table table;
    std::string format{};
    std::string layout{};
};

/// As ReadTable, for the rows of all the files in turn, with the columns that they share.
TableFile ReadTableFiles(const Paths& paths, const ReadOptions& options, Notes& notes);

enum class Layout
{
    Native,
    WsnDs, ///< the header and label spellings of the published WSN-DS file
};

/// Writes in the format that the extension names. Pair it with PendingFile.
void WriteTable(const Table& table,
                const std::filesystem::path& path,
                Layout layout = Layout::Native);

struct ConvertOptions
{
    ReadOptions read{};
    Layout layout{Layout::Native};
    bool force{false};
    std::function<Table(Table)> change{}; ///< if set, the records are written as it returns them
};

/// Copies a dataset, with its other tables where the new format has room for them, and notes what
/// it has no room for. Of several, it joins the records. The output appears whole or not at all.
/// Returns the records.
Table ConvertDataset(const Paths& from,
                     const std::filesystem::path& to,
                     const ConvertOptions& options,
                     Notes& notes);

} // namespace ns3::wsn

#endif // WSN_TABLE_IO_H
