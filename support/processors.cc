// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/processors.h"

#include <omp.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <vector>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

const pid_t FIRST_PROCESS = getpid();

/// The processors that one control group's quota can keep busy. 0 if it has no quota.
long
QuotaOf(const fs::path& group)
{
    long quotaUs = 0;
    long periodUs = 0;
    // Version 2 has both in one file, and "max" for no quota. Version 1 has -1 for none.
    std::ifstream(group / "cpu.max") >> quotaUs >> periodUs;
    std::ifstream(group / "cpu.cfs_quota_us") >> quotaUs;
    std::ifstream(group / "cpu.cfs_period_us") >> periodUs;
    return quotaUs > 0 && periodUs > 0 ? (quotaUs + periodUs - 1) / periodUs : 0;
}

/// The folders of this process's control groups, and of all above them, whose quotas bind it too.
std::vector<fs::path>
ListControlGroups(const fs::path& root)
{
    std::vector<fs::path> groups;
    std::ifstream lines(root / "proc/self/cgroup");
    for (std::string id, controllers, path; std::getline(lines, id, ':') &&
                                            std::getline(lines, controllers, ':') &&
                                            std::getline(lines, path);)
    {
        groups.push_back(root / "sys/fs/cgroup" / controllers);
        for (const fs::path& name : fs::path(path).relative_path())
        {
            groups.push_back(groups.back() / name);
        }
    }
    return groups;
}

} // namespace

std::size_t
CountUsableProcessors(const fs::path& root)
{
    long count = omp_get_max_threads();
    const auto limitTo = [&](long limit) { count = limit > 0 ? std::min(count, limit) : count; };
    for (const fs::path& group : ListControlGroups(root))
    {
        limitTo(QuotaOf(group));
    }
    for (const char* variable : {"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"})
    {
        const char* value = std::getenv(variable);
        limitTo(value == nullptr ? 0 : std::atol(value));
    }
    return count;
}

void
UseThreads(std::size_t count)
{
    omp_set_num_threads(getpid() == FIRST_PROCESS ? static_cast<int>(count) : 1);
}

void
UnbindThread()
{
    cpu_set_t all;
    CPU_ZERO(&all);
    for (int place = 0; place < omp_get_num_places(); ++place)
    {
        std::vector<int> processors(omp_get_place_num_procs(place));
        omp_get_place_proc_ids(place, processors.data());
        for (const int processor : processors)
        {
            CPU_SET(processor, &all);
        }
    }
    if (CPU_COUNT(&all) > 0)
    {
        sched_setaffinity(0, sizeof all, &all);
    }
}

} // namespace ns3::wsn
