// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PHRASES_H
#define WSN_PHRASES_H

#include "ns3/wsn-table.h"

namespace ns3::wsn
{

/// What a value of one of the records' columns says of a node, as the start of a sentence with {}
/// for the number. It has no {} if the value is a flag or a sign. Null for any other column.
/// In the `reported` view, some columns count what arrived, and not what was sent.
const char* FindPhrase(const std::string& column, double value, bool reported = false);

/// Whether the column has a phrase, and tells of the node's own doing, not of its circumstances.
bool IsConduct(const std::string& column);

} // namespace ns3::wsn

#endif // WSN_PHRASES_H
