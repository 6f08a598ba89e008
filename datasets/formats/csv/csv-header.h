// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CSV_HEADER_H
#define WSN_CSV_HEADER_H

#include "datasets/formats/csv/csv-rows.h"

#include "ns3/wsn-table-io.h"

namespace ns3::wsn
{

struct CsvHeader
{
    std::vector<std::string> names;
    std::vector<std::string> cells; ///< as they stand in the file; none if it has no header
};

/// Finds a name for each column, as ReadCsv does. Throws unless the file has a row of data.
CsvHeader ReadCsvHeader(const std::filesystem::path& path,
                        const CsvDialect& dialect,
                        const ReadOptions& options,
                        const std::vector<std::string>& earlierHeader,
                        Notes& notes);

} // namespace ns3::wsn

#endif // WSN_CSV_HEADER_H
