// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/preprocess/context.h"

#include "ids/preprocess/leach-counters.h"
#include "ids/preprocess/signs.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-records.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace ns3::wsn
{
namespace
{

constexpr const char* PAST_HEAD_COLUMN = "past_head_share";

/// One election cycle at LEACH's usual 5% of heads. With a window, no feature grows with the round,
/// and the past of a node that has stopped attacking expires.
constexpr int WINDOW_ROUNDS = 20;

/// A node's turns as head within the window. The defaults are those of a node that had none.
struct HeadPast
{
    double head{0};          ///< the share of the window's rounds in which it was head
    double forwarded{1};     ///< the mean over those turns
    double silent{0};        ///< the share of them in which it forwarded nothing
    double manySchedules{0}; ///< the share of them in which it sent more than one schedule
};

/// Of the window that ends just before `round`, which is later than every turn.
HeadPast
PastBefore(double round, const std::vector<HeadTurn>& turns)
{
    double count = 0;
    double forwarded = 0;
    double silent = 0;
    double manySchedules = 0;
    for (const HeadTurn& turn : turns)
    {
        if (turn.round >= round - WINDOW_ROUNDS)
        {
            ++count;
            forwarded += turn.forwarded;
            silent += turn.forwarded == 0 ? 1 : 0;
            manySchedules += turn.manySchedules ? 1 : 0;
        }
    }
    if (count == 0)
    {
        return {};
    }
    return {count / WINDOW_ROUNDS, forwarded / count, silent / count, manySchedules / count};
}

/// The heads of one round.
class Heads
{
  public:
    /// WSN-DS has a few nodes twice in a round; the later row of a head stands for it.
    Heads(const LeachCounters& counters, std::size_t begin, std::size_t end)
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
    const std::map<double, HeadTurn>& Turns() const
    {
        return m_turns;
    }

  private:
    const LeachCounters& m_counters;
    std::map<double, std::size_t> m_rows; ///< by node
    std::map<double, HeadTurn> m_turns;
    double m_forwarded{0};
};

/// Fills the rows of one round into `columns`, which are the ContextColumns(), and then remembers
/// it.
void
DeriveRound(const LeachCounters& counters,
            std::size_t begin,
            std::size_t end,
            std::map<double, std::vector<HeadTurn>>& histories,
            std::vector<Column>& columns)
{
    const Heads heads(counters, begin, end);
    for (std::size_t row = begin; row < end; ++row)
    {
        // Only a head's row has its history, or a model would accuse a member for its turns as
        // head.
        const bool isHead = counters.isHead[row] == 1;
        const double node = counters.node[row];
        const HeadPast past =
            isHead ? PastBefore(counters.round[row], histories[node]) : HeadPast();
        const std::array values{counters.HeardShare(row),
                                counters.ForwardedShare(row),
                                heads.SentShare(row),
                                isHead ? heads.ForwardedByOthersThan(node) : NEUTRAL_SHARE,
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
        std::vector<HeadTurn>& turns = histories[node];
        if (turns.size() == WINDOW_ROUNDS)
        {
            turns.erase(turns.begin());
        }
        turns.push_back(turn);
    }
}

} // namespace

Table
ContextStage::Apply(Table rows)
{
    std::vector<Column> columns = ContextColumns();
    const auto isThere = [&](const Column& one) { return rows.Find(one.name) != nullptr; };
    if (std::all_of(columns.begin(), columns.end(), isThere))
    {
        return rows; // rows may have been left out since they were derived
    }
    const LeachCounters counters(rows);
    for (Column& column : columns)
    {
        column.values.resize(rows.Rows());
    }
    counters.ForEachRound(m_lastRounds, [&](std::size_t begin, std::size_t end) {
        DeriveRound(counters, begin, end, m_turns[counters.run[begin]], columns);
    });
    AddOrReplace(rows, std::move(columns));
    return rows;
}

bool
IsContextFeature(const std::string& name)
{
    static const Table features{ContextColumns()};
    return features.Find(name) != nullptr;
}

bool
HasHistory(const Table& table)
{
    return table.Find(PAST_HEAD_COLUMN) != nullptr || HasSigns(table);
}

} // namespace ns3::wsn
