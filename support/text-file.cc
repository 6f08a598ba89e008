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
WithLineFeeds(std::string text)
{
    boost::replace_all(text, "\r\r\n", "\n");
    boost::replace_all(text, "\r\n", "\n");
    std::replace(text.begin(), text.end(), '\r', '\n');
    return text;
}

void
WriteText(const std::filesystem::path& path, const std::string& text)
{
    PendingFile pending(path, true);
    WritePendingText(pending.Path(), text);
    pending.Commit();
}

void
WritePendingText(const std::filesystem::path& path, const std::string& text)
{
    std::ofstream file(path, std::ios::binary);
    file << text;
    file.close();
    if (!file)
    {
        throw Error(fmt::format("cannot write {}. Check that the disk has room.", path.string()),
                    Error::Kind::Failure);
    }
}

void
WriteFileNames(const std::filesystem::path& path, const FileNames& names)
{
    std::string lines;
    for (const std::filesystem::path& name : names)
    {
        lines += name.string() + '\n';
    }
    WritePendingText(path, lines);
}

FileNames
ReadFileNames(const std::filesystem::path& path)
{
    FileNames names;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);)
    {
        const std::filesystem::path name = line;
        if (name.has_filename() && name.is_relative() &&
            std::count(name.begin(), name.end(), "..") == 0)
        {
            names.push_back(name);
        }
    }
    return names;
}

} // namespace ns3::wsn
