// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_LAYOUT_WSN_DS_H
#define WSN_DATASETS_LAYOUT_WSN_DS_H

#include "ns3/wsn-error.h"
#include "ns3/wsn-table.h"

namespace ns3::wsn
{

/// The published header's names, without their padding.
std::vector<std::string> WsnDsColumnNames();

/// Whether these cells, from a file without a header, are a row of WSN-DS, with or without its
/// label.
bool IsWsnDsRow(const std::vector<std::string>& cells);

/// Our name for a column of WSN-DS, as the file or its copies spell it; empty for any other.
std::string FromWsnDsName(const std::string& name);

/// Our name for a class. One that WSN-DS does not have stays as it is.
std::string FromWsnDsLabel(const std::string& label);

/// The columns that keep the file's own `id` and `who CH`, without rows.
std::vector<Column> WsnDsKeyColumns();

/// Works out `node`, `head_id`, `round` and `run`, as far as the table allows. `joined` says that
/// its rows are those of several files.
void AddWsnDsKeys(Table& table, bool joined, Notes& notes);

/// The published file's columns, names and labels. Throws if they cannot express these records.
Table ToWsnDs(const Table& records);

/// The columns that ToWsnDs neither writes nor lets a reader work out.
std::vector<std::string> LostInWsnDs(const Table& records);

} // namespace ns3::wsn

#endif // WSN_DATASETS_LAYOUT_WSN_DS_H
