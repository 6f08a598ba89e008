// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/sha256.h"

#include <boost/iostreams/device/mapped_file.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>

#include <array>

namespace ns3::wsn
{

std::string
Sha256(std::string_view bytes)
{
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string
Sha256OfFile(const std::filesystem::path& path)
{
    const boost::iostreams::mapped_file_source file(path.string());
    return Sha256({file.data(), file.size()});
}

} // namespace ns3::wsn
