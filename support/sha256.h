// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SHA256_H
#define WSN_SHA256_H

#include <filesystem>
#include <string>
#include <string_view>

namespace ns3::wsn
{

/// In hexadecimal, as sha256sum prints it.
std::string Sha256(std::string_view bytes);
std::string Sha256OfFile(const std::filesystem::path& path);

} // namespace ns3::wsn

#endif // WSN_SHA256_H
