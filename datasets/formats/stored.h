// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_STORED_H
#define WSN_DATASETS_STORED_H

#include "ns3/wsn-table.h"

#include <cstdint>
#include <filesystem>

// The formats that keep all that a table knows: HDF5 and SQLite.

namespace ns3::wsn
{

inline constexpr const char* RECORDS_TABLE = "records";
inline constexpr const char* FORMAT_VERSION_KEY = "format_version";
inline constexpr int64_t DATASET_FORMAT_VERSION = 1;

/// A file's tables by name. The metadata is that of RECORDS_TABLE, which is always there.
using Tables = std::map<std::string, Table>;
using TableViews = std::map<std::string, const Table*>;

enum class Wanted
{
    Records,
    AllTables,
};

Tables ReadHdf5(const std::filesystem::path& path, Wanted wanted);
Tables ReadSqlite(const std::filesystem::path& path, Wanted wanted);
void WriteSqlite(const TableViews& tables, const std::filesystem::path& path);

/// A column's name as that of an HDF5 dataset, in which a slash would start a group.
std::string Hdf5Name(const std::string& column);

void RequireKnownVersion(const std::string& source, int64_t version);
[[noreturn]] void RefuseAsNoDataset(const std::string& source);

/// A column without rows, from the words that a file has for its type and role.
Column StoredColumn(const std::string& source,
                    const std::string& name,
                    const std::string& type,
                    const std::string& role);

} // namespace ns3::wsn

#endif // WSN_DATASETS_STORED_H
