// SPDX-License-Identifier: GPL-2.0-or-later

#include "helper/scenario/positions.h"
#include "helper/scenario/table-readers.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{
namespace
{

constexpr std::size_t MAX_STATIONS = 5000;

/// The middles of equal rectangles, row by row; the last row may be short.
std::vector<Vector2D>
LayGrid(uint32_t nodes, const Vector2D& sizeM)
{
    const double wanted = sizeM.y > 0 ? std::round(std::sqrt(nodes * sizeM.x / sizeM.y)) : nodes;
    const auto columns = static_cast<uint32_t>(std::clamp<double>(wanted, 1, nodes));
    const uint32_t rows = (nodes + columns - 1) / columns;
    std::vector<Vector2D> positions;
    for (uint32_t i = 0; i < nodes; ++i)
    {
        const uint32_t row = i / columns;
        positions.emplace_back((i % columns + 0.5) * sizeM.x / columns,
                               (row + 0.5) * sizeM.y / rows);
    }
    return positions;
}

void
ReadLayout(KeyReader& section, Scenario& scenario, Notes& notes)
{
    Scenario::Field& field = scenario.field;
    const bool grid = section.Choice("layout", "uniform", {"uniform", "grid"}) == "grid";
    const std::optional<std::filesystem::path> path = section.File("positions");
    if (path && grid)
    {
        section.Fail("layout", "the field has both a grid and a file of positions. Keep one.");
    }
    if (grid)
    {
        field.positionsM = LayGrid(scenario.nodes, field.sizeM);
    }
    if (path)
    {
        field.positionsM = ReadPositions(*path, notes);
        field.fromFile = true;
        if (scenario.nodes != field.positionsM.size())
        {
            const std::string reason = fmt::format("the field has the {} sensors of {}",
                                                   field.positionsM.size(),
                                                   path->filename().string());
            section.Idle({{"nodes"}, {"positions"}, reason, "", IdleKeys::OVERRIDDEN});
        }
        scenario.nodes = static_cast<uint32_t>(field.positionsM.size());
    }
}

void
ReadTiles(KeyReader& section, Scenario& scenario)
{
    Scenario::Field& field = scenario.field;
    const Vector2D tiles = section.Pair("tiles", {1, 1}, 1, MAX_SENSORS);
    if (tiles.x != std::floor(tiles.x) || tiles.y != std::floor(tiles.y))
    {
        section.Fail("tiles", "there are no parts of tiles. Give two whole numbers.");
    }
    const double count = tiles.x * tiles.y;
    if (count * scenario.nodes > MAX_SENSORS || count * field.baseStationsM.size() > MAX_STATIONS)
    {
        section.Fail(count > 1 ? "tiles" : "base_station_m",
                     fmt::format("this makes {} sensors and {} base stations, since the field's "
                                 "other keys describe one tile. The limits are {} and {}.",
                                 count * scenario.nodes,
                                 count * field.baseStationsM.size(),
                                 MAX_SENSORS,
                                 MAX_STATIONS));
    }
    for (int row = 0; row < tiles.y; ++row)
    {
        for (int column = 0; column < tiles.x; ++column)
        {
            field.tilesM.emplace_back(column * field.sizeM.x, row * field.sizeM.y);
        }
    }
    scenario.nodes *= static_cast<uint32_t>(count);
}

} // namespace

void
ReadField(KeyReader section, Scenario& scenario, Notes& notes)
{
    constexpr double MAX_SPEED_MPS = 100;
    Scenario::Field& field = scenario.field;
    scenario.nodes = static_cast<uint32_t>(section.Integer("nodes", 100, 1, MAX_SENSORS));
    field.sizeM = section.Pair("size_m", {100, 100}, 0, MAX_COORDINATE_M);
    field.baseStationsM =
        section.Pairs("base_station_m", {50, 175}, -MAX_COORDINATE_M, MAX_COORDINATE_M);
    ReadLayout(section, scenario, notes);
    ReadTiles(section, scenario);
    field.speedMps = section.Number("speed_mps", 0, 0, MAX_SPEED_MPS);
    section.Finish();
    if (field.fromFile && field.tilesM.size() == 1)
    {
        section.Idle({{"size_m"},
                      {"positions", "tiles"},
                      "a file gives the positions",
                      "",
                      IdleKeys::OVERRIDDEN});
    }
}

} // namespace ns3::wsn
