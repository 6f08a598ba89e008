// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-context.h"

#include "ids/preprocess/counters.h"

#include "ns3/wsn-features.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace ns3::wsn
{
namespace
{

struct Feature
{
    const char* name;
    const char* description;
};

constexpr const char* PAST_HEAD_COLUMN = "past_head_share";
constexpr std::array<Feature, 8> FEATURES{{
    {"heard_share", "Share of its members' expected packets that a head received"},
    {"forwarded_share", "Share of its expected packets that a node sent to the base station"},
    {"sent_share", "Share of its expected packets that a member sent to its head"},
    {"others_forwarded_share", "For a head: the mean share that the round's other heads forwarded"},
    {PAST_HEAD_COLUMN, "For a head: share of the recent rounds in which it was head"},
    {"past_forwarded_share", "For a head: the mean share that it forwarded in its recent turns"},
    {"past_silent_share", "For a head: share of its recent turns in which it forwarded nothing"},
    {"past_many_schedules_share", "For a head: share of its recent turns with several schedules"},
}};

/// The heads of one round.
class Heads
{
  public:
    /// WSN-DS has a few nodes twice in a round; the later row of a head stands for it.
    Heads(const Counters& counters, std::size_t begin, std::size_t end)
        : m_counters(counters)
    {
        for (std::size_t row = begin; row < end; ++row)
        {
            const double forwarded = counters.ForwardedShare(row);
            if (counters.isHead[row] == 1)
            {
                m_rows[counters.node[row]] = row;
                if (!std::isnan(forwarded))
                {
                    m_turns[counters.node[row]] = {counters.round[row],
                                                   std::min(forwarded, 1.0),
                                                   counters.scheduleSent[row] > 1};
                }
            }
        }
        for (const auto& entry : m_turns)
        {
            m_forwarded += entry.second.forwarded;
        }
    }

    double SentShare(std::size_t row) const
    {
        const double id = m_counters.headId[row];
        const auto head = std::isnan(id) ? m_rows.end() : m_rows.find(id);
        return head == m_rows.end() ? NEUTRAL_SHARE : m_counters.SentShare(row, head->second);
    }

    double ForwardedByOthersThan(double node) const
    {
        const auto own = m_turns.find(node);
        const std::size_t others = m_turns.size() - m_turns.count(node);
        const double sum = m_forwarded - (own == m_turns.end() ? 0 : own->second.forwarded);
        return others == 0 ? NEUTRAL_SHARE : sum / others;
    }

    /// By node, for those whose counters are known.
    const std::map<double, HeadHistory::Turn>& Turns() const
    {
        return m_turns;
    }

  private:
    const Counters& m_counters;
    std::map<double, std::size_t> m_rows; ///< by node
    std::map<double, HeadHistory::Turn> m_turns;
    double m_forwarded{0};
};

/// Fills the rows of one round into `columns`, which are as in FEATURES, and then remembers it.
void
DeriveRound(const Counters& counters,
            std::size_t begin,
            std::size_t end,
            std::map<double, HeadHistory>& histories,
            std::vector<Column>& columns)
{
    const Heads heads(counters, begin, end);
    for (std::size_t row = begin; row < end; ++row)
    {
        // A member shows no past: with one, a model would accuse it for what it did as head.
        const bool isHead = counters.isHead[row] == 1;
        const double node = counters.node[row];
        const HeadHistory::Summary past =
            isHead ? histories[node].Before(counters.round[row]) : HeadHistory::Summary();
        const std::array<double, FEATURES.size()> values{counters.HeardShare(row),
                                                         counters.ForwardedShare(row),
                                                         heads.SentShare(row),
                                                         isHead ? heads.ForwardedByOthersThan(node)
                                                                : NEUTRAL_SHARE,
                                                         past.head,
                                                         past.forwarded,
                                                         past.silent,
                                                         past.manySchedules};
        for (std::size_t i = 0; i < values.size(); ++i)
        {
            columns[i].values[row] = values[i];
        }
    }
    for (const auto& [node, turn] : heads.Turns())
    {
        histories[node].Add(turn);
    }
}

void
RequireRealRows(const Table& table)
{
    if (table.Find(SYNTHETIC_COLUMN) != nullptr)
    {
        throw Error(fmt::format("{} has been resampled (it has the column '{}'), so its rounds are "
                                "not whole, as the context features need them. Use the file that "
                                "it was made from, or go without context.",
                                table.source,
                                SYNTHETIC_COLUMN));
    }
}

void
RequireKeys(const Counters& counters, const std::string& source)
{
    for (std::size_t row = 0; row < counters.run.size(); ++row)
    {
        if (std::isnan(counters.run[row] + counters.round[row] + counters.node[row]))
        {
            throw Error(fmt::format("{}: row {} lacks its run, round or node, which the context "
                                    "features need. Fill it in, or go without context.",
                                    source,
                                    row + 1));
        }
    }
}

std::size_t
EndOfRound(const Counters& counters, std::size_t begin)
{
    std::size_t end = begin + 1;
    while (end < counters.run.size() && counters.run[end] == counters.run[begin] &&
           counters.round[end] == counters.round[begin])
    {
        ++end;
    }
    return end;
}

void
Put(Table& table, Column column)
{
    if (Column* earlier = table.Find(column.name))
    {
        *earlier = std::move(column);
    }
    else
    {
        table.columns.push_back(std::move(column));
    }
}

} // namespace

Table
ContextStage::Apply(Table rows)
{
    RequireRealRows(rows);
    const Counters counters(rows);
    RequireKeys(counters, rows.source);

    std::vector<Column> columns;
    for (const auto& [name, description] : FEATURES)
    {
        columns.push_back({name, Column::Type::Real, Role::Feature, "", description});
        columns.back().values.resize(rows.Rows());
    }
    for (std::size_t begin = 0; begin < rows.Rows();)
    {
        const double round = counters.round[begin];
        Run& run = m_runs[counters.run[begin]];
        if (run.lastRound && round <= *run.lastRound)
        {
            throw Error(fmt::format("{}: row {} is of round {}, though its run has been through "
                                    "round {}. The context features need the rows in the order of "
                                    "recording. Sort them by run and round, or go without context.",
                                    rows.source,
                                    begin + 1,
                                    round,
                                    *run.lastRound));
        }
        run.lastRound = round;
        const std::size_t end = EndOfRound(counters, begin);
        DeriveRound(counters, begin, end, run.nodes, columns);
        begin = end;
    }
    for (Column& column : columns)
    {
        Put(rows, std::move(column));
    }
    return rows;
}

bool
HasHistory(const Table& table)
{
    return table.Find(PAST_HEAD_COLUMN) != nullptr;
}

} // namespace ns3::wsn
