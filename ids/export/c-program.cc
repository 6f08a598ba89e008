// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/export/c-program.h"

#include <fmt/format.h>

#include <algorithm>

namespace ns3::wsn
{

CType
CType::Holding(double most)
{
    if (most <= UINT8_MAX)
    {
        return {"unsigned char", 1, "{:.0f}"};
    }
    return most <= UINT16_MAX ? CType{"unsigned short", 2, "{:.0f}"}
                              : CType{"unsigned long", 4, "{:.0f}"};
}

CTable
CTable::OfIndices(const char* name, std::vector<double> values)
{
    const CType type = CType::Holding(*std::max_element(values.begin(), values.end()));
    return {name, type, std::move(values)};
}

std::string
CTable::Define() const
{
    constexpr std::size_t LINE_WIDTH = 100;
    std::string text = fmt::format("\nstatic const {} {}[{}] = {{", type.name, name, values.size());
    std::size_t width = LINE_WIDTH;
    for (const double value : values)
    {
        const std::string item = fmt::format(fmt::runtime(type.format), value);
        if (width + item.size() + 2 > LINE_WIDTH)
        {
            text += "\n   ";
            width = 3;
        }
        text += " " + item + ",";
        width += item.size() + 2;
    }
    return text + "\n};\n";
}

std::size_t
CTable::Bytes() const
{
    return PaddedBytes(values.size() * type.bytes);
}

std::size_t
PaddedBytes(std::size_t bytes)
{
    return (bytes + C_DOUBLE.bytes - 1) / C_DOUBLE.bytes * C_DOUBLE.bytes;
}

} // namespace ns3::wsn
