// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DESCRIBE_TABLE_H
#define WSN_DESCRIBE_TABLE_H

#include "datasets/audit/audit.h"
#include "datasets/audit/table-summary.h"
#include "jobs/job-output.h"

// What `inspect` and a data sheet both say. Each function adds to the section, and returns the same
// as JSON.

namespace ns3::wsn
{

/// In whole, with the columns' units and meanings.
Json DescribeColumns(const Table& table,
                     const TableSummary& summary,
                     doc::Detail detail,
                     doc::Section& section);

/// Of a table with that many rows.
Json DescribeAudit(const Audit& audit, std::size_t rows, doc::Section& section);

/// A name, a count, and its share of the whole.
doc::Tabular::Row ShareRow(const std::string& name, std::size_t part, std::size_t whole);

} // namespace ns3::wsn

#endif // WSN_DESCRIBE_TABLE_H
