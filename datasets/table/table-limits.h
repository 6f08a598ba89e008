// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_TABLE_LIMITS_H
#define WSN_DATASETS_TABLE_LIMITS_H

#include "ns3/wsn-error.h"

#include <fmt/format.h>
#include <unistd.h>

namespace ns3::wsn
{

// doc/reference/data.md states these.
inline constexpr std::size_t MAX_ROWS = 50'000'000;
inline constexpr std::size_t MAX_COLUMNS = 2'000; ///< as many as SQLite takes
inline constexpr std::size_t MAX_CELLS = 500'000'000;
inline constexpr std::size_t MAX_CATEGORIES = 1'000'000;
inline constexpr std::size_t MAX_CLASSES = 1'000;
inline constexpr std::size_t MAX_ROW_BYTES = 1 << 20;

inline void
RequireWithinLimits(const std::string& source, std::size_t rows, std::size_t columns)
{
    if (rows > MAX_ROWS || columns > MAX_COLUMNS || rows * columns > MAX_CELLS)
    {
        throw Error(fmt::format("{} is too large: the limits are {} rows, {} columns and {} cells. "
                                "Use a part of it.",
                                source,
                                MAX_ROWS,
                                MAX_COLUMNS,
                                MAX_CELLS));
    }
}

/// For the tables beside the records, such as traced frames, whose rows no job can foretell.
inline void
RequireWithinMemory(const std::string& source, std::size_t rows, std::size_t columns)
{
    const std::size_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    if (columns > MAX_COLUMNS || rows * columns > bytes / sizeof(double) / 2)
    {
        RequireWithinLimits(source, rows, columns);
    }
}

} // namespace ns3::wsn

#endif // WSN_DATASETS_TABLE_LIMITS_H
