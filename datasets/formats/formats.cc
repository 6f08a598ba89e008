// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/formats.h"

#include "datasets/table/lists.h"
#include "datasets/table/names.h"
#include "support/choices.h"
#include "support/job-folder.h"

#include "ns3/wsn-error.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

namespace ns3::wsn
{

namespace fs = std::filesystem;

bool
IsText(Format format)
{
    return format == Format::Csv || format == Format::GzippedCsv;
}

Format
FormatOfExtension(const fs::path& path)
{
    const std::string extension = Lower(path.extension().string());
    if (extension == ".csv")
    {
        return Format::Csv;
    }
    if (extension == ".gz" && Lower(path.stem().extension().string()) == ".csv")
    {
        return Format::GzippedCsv;
    }
    if (IsAmong(extension, std::array{".h5", ".hdf5"}))
    {
        return Format::Hdf5;
    }
    if (IsAmong(extension, std::array{".sqlite", ".sqlite3", ".db"}))
    {
        return Format::Sqlite;
    }
    throw Error(fmt::format("{}: the extension names no format. End the name in .csv, .csv.gz, .h5 "
                            "or .sqlite.",
                            path.string()));
}

void
RequireReadable(const fs::path& path)
{
    std::error_code ignored;
    if (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored))
    {
        throw Error(
            fmt::format("{} is a folder, a pipe or a device. Name a file, such as a run's {}.",
                        path.string(),
                        RECORDS_FILE));
    }
    if (!std::ifstream(path))
    {
        throw Error(fmt::format("{}: {}. Check the path.", path.string(), std::strerror(errno)));
    }
}

Format
FormatOfContent(const fs::path& path)
{
    RequireReadable(path);
    std::ifstream file(path, std::ios::binary);
    std::string head(32, '\0');
    file.read(head.data(), static_cast<std::streamsize>(head.size()));
    const auto starts = [&](const char* signature) { return head.rfind(signature, 0) == 0; };
    if (starts("version https://git-lfs"))
    {
        throw Error(fmt::format("{} is a Git LFS pointer, not the data. Run 'git lfs pull' in its "
                                "repository, or download the file itself.",
                                path.string()));
    }
    if (const bool isParquet = starts("PAR1\x15"); isParquet || starts("\xD0\xCF\x11\xE0"))
    {
        RefuseAsForPython(path, isParquet ? "a Parquet file" : "a workbook");
    }
    return starts("\x89HDF")           ? Format::Hdf5
           : starts("SQLite format 3") ? Format::Sqlite
                                       : Format::Csv;
}

void
RefuseAsForPython(const fs::path& path, const char* kind)
{
    throw Error(fmt::format("{} is {}. The Python package reads it, as in wsn_ids.convert(FILE, "
                            "\"data.h5\"). Or save it as CSV.",
                            path.string(),
                            kind));
}

Layout
ParseLayout(const std::string& name)
{
    return ParseChoice<Layout>("layout", Lower(name), {"native", "wsn-ds"});
}

std::string
NameOfFiles(const Paths& paths)
{
    constexpr std::size_t MOST_NAMED = 3;
    const auto names = Transformed(paths, [](const fs::path& path) { return path.string(); });
    return paths.size() <= MOST_NAMED
               ? fmt::to_string(fmt::join(names, " + "))
               : fmt::format("{} + {} more", paths.front().string(), paths.size() - 1);
}

} // namespace ns3::wsn
