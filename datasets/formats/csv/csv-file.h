// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_CSV_FILE_H
#define WSN_DATASETS_CSV_FILE_H

#include "datasets/formats/table-builder.h"

#include "ns3/wsn-table-io.h"

namespace ns3::wsn
{

struct CsvDialect;

/// CSV or ARFF, packed or not. A file without a header takes `earlierHeader`, that of the part
/// before it, if that fits.
PlainTable ReadText(const std::filesystem::path& path,
                    const ReadOptions& options,
                    const std::vector<std::string>& earlierHeader,
                    Notes& notes);

struct CsvHeader
{
    std::vector<std::string> names;
    std::vector<std::string> cells; ///< as they stand in the file; none if it has no header
};

/// Finds a name for each column, as ReadText does. Throws unless the file has a row of data.
CsvHeader ReadCsvHeader(const CsvDialect& dialect,
                        const ReadOptions& options,
                        const std::vector<std::string>& earlierHeader,
                        Notes& notes);

/// The layout decides only the header line and the line ends: the columns are the table's.
void WriteCsv(const Table& table, const std::filesystem::path& path, bool gzip, Layout layout);

} // namespace ns3::wsn

#endif // WSN_DATASETS_CSV_FILE_H
