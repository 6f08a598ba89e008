// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_FINGERPRINT_H
#define WSN_FINGERPRINT_H

#include "ns3/wsn-table.h"

#include <filesystem>

namespace ns3::wsn
{

/// A short name for some content, from SHA-1: other content, or another order, gets another name.
std::string Fingerprint(const std::vector<std::string>& texts);

/// Of the columns' names, types, roles and values, whatever file they came from.
std::string FingerprintOfColumns(const Table& table);

/// Of the bytes. A file that cannot be read counts as empty.
std::string FingerprintOfFile(const std::filesystem::path& path);

} // namespace ns3::wsn

#endif // WSN_FINGERPRINT_H
