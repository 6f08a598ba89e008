// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_DATASET_READER_H
#define WSN_DATASETS_DATASET_READER_H

#include "datasets/formats/stored.h"

#include "ns3/wsn-table-io.h"

namespace ns3::wsn
{

struct Dataset
{
    TableFile records;
    Tables others{}; ///< those of a single file, if they were wanted
};

/// Reads one file of any format, or joins the records of several.
Dataset ReadDataset(const Paths& paths, const ReadOptions& options, Wanted wanted, Notes& notes);

} // namespace ns3::wsn

#endif // WSN_DATASETS_DATASET_READER_H
