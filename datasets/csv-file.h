// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_CSV_FILE_H
#define WSN_DATASETS_CSV_FILE_H

#include "ns3/wsn-table-io.h"

namespace ns3::wsn
{

/// As ReadTableFile, for text.
TableFile ReadCsv(const std::filesystem::path& path,
                  bool gzip,
                  const ReadOptions& options,
                  Notes& notes);

/// The layout decides only the header line and the line ends: the columns are the table's.
void WriteCsv(const Table& table, const std::filesystem::path& path, bool gzip, Layout layout);

} // namespace ns3::wsn

#endif // WSN_DATASETS_CSV_FILE_H
