// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PROCESSORS_H
#define WSN_PROCESSORS_H

#include <cstddef>
#include <filesystem>

namespace ns3::wsn
{

/**
 * How many threads or workers to run by default: OpenMP's number, but no more than the CPU quota of
 * this process's control groups, and no more than Slurm has allocated. `root` holds proc/ and sys/.
 */
std::size_t CountUsableProcessors(const std::filesystem::path& root = "/");

/// Under OMP_PROC_BIND, OpenMP binds each thread to one processor, and a child would inherit that.
/// This gives the calling thread all of OpenMP's processors again.
void UnbindThread();

/// Has this thread's work use that many threads. A fork uses one: it has lost OpenMP's threads, and
/// GCC's runtime would wait for them for ever.
void UseThreads(std::size_t count);

} // namespace ns3::wsn

#endif // WSN_PROCESSORS_H
