// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/explain/peers.h"

#include "datasets/table/lists.h"

#include "ns3/wsn-explanation.h"
#include "ns3/wsn-records.h"

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{
namespace
{

/// The last of those rows, up to a limit in each role.
std::vector<std::size_t>
KeepLatest(const Table& records, const std::vector<std::size_t>& rows, std::size_t most)
{
    const NodeRoles roles(records);
    std::map<std::string_view, std::size_t> counts;
    std::vector<std::size_t> kept;
    std::copy_if(rows.rbegin(), rows.rend(), std::back_inserter(kept), [&](std::size_t row) {
        return counts[roles.Of(row)]++ < most;
    });
    std::reverse(kept.begin(), kept.end());
    return kept;
}

} // namespace

NodeRoles::NodeRoles(const Table& table)
    : m_isHead(table.Find("is_head")),
      m_seenTaking(table.Find("seen_taking")),
      m_relayReceived(table.Find("relay_received")),
      m_joinSent(table.Find("join_sent"))
{
}

std::string_view
NodeRoles::Of(std::size_t row) const
{
    const auto value = [&](const Column* column) {
        return column != nullptr && !column->IsCategory() ? column->values[row] : NAN;
    };
    return m_isHead == nullptr                                     ? "rows"
           : value(m_isHead) == 1                                  ? "heads"
           : value(m_seenTaking) > 0 || value(m_relayReceived) > 0 ? "relays"
           : value(m_joinSent) > 0                                 ? "members"
                                                                   : "sensors";
}

Table
FindHonestRows(const Pipeline& pipeline, const Table& table)
{
    constexpr std::size_t MOST_ROWS = 20'000;
    Table drawn = table.Select(DrawRows(NumbersBelow(table.Rows()), MOST_ROWS, 1));
    if (!HasNormal(pipeline.Classes()))
    {
        return drawn;
    }
    if (const Column* labels = drawn.Find(LABEL_COLUMN))
    {
        return drawn.Select(
            RowsWhere(drawn.Rows(), [&](std::size_t row) { return !IsAttackRow(*labels, row); }));
    }
    const Answers answers{pipeline.Classes(), pipeline.PredictProbabilities(drawn)};
    return drawn.Select(
        RowsWhere(drawn.Rows(), [&](std::size_t row) { return !answers.IsAlarm(row); }));
}

void
HonestRecords::Add(const Table& records, const std::vector<std::size_t>& honestRows)
{
    constexpr std::size_t MOST_OF_A_ROUND = 20;
    constexpr std::size_t MOST_IN_A_ROLE = 100;
    m_records.Append(records.Select(KeepLatest(records, honestRows, MOST_OF_A_ROUND)));
    if (m_records.Rows() > 5 * MOST_IN_A_ROLE)
    {
        m_records =
            m_records.Select(KeepLatest(m_records, NumbersBelow(m_records.Rows()), MOST_IN_A_ROLE));
    }
}

} // namespace ns3::wsn
