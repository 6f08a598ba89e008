// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_KEYS_H
#define WSN_KEYS_H

#include "ns3/wsn-table.h"

namespace ns3::wsn
{

/// Whether the header left this column without a name, as pandas does with its index.
bool IsUnnamed(const std::string& name);

/// Whether a column says which row it is, who sent it or when, by its name or by its values. A
/// model would learn such a column by heart.
bool LooksLikeKey(const Table& table, const Column& column);

} // namespace ns3::wsn

#endif // WSN_KEYS_H
