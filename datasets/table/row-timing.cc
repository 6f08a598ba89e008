// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/row-timing.h"

#include "ns3/wsn-error.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace ns3::wsn
{

std::vector<Column>
TimingColumns()
{
    using Type = Column::Type;
    return {{"round_s", Type::Real, Role::Key, "s", "The length of the run's rounds"},
            {"steady_s", Type::Real, Role::Key, "s", "The part of a round in which data is sent"},
            {"slot_s", Type::Real, Role::Key, "s", "The length of a TDMA slot"},
            {"spare_slots", Type::Integer, Role::Key, "", "Slots of a frame beyond the members'"},
            {"direct_packets",
             Type::Integer,
             Role::Key,
             "packets",
             "What a sensor with neither head nor members should send in a round"},
            {"fixed_load",
             Type::Integer,
             Role::Key,
             "",
             "1 if every sensor has that many packets to send; 0 if it always has data"}};
}

bool
HaveSameTiming(const Table& a, const Table& b)
{
    const std::vector<std::string> keys = RoundTiming::Keys();
    return std::all_of(keys.begin(), keys.end(), [&](const std::string& key) {
        return a.Stated(key) == b.Stated(key);
    });
}

void
MoveTimingToRows(Table& table)
{
    const std::optional<RoundTiming> timing = RoundTiming::Load(table);
    if (!timing)
    {
        return;
    }
    const std::size_t rows = table.Rows();
    RemoveTiming(table);
    const std::array values{timing->roundS,
                            timing->steadyS,
                            timing->slotS,
                            1.0 * timing->spareSlots,
                            1.0 * timing->directPackets,
                            timing->fixedLoad ? 1.0 : 0.0};
    auto value = values.begin();
    for (Column& column : TimingColumns())
    {
        table.columns.emplace_back(std::move(column)).values.assign(rows, *value++);
    }
}

void
RemoveTiming(Table& table)
{
    for (const std::string& key : RoundTiming::Keys())
    {
        table.metadata.erase(key);
    }
    const Table timing{TimingColumns()};
    const auto isTiming = [&](const Column& column) {
        return column.role == Role::Key && timing.Find(column.name) != nullptr;
    };
    table.columns.erase(std::remove_if(table.columns.begin(), table.columns.end(), isTiming),
                        table.columns.end());
}

std::optional<RowTimings>
RowTimings::Of(const Table& table)
{
    RowTimings timings;
    if ((timings.m_shared = RoundTiming::Load(table)))
    {
        return timings;
    }
    for (const Column& wanted : TimingColumns())
    {
        const Column* column = table.Find(wanted.name);
        if (column == nullptr || column->IsCategory())
        {
            return std::nullopt;
        }
        // Within these bounds, the slots of a round fit an int.
        const double least = wanted.type == Column::Type::Real ? 2e-6 : 0;
        const double most = wanted.type == Column::Type::Real ? 4000 : 1e9;
        const auto bad = std::find_if(column->values.begin(), column->values.end(), [&](double x) {
            return !(least <= x && x <= most);
        });
        if (bad != column->values.end())
        {
            throw Error(fmt::format("{}, row {}, column '{}': {} is no valid timing. Mend it, or "
                                    "make the file again.",
                                    table.source,
                                    bad - column->values.begin() + 1,
                                    column->name,
                                    *bad));
        }
        timings.m_columns.push_back(&column->values);
    }
    return timings;
}

RoundTiming
RowTimings::operator[](std::size_t row) const
{
    const auto at = [&](std::size_t column) { return (*m_columns[column])[row]; };
    return m_shared ? *m_shared
                    : RoundTiming{at(0),
                                  at(1),
                                  at(2),
                                  static_cast<int>(at(3)),
                                  static_cast<int>(at(4)),
                                  at(5) != 0};
}

} // namespace ns3::wsn
