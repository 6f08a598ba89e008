// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_BLENDS_H
#define WSN_BLENDS_H

#include "ns3/wsn-table.h"

#include <optional>

namespace ns3::wsn
{

/// How the rows show that SMOTE or its kin made many of them, in any tool; nothing if they do not.
/// Such a row lies on the line between two rows of its class, to the last digit.
std::optional<std::string> DescribeBlends(const Table& table);

} // namespace ns3::wsn

#endif // WSN_BLENDS_H
