// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATA_SHEET_H
#define WSN_DATA_SHEET_H

#include "datasets/layouts/labels.h"
#include "ids/evaluate/split.h"
#include "jobs/job-output.h"

#include "ns3/wsn-table-io.h"

namespace ns3::wsn
{

/// One file of a split, as it was written.
struct SplitFile
{
    std::string name;
    std::size_t rows{0};
    ClassRowCounts labels{};
    std::string sha256{};
    std::string checksum{}; ///< of its values
};

/// All that a reader of a published split must know, from the data itself.
struct DataSheet
{
    /// `data` holds the rows that were split, and `sources` are its files.
    DataSheet(const TableFile& data,
              const Paths& sources,
              const Split& split,
              const SplitOptions& options,
              const std::vector<SplitFile>& files,
              const std::string& command);

    doc::Document document;
    doc::Section summary; ///< the files and their classes, for the terminal
    Json json;
};

} // namespace ns3::wsn

#endif // WSN_DATA_SHEET_H
