// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_H
#define WSN_DATASETS_H

#include "datasets/audit/audit.h"
#include "datasets/audit/table-summary.h"
#include "ids/preprocess/context.h"
#include "test/fuzz/fuzz.h"

#include "ns3/wsn-table-io.h"

namespace ns3::wsn::fuzz
{

/// Reads a dataset, and does with it what relies on the reader's checks.
inline void
UseDataset(const Paths& paths, const ReadOptions& options)
{
    Notes notes;
    const Table table = ReadTableFiles(paths, options, notes).table;
    Summarise(table, notes);
    AuditTable(table);
    WriteTable(table, "out.csv");
    ContextStage().Apply(table);
}

} // namespace ns3::wsn::fuzz

#endif // WSN_DATASETS_H
