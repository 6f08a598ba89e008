// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/fingerprint.h"

#include "support/own-files.h"
#include "support/registrations.h"

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>

#include <fstream>
#include <set>

namespace ns3::wsn
{

using boost::uuids::name_generator_sha1;
using boost::uuids::uuid;

namespace
{

std::multiset<std::string> g_userCode;

} // namespace

std::string
Fingerprint(const std::vector<std::string>& texts)
{
    uuid digest{};
    for (const std::string& text : texts)
    {
        digest = name_generator_sha1(digest)(text);
    }
    return to_string(digest);
}

std::string
FingerprintOfFile(const std::filesystem::path& path)
{
    constexpr std::size_t BLOCK_BYTES = 1 << 16;
    std::ifstream file(path, std::ios::binary);
    std::vector<char> block(BLOCK_BYTES);
    uuid digest{};
    while (file.read(block.data(), BLOCK_BYTES).gcount() > 0)
    {
        // SHA-1 of every byte would take a tenth of a second for this library alone.
        const std::size_t hash =
            std::hash<std::string_view>()(std::string_view(block.data(), file.gcount()));
        digest = name_generator_sha1(digest)(&hash, sizeof(hash));
    }
    return to_string(digest);
}

std::string
FingerprintOfBuild()
{
    static const std::string loaded =
        Fingerprint({FingerprintOfFile(LibraryFile()), FingerprintOfFile("/proc/self/exe")});
    std::vector<std::string> parts{loaded};
    parts.insert(parts.end(), g_userCode.begin(), g_userCode.end());
    return Fingerprint(parts);
}

void
AddToFingerprintOfBuild(const std::string& fingerprint)
{
    Registrations::AddUndo([entry = g_userCode.insert(fingerprint)] { g_userCode.erase(entry); });
}

} // namespace ns3::wsn
