// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/monitor/replay-source.h"

#include "ns3/simulator.h"

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{
namespace
{

/// Null unless the table has that key, as whole numbers that a verdict can hold.
const Column*
FindKey(const Table& table, const char* name)
{
    const Column* column = table.Find(name);
    const auto fits = [](double value) {
        return value >= 0 && value <= UINT32_MAX && value == std::floor(value);
    };
    return column != nullptr && std::all_of(column->values.begin(), column->values.end(), fits)
               ? column
               : nullptr;
}

template <typename ValueOf>
void
EnsureKey(Table& table, const char* name, const ValueOf& valueOf)
{
    if (FindKey(table, name) != nullptr)
    {
        return;
    }
    Column key{name, Column::Type::Integer, Role::Key};
    for (std::size_t row = 0; row < table.Rows(); ++row)
    {
        key.values.push_back(valueOf(row));
    }
    Column* unfit = table.Find(name);
    (unfit != nullptr ? *unfit : table.columns.emplace_back()) = std::move(key);
}

} // namespace

ReplaySource::ReplaySource(Table records)
    : m_records(std::move(records))
{
    EnsureKey(m_records, "round", [](std::size_t row) { return row / BATCH_ROWS + 1; });
    EnsureKey(m_records, "node", [](std::size_t row) { return row % BATCH_ROWS; });

    const Column* runs = FindKey(m_records, "run");
    const std::vector<double>& rounds = m_records.Get("round").values;
    std::map<std::pair<double, double>, std::vector<std::size_t>> byRunAndRound;
    for (std::size_t row = 0; row < rounds.size(); ++row)
    {
        byRunAndRound[{runs != nullptr ? runs->values[row] : 0, rounds[row]}].push_back(row);
    }
    for (auto& round : byRunAndRound)
    {
        m_rounds.push_back(std::move(round.second));
    }
}

void
ReplaySource::Play(Time start, Time period)
{
    m_period = period;
    if (!m_rounds.empty())
    {
        Simulator::Schedule(start + period, &ReplaySource::GiveRound, Ptr<ReplaySource>(this));
    }
}

Table
ReplaySource::GetSchema() const
{
    return m_records.Select({});
}

void
ReplaySource::GiveRound()
{
    const Table round = m_records.Select(m_rounds[m_played++]);
    Emit(static_cast<uint32_t>(round.Get("round").values.front()), round);
    if (m_played < m_rounds.size())
    {
        Simulator::Schedule(m_period, &ReplaySource::GiveRound, Ptr<ReplaySource>(this));
    }
}

} // namespace ns3::wsn
