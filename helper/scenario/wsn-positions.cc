// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-positions.h"

#include "datasets/csv-cell.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iterator>
#include <set>
#include <sstream>

namespace ns3::wsn
{
namespace
{

constexpr std::uintmax_t MAX_FILE_BYTES = 16 << 20;

/// Cells are parted by semicolons, tabs or spaces; by commas only where those are no decimal marks.
std::vector<std::string>
SplitLine(std::string line)
{
    const auto split = [&](const std::string& separators) {
        std::replace_if(
            line.begin(),
            line.end(),
            [&](char c) { return separators.find(c) != std::string::npos; },
            ' ');
        std::istringstream words(line);
        return std::vector<std::string>{std::istream_iterator<std::string>(words), {}};
    };
    line.erase(std::remove(line.begin(), line.end(), '"'), line.end());
    const std::vector<std::string> cells = split(";");
    const bool commasPart =
        cells.size() == 1 || std::any_of(cells.begin(), cells.end(), [](const std::string& cell) {
            return cell.back() == ',' || cell.front() == ',';
        });
    return commasPart ? split(",") : cells;
}

/// The one column whose name starts with that letter.
std::optional<std::size_t>
FindAxis(const std::vector<std::string>& header, char axis)
{
    const auto named = [&](const std::string& name) {
        return std::tolower(static_cast<unsigned char>(name.front())) == axis;
    };
    if (std::count_if(header.begin(), header.end(), named) != 1)
    {
        return std::nullopt;
    }
    return std::find_if(header.begin(), header.end(), named) - header.begin();
}

struct Rows
{
    std::vector<std::string> header;
    std::vector<std::vector<double>> values;
};

Rows
ReadRows(const std::filesystem::path& path)
{
    if (std::filesystem::file_size(path) > MAX_FILE_BYTES)
    {
        throw Error(fmt::format("{} is over 16 MB, so it is no list of positions.", path.string()));
    }
    std::ifstream file(path);
    Rows rows;
    std::size_t number = 0;
    for (std::string line; std::getline(file, line);)
    {
        const std::string byteOrderMark = "\xEF\xBB\xBF";
        line.erase(0,
                   ++number == 1 && line.rfind(byteOrderMark, 0) == 0 ? byteOrderMark.size() : 0);
        const std::vector<std::string> cells = SplitLine(line.substr(0, line.find('#')));
        std::vector<double> values;
        for (const std::string& cell : cells)
        {
            if (const std::optional<CellNumber> parsed = ParseCell(cell);
                parsed && std::abs(parsed->value) <= MAX_COORDINATE_M)
            {
                values.push_back(parsed->value);
            }
        }
        if (cells.empty())
        {
            continue;
        }
        if (rows.values.empty() && !ParseCell(cells.front()) && values.size() < 2)
        {
            rows.header = cells; // or a title, which the header then replaces
            continue;
        }
        const std::size_t width = rows.values.empty() ? values.size() : rows.values.front().size();
        if (values.size() != cells.size() || values.size() != width || width < 2 || width > 3)
        {
            throw Error(fmt::format("{}:{}: this is no position. Write 'x y' or 'id x y' on every "
                                    "line, in metres up to {}.",
                                    path.string(),
                                    number,
                                    MAX_COORDINATE_M));
        }
        rows.values.push_back(std::move(values));
    }
    if (rows.values.empty() || rows.values.size() > MAX_SENSORS)
    {
        throw Error(fmt::format("{} holds {} positions. Give from 1 to {}, as lines of UTF-8 text.",
                                path.string(),
                                rows.values.size(),
                                MAX_SENSORS));
    }
    return rows;
}

} // namespace

std::vector<Vector2D>
ReadPositions(const std::filesystem::path& path, Notes& notes)
{
    const Rows rows = ReadRows(path);
    const std::size_t width = rows.values.front().size();
    const bool named =
        rows.header.size() == width && FindAxis(rows.header, 'x') && FindAxis(rows.header, 'y');
    const std::size_t x = named ? *FindAxis(rows.header, 'x') : width - 2;
    const std::size_t y = named ? *FindAxis(rows.header, 'y') : width - 1;

    std::vector<Vector2D> positions;
    std::set<double> ids;
    bool renumbered = false;
    for (const std::vector<double>& row : rows.values)
    {
        if (width == 3)
        {
            const double id = row[3 - x - y];
            if (id != std::floor(id) || !ids.insert(id).second ||
                (named && FindAxis(rows.header, 'z')))
            {
                throw Error(
                    fmt::format("{}: of three columns, one must hold distinct whole ids, and {} "
                                "does not fit. The field is flat: write 'x y' or 'id x y'.",
                                path.string(),
                                id));
            }
            renumbered = renumbered || id != positions.size();
        }
        positions.emplace_back(row[x], row[y]);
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
