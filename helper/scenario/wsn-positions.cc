// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-positions.h"

#include "datasets/csv-cell.h"

#include <boost/algorithm/string.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <set>

namespace ns3::wsn
{
namespace
{

constexpr std::uintmax_t MAX_FILE_BYTES = 16 << 20;

using Cells = std::vector<std::string>;

std::vector<std::string>
ReadLines(const std::filesystem::path& path)
{
    if (std::filesystem::file_size(path) > MAX_FILE_BYTES)
    {
        throw Error(fmt::format("{} is over 16 MB, so it is no list of positions.", path.string()));
    }
    std::ifstream file(path, std::ios::binary);
    std::string text(std::istreambuf_iterator<char>(file), {});
    boost::erase_first(text, "\xEF\xBB\xBF");
    boost::erase_all(text, "\"");
    boost::replace_all(text, "\r\n", "\n");
    std::vector<std::string> lines;
    boost::split(lines, text, boost::is_any_of("\r\n"));
    for (std::string& line : lines)
    {
        line = boost::trim_right_copy_if(line.substr(0, line.find('#')), boost::is_any_of(" \t;,"));
    }
    return lines;
}

/// A comma parts cells unless it can be a decimal mark in numbers parted by spaces: "1,5 2,5".
char
FindSeparator(const std::string& line)
{
    if (line.find(';') != std::string::npos)
    {
        return ';';
    }
    const std::string inner = boost::trim_copy(line);
    const bool spaced = inner.find_first_of(" \t") != std::string::npos;
    const bool words = std::any_of(inner.begin(), inner.end(), [](unsigned char c) {
        return c != 'e' && std::isalpha(c) != 0;
    });
    return inner.find(',') != std::string::npos &&
                   (!spaced || words || boost::contains(inner, ", "))
               ? ','
               : ' ';
}

Cells
Split(const std::string& line, char separator)
{
    Cells cells;
    boost::split(cells,
                 boost::trim_copy(line),
                 boost::is_any_of(separator == ' ' ? " \t" : std::string(1, separator)),
                 separator == ' ' ? boost::token_compress_on : boost::token_compress_off);
    for (std::string& cell : cells)
    {
        boost::trim(cell);
    }
    return cells;
}

/// The column named "x", "X (m)", "x_location" or the like.
std::optional<std::size_t>
FindAxis(const Cells& header, const char* axis)
{
    const auto found = std::find_if(header.begin(), header.end(), [&](const std::string& name) {
        return boost::istarts_with(name, axis) &&
               std::isalpha(static_cast<unsigned char>(name[1])) == 0;
    });
    return found == header.end() ? std::nullopt
                                 : std::optional<std::size_t>(found - header.begin());
}

/// Where a file keeps what.
struct Layout
{
    char separator;
    std::size_t width;
    std::size_t x;
    std::size_t y;
    bool named; ///< by a header; otherwise the first of three columns must look like ids
};

/// From a header or from the first row of numbers; nothing from a title.
std::optional<Layout>
FindLayout(const std::string& line, const std::string& place)
{
    const char separator = FindSeparator(line);
    const Cells cells = Split(line, separator);
    if (FindAxis(cells, "x") && FindAxis(cells, "y"))
    {
        if (FindAxis(cells, "z"))
        {
            throw Error(fmt::format("{}: the field is flat. Remove the column z.", place));
        }
        return Layout{separator, cells.size(), *FindAxis(cells, "x"), *FindAxis(cells, "y"), true};
    }
    if (!ParseCell(cells.front()) && !ParseCell(cells.back()))
    {
        return std::nullopt;
    }
    const std::size_t width = std::clamp<std::size_t>(cells.size(), 2, 3);
    return Layout{separator, width, width - 2, width - 1, false};
}

double
ParseCoordinate(const std::string& cell, const std::string& place)
{
    const std::optional<CellNumber> number = ParseCell(cell);
    if (!number || !(std::abs(number->value) <= MAX_COORDINATE_M))
    {
        throw Error(fmt::format("{}: '{}' is no coordinate. Give metres, up to {}.",
                                place,
                                cell,
                                MAX_COORDINATE_M));
    }
    return number->value;
}

} // namespace

std::vector<Vector2D>
ReadPositions(const std::filesystem::path& path, Notes& notes)
{
    std::optional<Layout> layout;
    std::vector<Vector2D> positions;
    std::set<std::string> ids;
    bool renumbered = false;
    std::size_t number = 0;
    for (const std::string& line : ReadLines(path))
    {
        const std::string place = fmt::format("{}:{}", path.string(), ++number);
        if (line.empty())
        {
            continue;
        }
        if (!layout)
        {
            layout = FindLayout(line, place);
            if (!layout || layout->named)
            {
                continue;
            }
        }
        const Cells cells = Split(line, layout->separator);
        if (cells.size() > layout->width || cells.size() <= std::max(layout->x, layout->y) ||
            (layout->separator == ' ' && cells.size() != layout->width))
        {
            throw Error(fmt::format("{}: there are {} cells, not {}. Write 'x y' or 'id x y' on "
                                    "every line, or name the columns in a header.",
                                    place,
                                    cells.size(),
                                    layout->width));
        }
        if (layout->x > 0 && layout->y > 0)
        {
            if (!layout->named &&
                (cells[0].find_first_of(".,") != std::string::npos || !ids.insert(cells[0]).second))
            {
                throw Error(fmt::format("{}: '{}' is no id of its own. Of three columns the first "
                                        "holds ids, since the field is flat.",
                                        place,
                                        cells[0]));
            }
            renumbered = renumbered || cells[0] != std::to_string(positions.size());
        }
        positions.emplace_back(ParseCoordinate(cells[layout->x], place),
                               ParseCoordinate(cells[layout->y], place));
    }
    if (positions.empty() || positions.size() > MAX_SENSORS)
    {
        throw Error(fmt::format("{} holds {} positions. Give from 1 to {}, as lines of UTF-8 text.",
                                path.string(),
                                positions.size(),
                                MAX_SENSORS));
    }
    if (renumbered)
    {
        notes.push_back(fmt::format(
            "the sensors of {} are numbered from 0 in the file's order, not by its ids.",
            path.filename().string()));
    }
    return positions;
}

} // namespace ns3::wsn
