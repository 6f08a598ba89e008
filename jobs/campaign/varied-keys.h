// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_VARIED_KEYS_H
#define WSN_VARIED_KEYS_H

#include "ns3/wsn-table.h"

namespace ns3::wsn
{

/// A row for each of these resolved scenarios, and a column for each key in which they differ. It
/// is empty where a scenario lacks the key. The keys of attacks are truth.
Table FindVariedKeys(const std::vector<std::string>& scenarios);

} // namespace ns3::wsn

#endif // WSN_VARIED_KEYS_H
