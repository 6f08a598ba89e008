// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LISTS_H
#define WSN_LISTS_H

#include <cstddef>
#include <functional>
#include <numeric>
#include <type_traits>
#include <vector>

namespace ns3::wsn
{

/// What `get`, a function or a pointer to a member, gives for each of the items.
template <typename Items, typename Get>
auto
Transformed(const Items& items, const Get& get)
{
    std::vector<std::decay_t<decltype(std::invoke(get, *items.begin()))>> results;
    results.reserve(items.size());
    for (const auto& item : items)
    {
        results.push_back(std::invoke(get, item));
    }
    return results;
}

/// 0, 1, 2, ...
inline std::vector<std::size_t>
NumbersBelow(std::size_t count)
{
    std::vector<std::size_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

/// The numbers below `rows` for which `isWanted(row)` holds, in ascending order.
template <typename Test>
std::vector<std::size_t>
RowsWhere(std::size_t rows, const Test& isWanted)
{
    std::vector<std::size_t> wanted;
    for (std::size_t row = 0; row < rows; ++row)
    {
        if (isWanted(row))
        {
            wanted.push_back(row);
        }
    }
    return wanted;
}

} // namespace ns3::wsn

#endif // WSN_LISTS_H
