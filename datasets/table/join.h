// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_JOIN_H
#define WSN_JOIN_H

#include "ns3/wsn-error.h"
#include "ns3/wsn-table.h"

namespace ns3::wsn
{

using Metadata = decltype(Table::metadata);

/// Removes the entries that `other` lacks, or has with another value.
void KeepSharedMetadata(Metadata& metadata, const Metadata& other);
/// Removes a RoundTiming of which only some keys are left, and says whether it did.
bool DropPartialTiming(Metadata& metadata);

/// Throws if some of the tables give their attacks codes, and others names.
void RequireLabelsOfOneKind(const std::vector<Table>& parts);

/**
 * The rows of all the parts in turn, with the columns and the metadata that they share, under the
 * name `source`. Each row keeps its seed and its mark as synthetic, and different runs that had one
 * number get their own. Throws if the parts have different views, or if only some have a label.
 */
Table JoinTables(std::vector<Table> parts, const std::string& source, Notes& notes);

} // namespace ns3::wsn

#endif // WSN_JOIN_H
