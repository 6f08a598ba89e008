// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/text-file.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-output.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <sstream>

namespace ns3::wsn
{

std::string
ReadText(const std::filesystem::path& path)
{
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

std::string
ReadLines(const std::filesystem::path& path)
{
    std::string text = boost::replace_all_copy(ReadText(path), "\r\r\n", "\n");
    boost::replace_all(text, "\r\n", "\n");
    std::replace(text.begin(), text.end(), '\r', '\n');
    return text;
}

void
WriteText(const std::filesystem::path& path, const std::string& text)
{
    PendingFile pending(path, true);
    std::ofstream file(pending.Path(), std::ios::binary);
    file << text;
    file.close();
    if (!file)
    {
        throw Error(fmt::format("cannot write {}. Check that the disk has room.", path.string()),
                    Error::Kind::Failure);
    }
    pending.Commit();
}

} // namespace ns3::wsn
