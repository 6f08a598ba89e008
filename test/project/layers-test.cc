// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/harness.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <sstream>

namespace ns3::wsn::test
{
namespace
{

namespace fs = std::filesystem;

struct Source
{
    fs::path path; ///< from the root
    std::size_t layer;
    bool plain;
};

std::vector<Source>
ListSources(const fs::path& root)
{
    std::vector<Source> sources;
    std::istringstream lines(ReadFile(root / "sources.txt") + "cli ns-3\npython ns-3\n");
    std::size_t layer = 0;
    for (std::string line; std::getline(lines, line); ++layer)
    {
        std::string folder;
        std::string kind;
        std::istringstream(line) >> folder >> kind;
        if (!folder.empty() && folder != "#" && fs::exists(root / folder))
        {
            for (const auto& entry : fs::recursive_directory_iterator(root / folder))
            {
                if (entry.path().extension() == ".h" || entry.path().extension() == ".cc")
                {
                    sources.push_back(
                        {entry.path().lexically_relative(root), layer, kind == "plain"});
                }
            }
        }
    }
    return sources;
}

bool
IsPublic(const Source& source)
{
    return source.path.extension() == ".h" && source.path.filename().string().rfind("wsn-", 0) == 0;
}

/// "file includes header", for each include that breaks a rule of sources.txt.
std::vector<std::string>
FindBreaches(const fs::path& root)
{
    const std::vector<Source> sources = ListSources(root);
    std::vector<std::string> breaches;
    std::map<std::string, const Source*> headers;
    for (const Source& source : sources)
    {
        const fs::path name = IsPublic(source) ? "ns3" / source.path.filename() : source.path;
        if (!headers.emplace(name.string(), &source).second)
        {
            breaches.push_back(name.string() + " exists twice");
        }
    }
    for (const Source& source : sources)
    {
        std::ifstream file(root / source.path);
        for (std::string line; std::getline(file, line);)
        {
            if (line.rfind("#include ", 0) != 0)
            {
                continue;
            }
            const std::string name = line.substr(10, line.find_first_of("\">", 10) - 10);
            const auto ours = headers.find(name);
            const bool ofNs3 = name.rfind("ns3/", 0) == 0;
            const bool standard = name.find_first_of("./") == std::string::npos;
            const bool allowed = ours != headers.end()
                                     ? ours->second->layer <= source.layer &&
                                           (!IsPublic(source) || IsPublic(*ours->second))
                                 : ofNs3 ? !source.plain
                                         : line[9] == '<' && (standard || !IsPublic(source));
            if (!allowed)
            {
                breaches.push_back(source.path.string() + " includes " + name);
            }
        }
    }
    return breaches;
}

TEST(Layers, NoFolderIncludesWhatItMayNot)
{
    ASSERT_GT(ListSources(SourcePath("")).size(), 50);
    EXPECT_THAT(FindBreaches(SourcePath("")), testing::IsEmpty());
}

TEST(Layers, TheCheckFindsEachKindOfBreach)
{
    const Scratch root;
    root.Write("sources.txt", "low plain\nhigh ns-3\n");
    root.Write("low/inner.h", "#include <fmt/format.h>\n");
    root.Write(
        "low/a.cc",
        "#include \"ns3/wsn-high.h\"\n#include \"ns3/node.h\"\n#include \"../high/wsn-high.h\"\n");
    root.Write("high/b.cc", "#include \"low/inner.h\"\n#include \"ns3/node.h\"\n");
    root.Write("high/wsn-high.h",
               "#include \"low/inner.h\"\n#include <hdf5.h>\n#include <vector>\n");
    EXPECT_THAT(FindBreaches(root / ""),
                testing::UnorderedElementsAre("low/a.cc includes ns3/wsn-high.h",
                                              "low/a.cc includes ns3/node.h",
                                              "low/a.cc includes ../high/wsn-high.h",
                                              "high/wsn-high.h includes low/inner.h",
                                              "high/wsn-high.h includes hdf5.h"));
}

} // namespace
} // namespace ns3::wsn::test
