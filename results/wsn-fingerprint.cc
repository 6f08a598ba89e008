// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-fingerprint.h"

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>

#include <fstream>
#include <sstream>

namespace ns3::wsn
{
namespace
{

using boost::uuids::name_generator_sha1;
using boost::uuids::uuid;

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
FingerprintOfColumns(const Table& table)
{
    std::vector<std::string> parts;
    for (const Column& column : table.columns)
    {
        const uuid values = name_generator_sha1(uuid{})(column.values.data(),
                                                        column.values.size() * sizeof(double));
        parts.push_back(Fingerprint({column.name,
                                     ToString(column.type),
                                     ToString(column.role),
                                     Fingerprint(column.categories),
                                     to_string(values)}));
    }
    return Fingerprint(parts);
}

std::string
FingerprintOfFile(const std::filesystem::path& path)
{
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return Fingerprint({bytes.str()});
}

} // namespace ns3::wsn
