// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/checkpoints.h"
#include "support/job-folder.h"
#include "support/text-file.h"

#include <fnmatch.h>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

/// Returns whether it is there.
bool
AddIfThere(const fs::path& folder, const fs::path& name, FileNames& names)
{
    std::error_code ignored;
    const bool there = fs::is_regular_file(folder / name, ignored);
    if (there)
    {
        names.push_back(name);
    }
    return there;
}

void
AddSlurmLogs(const fs::path& folder, FileNames& names)
{
    if (ReadText(folder / SLURM_LOGS / SLURM_SCRIPT).find("wsn-ids sweep") == std::string::npos)
    {
        return;
    }
    for (const fs::path& name : ListFolder(folder / SLURM_LOGS))
    {
        for (const char* pattern : {SLURM_SCRIPT, "task-[0-9]*.log", "merge-[0-9]*.log"})
        {
            if (fnmatch(pattern, name.c_str(), 0) == 0)
            {
                names.push_back(SLURM_LOGS / name);
            }
        }
    }
}

} // namespace

FileNames
ListPageFiles(const fs::path& folder)
{
    FileNames names;
    AddIfThere(folder, PAGE_FILE, names);
    for (const fs::path& name : ReadFileNames(folder / PAGE_FOLDER / PAGE_FILES_LIST))
    {
        AddIfThere(folder, PAGE_FOLDER / name, names);
    }
    AddIfThere(folder, fs::path(PAGE_FOLDER) / PAGE_FILES_LIST, names);
    return names;
}

FileNames
ListJobFiles(const fs::path& folder)
{
    FileNames names = ListPageFiles(folder);
    AddIfThere(folder, RESULTS_FILE, names);
    if (AddIfThere(folder, RECORDS_FILE, names))
    {
        AddIfThere(folder, REPORTED_FILE, names);
        AddIfThere(folder, PCAP_FILE, names);
    }
    if (Checkpoints::IsStore(folder / CELLS_FILE))
    {
        names.emplace_back(CELLS_FILE);
    }
    if (std::error_code ignored; fs::is_directory(folder / UNFINISHED_SWEEP, ignored))
    {
        names.emplace_back(UNFINISHED_SWEEP);
    }
    for (const fs::path& name : ReadFileNames(folder / SPLIT_FILES_LIST))
    {
        AddIfThere(folder, name, names);
    }
    AddIfThere(folder, SPLIT_FILES_LIST, names);
    AddSlurmLogs(folder, names);
    return names;
}

} // namespace ns3::wsn
