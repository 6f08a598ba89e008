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

/**
 * The rows of all the parts in turn, with the columns and the metadata that they share. Messages
 * call it `source`, or else by the names of the parts.
 *
 * Each row keeps its mark as synthetic, and different runs that had one number get their own. Each
 * row also gets its seed as a key, unless the parts hold nothing but features and the label.
 * Throws if the parts have different views, or if only some have a label, or only some class codes.
 */
Table JoinTables(std::vector<Table> parts, Notes& notes, std::string source = "");

} // namespace ns3::wsn

#endif // WSN_JOIN_H
