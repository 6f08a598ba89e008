// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_READ_AHEAD_H
#define WSN_READ_AHEAD_H

#include <cstddef>

namespace ns3::wsn
{

/// Calls `write(read(i))` for each i below `count`, in order, but reads several before it writes
/// them. Where a write's address depends on what was read, the next read would wait to learn it.
template <typename Read, typename Write>
[[gnu::always_inline]] inline void
VisitReadAhead(std::size_t count, const Read& read, const Write& write)
{
    constexpr std::size_t AHEAD = 8;
    std::size_t i = 0;
    for (; i + AHEAD <= count; i += AHEAD)
    {
        decltype(read(i)) items[AHEAD];
#pragma GCC unroll 8
        for (std::size_t j = 0; j < AHEAD; ++j)
        {
            items[j] = read(i + j);
        }
#pragma GCC unroll 8
        for (const auto& item : items)
        {
            write(item);
        }
    }
    for (; i < count; ++i)
    {
        write(read(i));
    }
}

} // namespace ns3::wsn

#endif // WSN_READ_AHEAD_H
