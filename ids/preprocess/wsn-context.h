// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CONTEXT_H
#define WSN_CONTEXT_H

#include "ns3/wsn-table.h"

namespace ns3::wsn
{

/// The derived features. One stage serves one stream of records: a file, or a running simulation.
class ContextStage
{
  public:
    /// The rows with the derived columns added. Give it whole rounds, in order: a file at once, or
    /// round by round, with the same result. It reads no truth column. Throws, even for no rows,
    /// if the table lacks the timing or the columns that it needs.
    Table Apply(Table rows);
};

} // namespace ns3::wsn

#endif // WSN_CONTEXT_H
