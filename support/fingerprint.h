// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_FINGERPRINT_H
#define WSN_FINGERPRINT_H

#include <filesystem>
#include <string>
#include <vector>

namespace ns3::wsn
{

/// A short name for some content, from SHA-1: other content, or another order, gets another name.
std::string Fingerprint(const std::vector<std::string>& texts);

/// Of the bytes, for comparison within one build. A file that cannot be read counts as empty.
std::string FingerprintOfFile(const std::filesystem::path& path);

/// Of this library, the program that uses it, and the user's code. The version is not enough:
/// whoever works on a model changes its code between two jobs.
std::string FingerprintOfBuild();

/// Adds a plug-in or a Python model to that, as one of the job's Registrations.
void AddToFingerprintOfBuild(const std::string& fingerprint);

} // namespace ns3::wsn

#endif // WSN_FINGERPRINT_H
