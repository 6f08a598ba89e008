// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/preprocess/context.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-records.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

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

/// A node of which nothing is expected has done all that it should.
constexpr double NEUTRAL_SHARE = 1;

/// One election cycle at LEACH's usual 5% of heads. With a window, no feature grows with the round,
/// and the past of a node that has stopped attacking expires.
constexpr int WINDOW_ROUNDS = 20;

const std::vector<double>&
Numbers(const Table& table, const char* name)
{
    const Column* column = table.Find(name);
    if (column == nullptr || column->IsCategory())
    {
        throw Error(fmt::format("{}: the context features need the numeric column '{}'. Use LEACH "
                                "records, or go without context.",
                                table.source,
                                name));
    }
    return column->values;
}

const std::vector<double>&
Runs(const Table& table)
{
    if (table.Find("run") == nullptr)
    {
        throw Error(
            fmt::format("{}: the context features follow each node through its run, and "
                        "this data's runs are unknown, as in a shuffled or sorted copy. Use "
                        "the file as it was recorded, or go without context.",
                        table.source));
    }
    return Numbers(table, "run");
}

RoundTiming
Timing(const Table& table)
{
    const std::optional<RoundTiming> timing = RoundTiming::Load(table);
    if (!timing)
    {
        throw Error(fmt::format("{}: the context features need the timing of rounds and slots, "
                                "which this data does not state. Use the run's records.h5 or the "
                                "WSN-DS file, or go without context.",
                                table.source));
    }
    return *timing;
}

double
Share(double packets, double expected)
{
    return expected > 0 ? packets / expected : NEUTRAL_SHARE;
}

/// All that the context features read of a table: keys, counters and timing, and no truth.
struct Counters
{
    /// The share of its members' expected packets that a head received.
    double HeardShare(std::size_t row) const
    {
        if (RoleIsUnknown(row))
        {
            return NAN;
        }
        return HasMembers(row) ? Share(dataReceived[row], joinReceived[row] * Frames(row))
                               : NEUTRAL_SHARE;
    }

    /// The share of its expected packets that a node sent to the base station.
    double ForwardedShare(std::size_t row) const
    {
        if (RoleIsUnknown(row))
        {
            return NAN;
        }
        if (HasMembers(row))
        {
            return Share(dataSentToBs[row], Frames(row));
        }
        const bool sendsDirectly = isHead[row] == 1 || joinSent[row] == 0;
        return sendsDirectly ? Share(dataSentToBs[row], timing.directPackets) : NEUTRAL_SHARE;
    }

    /// The share of its expected packets that a member sent to the head in `headRow`.
    double SentShare(std::size_t row, std::size_t headRow) const
    {
        return isHead[row] == 0 && scheduleReceived[row] >= 1 && HasMembers(headRow)
                   ? Share(dataSent[row], Frames(headRow))
                   : NEUTRAL_SHARE;
    }

    /// The TDMA frames that a head's cluster has in a round.
    int Frames(std::size_t headRow) const
    {
        constexpr double MAX_MEMBERS = std::numeric_limits<int>::max() / 2.0;
        return timing.Frames(static_cast<int>(std::min(joinReceived[headRow], MAX_MEMBERS)));
    }

    bool HasMembers(std::size_t row) const
    {
        return isHead[row] == 1 && joinReceived[row] >= 1;
    }

    bool RoleIsUnknown(std::size_t row) const
    {
        return std::isnan(isHead[row] + joinSent[row] + joinReceived[row]);
    }

    const Table& table;
    const std::vector<double>& isHead = Numbers(table, "is_head");
    const std::vector<double>& joinSent = Numbers(table, "join_sent");
    const std::vector<double>& joinReceived = Numbers(table, "join_received");
    const std::vector<double>& scheduleSent = Numbers(table, "schedule_sent");
    const std::vector<double>& scheduleReceived = Numbers(table, "schedule_received");
    const std::vector<double>& dataSent = Numbers(table, "data_sent");
    const std::vector<double>& dataReceived = Numbers(table, "data_received");
    const std::vector<double>& dataSentToBs = Numbers(table, "data_sent_to_bs");
    const std::vector<double>& round = Numbers(table, "round");
    const std::vector<double>& node = Numbers(table, "node");
    const std::vector<double>& headId = Numbers(table, "head_id");
    const std::vector<double>& run = Runs(table);
    RoundTiming timing = Timing(table);
};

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
    const std::map<double, HeadTurn>& Turns() const
    {
        return m_turns;
    }

  private:
    const Counters& m_counters;
    std::map<double, std::size_t> m_rows; ///< by node
    std::map<double, HeadTurn> m_turns;
    double m_forwarded{0};
};

/// Fills the rows of one round into `columns`, which are as in FEATURES, and then remembers it.
void
DeriveRound(const Counters& counters,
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
        std::vector<HeadTurn>& turns = histories[node];
        if (turns.size() == WINDOW_ROUNDS)
        {
            turns.erase(turns.begin());
        }
        turns.push_back(turn);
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
RequireKeys(const Counters& counters)
{
    for (std::size_t row = 0; row < counters.run.size(); ++row)
    {
        if (std::isnan(counters.run[row] + counters.round[row] + counters.node[row]))
        {
            throw Error(fmt::format("{}: row {} lacks its run, round or node, which the context "
                                    "features need. Fill it in, or go without context.",
                                    counters.table.source,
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
AddOrReplace(Table& table, Column column)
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
    const Counters counters{rows};
    RequireKeys(counters);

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
        DeriveRound(counters, begin, end, run.turnsByNode, columns);
        begin = end;
    }
    for (Column& column : columns)
    {
        AddOrReplace(rows, std::move(column));
    }
    return rows;
}

bool
IsContextFeature(const std::string& name)
{
    return std::any_of(FEATURES.begin(), FEATURES.end(), [&](const Feature& feature) {
        return name == feature.name;
    });
}

bool
HasHistory(const Table& table)
{
    return table.Find(PAST_HEAD_COLUMN) != nullptr;
}

} // namespace ns3::wsn
