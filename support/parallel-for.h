// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PARALLEL_FOR_H
#define WSN_PARALLEL_FOR_H

#include "support/interruption.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <optional>

namespace ns3::wsn
{

/**
 * Calls `body(workspace, i)` for each i below `count`, on any thread and in any order. A thread
 * gets its workspace from `makeWorkspace()`, once. The first exception reaches the caller.
 */
template <typename MakeWorkspace, typename Body>
void
ParallelFor(std::size_t count, const MakeWorkspace& makeWorkspace, const Body& body)
{
    std::atomic<std::size_t> next{0};
    std::exception_ptr failure;
#pragma omp parallel if (count > 1)
    {
        try
        {
            std::optional<decltype(makeWorkspace())> workspace;
            for (std::size_t i = next++; i < count; i = next++)
            {
                Interruption::Check();
                if (!workspace)
                {
                    workspace.emplace(makeWorkspace());
                }
                body(*workspace, i);
            }
        }
        catch (...)
        {
            next = count;
#pragma omp critical(wsnParallelFor)
            if (!failure)
            {
                failure = std::current_exception();
            }
        }
    }
    if (failure)
    {
        std::rethrow_exception(failure);
    }
}

/// The same with no workspace: `body(i)`.
template <typename Body>
void
ParallelFor(std::size_t count, const Body& body)
{
    ParallelFor(
        count,
        [] { return nullptr; },
        [&](std::nullptr_t, std::size_t i) { body(i); });
}

/// Calls `body(begin, end)` for blocks of at most `size` that together cover 0 to `count`.
template <typename Body>
void
ParallelForBlocks(std::size_t count, std::size_t size, const Body& body)
{
    ParallelFor((count + size - 1) / size, [&](std::size_t block) {
        body(block * size, std::min(count, (block + 1) * size));
    });
}

} // namespace ns3::wsn

#endif // WSN_PARALLEL_FOR_H
