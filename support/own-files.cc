// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/own-files.h"

#include <dlfcn.h>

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
ProgramFile()
{
    return fs::read_symlink("/proc/self/exe");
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

} // namespace ns3::wsn
