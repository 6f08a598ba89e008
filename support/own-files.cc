// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/own-files.h"

#include <dlfcn.h>
#include <unistd.h>

#include <cstdlib>
#include <sstream>

namespace ns3::wsn
{

namespace fs = std::filesystem;

fs::path
LibraryFile()
{
    Dl_info library{};
    dladdr(reinterpret_cast<void*>(&LibraryFile), &library);
    return fs::weakly_canonical(fs::absolute(library.dli_fname));
}

fs::path
DataFolder(const char* name)
{
    // The library is installed in lib/ or lib/<architecture>/.
    const fs::path above = LibraryFile().parent_path().parent_path();
    const fs::path prefix = above.filename() == "lib" ? above.parent_path() : above;
    const fs::path installed = prefix / "share/wsn-ids" / name;
    return fs::exists(installed) ? installed : fs::path(WSN_IDS_SOURCE_DIR) / name;
}

// Boost's search_path() throws when the user's locale is not installed.
fs::path
FindProgram(const char* name)
{
    const char* variable = std::getenv("PATH");
    std::istringstream folders(variable == nullptr ? "" : variable);
    for (std::string folder; std::getline(folders, folder, ':');)
    {
        const fs::path program = fs::path(folder) / name;
        std::error_code ignored;
        if (fs::is_regular_file(program, ignored) && access(program.c_str(), X_OK) == 0)
        {
            return fs::absolute(program);
        }
    }
    return {};
}

} // namespace ns3::wsn
