// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/preprocess/signs.h"

#include "ids/preprocess/leach-counters.h"

#include "ns3/wsn-statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <utility>

namespace ns3::wsn
{
namespace
{

constexpr double BLATANT = 3;
constexpr double LEAST_SCORE = 2;    ///< standard deviations, below which a shortfall is chance
constexpr double EXCESS_SHARE = 0.3; ///< of packets, which chance does not explain
constexpr const char* SIGN_PREFIX = "sign_";

/// One row, and what its round and its node's past say of it.
struct Examined
{
    /// NaN if the records have no such column.
    double operator[](const char* name) const
    {
        const Column* column = counters.table.Find(name);
        return column != nullptr ? column->values[row] : NAN;
    }

    const LeachCounters& counters;
    std::size_t row;
    double sentShare;
    double usualShare;
    double dropping;
    double droppingAgain;
    double overspending;
    double reputation;
};

struct Derived
{
    const char* name;
    const char* description;
    const char* needs; ///< a column beyond LEACH's counters; null for none
    double (*of)(const Examined& it);
};

bool
IsRelay(const Examined& it)
{
    return it["seen_taking"] > 0 || it["relay_received"] > 0;
}

/// What witnesses say of such an identity may be another node's doing.
bool
IsForged(const Examined& it)
{
    return it["far_witnesses"] > 0;
}

double
WeighKeeping(const Examined& it)
{
    // An honest relay loses packets while it seeks a new parent.
    const double excused = it["parent_changes"] > 0 ? 0.7 : 0.3;
    return it["seen_keeping"] / (1.5 + excused * it["seen_taking"]);
}

/// An honest rank is at least a hop above its parent's. Ranks disagree while a tree changes, so one
/// round never proves much.
double
WeighDetour(const Examined& it)
{
    constexpr double MOST = 1.2;
    if (IsForged(it) || it["parent_changes"] != 0 || it["version_changes"] != 0) // or not reported
    {
        return 0;
    }
    const double stepUp = std::max(it["rank_over_parent"], it["lasting_rank_over_parent"]);
    const double sign = std::min((1 - stepUp) / 0.55, it["parent_over_best"] / 0.7);
    return std::isnan(it["parent_over_best"]) ? 0 : std::min(sign, MOST);
}

// clang-format off
constexpr Derived DERIVED[]{
    {"sign_dropping", "A head forwarded fewer packets than the channel explains", nullptr,
     [](const Examined& it) { return it.dropping; }},
    {"sign_dropping_again", "A head did so over this turn and its last ones together", nullptr,
     [](const Examined& it) { return it.droppingAgain; }},
    {"sign_adverts", "It sent several adverts", nullptr,
     [](const Examined& it) { const double sent = it["adv_sent"]; return sent > 1 ? 1 + std::log2(sent) / 2 : 0; }},
    {"sign_schedules", "A head told its members their slots one by one", nullptr,
     [](const Examined& it) { return it["schedule_sent"] > std::max(1.0, it["join_received"] / 2) ? BLATANT : 0; }},
    {"sign_oversending", "A member sent more packets than it had turns", nullptr,
     [](const Examined& it) { return (it.sentShare - 1) / EXCESS_SHARE; }},
    {"sign_shared_slots", "A head gave one slot to several members", "shared_slot_share",
     [](const Examined& it) { return (it["shared_slot_share"] - 1 / it["witnesses"]) / 0.15; }},
    {"sign_kept_awake", "A head told its members to stay awake", "kept_awake_share",
     [](const Examined& it) { return BLATANT * it["kept_awake_share"]; }},
    {"sign_out_of_turn", "It was head twice in one cycle", "repeat_turns",
     [](const Examined& it) { return BLATANT * it["repeat_turns"]; }},
    {"sign_slander", "It accused a head of flooding, against most witnesses", "outvoted",
     [](const Examined& it) { return IsForged(it) ? 0 : BLATANT * it["outvoted"]; }},
    {"sign_energy", "It spent more energy than its packets explain", "energy_share",
     [](const Examined& it) { return IsForged(it) ? 0 : it.overspending; }},
    {"sign_keeping", "A relay was seen to keep packets", "seen_keeping",
     [](const Examined& it) { return IsForged(it) ? 0 : WeighKeeping(it); }},
    {"sign_false_rank", "Its rank is better than any neighbour's allows", "rank_over_best",
     [](const Examined& it) { return IsForged(it) || it["relay_witnesses"] < 3 ? 0 : -it["rank_over_best"] / 2; }},
    {"sign_detour", "It sends through a worse parent than its rank claims", "parent_over_best", WeighDetour},
    {"sign_solicitations", "It sent many DISs", "dis_sent",
     [](const Examined& it) { return it["dis_sent"] / 15; }},
    {"sign_forgery", "It sounds like an identity that is not its own", "forgery_witnesses",
     [](const Examined& it) { return it["forgery_witnesses"] / 4; }},
    {"sign_versions", "It spread a version of the tree that it had not received", "versions_unexplained",
     [](const Examined& it) { return it["versions_unexplained"] * (it["versions_first"] > 0 ? BLATANT : 0.5); }},

    {ROLE_COLUMN, "0 for a member or a lone sensor, 1 for a head, 2 for a relay", nullptr,
     [](const Examined& it) { return it.counters.isHead[it.row] == 1 ? 1.0 : IsRelay(it) ? 2.0 : 0.0; }},
    {"unforwarded_share", "For a head with the sign of dropping: the share of its packets that are missing", nullptr,
     [](const Examined& it) { return it.dropping > 0 ? 1 - it.counters.ForwardedShare(it.row) : 0; }},
    {"channel_loss_share", "For such a head: the share that an honest one would have lost", nullptr,
     [](const Examined& it) { return it.dropping > 0 ? 1 - it.usualShare : 0; }},
    {REPUTATION_COLUMN, "For a head or relay: its beta reputation for passing packets on; else 1", nullptr,
     [](const Examined& it) { return it.reputation; }},
};

// clang-format on

/// In a table of several runs, those without routing leave its columns empty.
bool
IsRouted(const Table& records, std::size_t row)
{
    const Column* reported = records.Find("routing_reported");
    const Column* always = reported != nullptr ? reported : records.Find("parent_id");
    return always != nullptr && !std::isnan(always->values[row]);
}

/// The rows of one round, and the nodes' pasts before it.
class SignRound
{
  public:
    SignRound(const LeachCounters& counters,
              std::size_t begin,
              std::size_t end,
              std::map<double, SignStage::Past>& pasts)
        : m_counters(counters),
          m_pasts(pasts),
          m_routed(IsRouted(counters.table, begin)),
          m_garbled(counters.table.Find("garbled_packets"))
    {
        constexpr double RECENT_ROUNDS = 20;
        std::vector<double> now;
        for (std::size_t row = begin; row < end; ++row)
        {
            if (counters.isHead[row] == 1)
            {
                m_heads[counters.node[row]] = row;
                now.push_back(FindForwardedShare(row));
            }
        }
        // A head that takes in a listed member has itself to blame.
        const Column* listed = counters.table.Find("on_blacklist");
        for (std::size_t row = begin; row < end; ++row)
        {
            if (counters.headId[row] >= 0 && FindSentShare(row) > 1 + EXCESS_SHARE &&
                (listed == nullptr || listed->values[row] != 1))
            {
                m_flooded.insert(counters.headId[row]);
            }
        }

        // Each node counts once, so that those who lead in every round do not set the standard. The
        // median misses losses that are rare, and the mean of the unsuspected turns has them.
        constexpr double PRIOR_SHARE = 0.9;
        std::vector<double> lately = now;
        std::vector<double> unsuspected{PRIOR_SHARE};
        for (const auto& [node, past] : pasts)
        {
            if (past.round > 0 && past.round >= counters.round[begin] - RECENT_ROUNDS &&
                m_heads.count(node) == 0)
            {
                lately.push_back(past.forwarded);
                unsuspected.insert(unsuspected.end(), past.dropping == 0 ? 1 : 0, past.forwarded);
            }
        }
        m_usualShare = std::min(lately.empty() ? 1 : ValueAtShare(lately, 0.5),
                                std::accumulate(unsuspected.begin(), unsuspected.end(), 0.0) /
                                    unsuspected.size());
        if (constexpr std::size_t TELLING_HEADS = 4; now.size() >= TELLING_HEADS)
        {
            m_usualShare = std::min(m_usualShare, *std::max_element(now.begin(), now.end()));
        }
    }

    /// It also brings the node's past up to date.
    Examined Examine(std::size_t row)
    {
        constexpr double FORGETTING = 0.8;
        Examined it{m_counters, row, 0, 0, 0, 0, 0, 1};
        it.overspending = WeighEnergy(it);
        it.sentShare = FindSentShare(row);
        const bool isHead = m_counters.isHead[row] == 1;
        if (!isHead && !(m_routed && it["seen_taking"] > 0))
        {
            return it;
        }
        SignStage::Past& past = m_pasts[m_counters.node[row]];
        const double due = isHead ? CountDue(row) : it["seen_taking"];
        const double kept = isHead ? due - CountSent(row) : it["seen_keeping"];
        past.kept = FORGETTING * past.kept + std::fmax(kept, 0);
        past.passed = FORGETTING * past.passed + std::fmax(due - std::fmax(kept, 0), 0);
        it.reputation = (past.passed + 1) / (past.passed + past.kept + 2);
        // A flood or a jammer drowns the packets of an honest head too.
        if (isHead && m_flooded.count(m_counters.node[row]) == 0 && !std::isnan(CountSent(row)))
        {
            const double quiet = 1 - std::fmax(it["jammed_share"], 0);
            it.usualShare = FindUsualShare(it) * quiet;
            const SignStage::Turns turn{CountSent(row), due, due * it.usualShare};
            past.dropping = it.dropping = WeighShortfall(it, turn);
            it.droppingAgain = WeighSeries(it, turn, past.series);
            past.round = m_counters.round[row];
            past.forwarded = std::fmin(FindForwardedShare(row) / quiet, 1);
        }
        return it;
    }

  private:
    /// The packets that it is known to have sent to the base station; NaN if that cannot be known.
    double CountSent(std::size_t row) const
    {
        return m_counters.dataSentToBs[row] + (m_garbled != nullptr ? m_garbled->values[row] : 0);
    }

    /// Those as a share of the packets that a head had to send.
    double FindForwardedShare(std::size_t row) const
    {
        const double turns = m_counters.HasMembers(row) ? m_counters.CountTurns(row, row)
                                                        : m_counters.timings[row].directPackets;
        return std::fmin(CountSent(row) / turns, 1);
    }

    /// A head's packets for the base station. After an alert their number is known to within one,
    /// unless the load is fixed.
    double CountDue(std::size_t row) const
    {
        return m_counters.HasMembers(row)
                   ? std::floor(m_counters.CountTurns(row, row) + 1e-3) -
                         (m_counters.ClusteredShare(row) < 1 && !m_counters.timings[row].fixedLoad
                              ? 1
                              : 0)
                   : m_counters.timings[row].directPackets;
    }

    /// Less one packet, for the same reason.
    double FindSentShare(std::size_t row) const
    {
        if (m_counters.isHead[row] == 1)
        {
            return 0;
        }
        const double id = m_counters.headId[row];
        const auto head = std::isnan(id) ? m_heads.end() : m_heads.find(id);
        if (head != m_heads.end() && m_counters.HasMembers(head->second))
        {
            return (m_counters.dataSent[row] - 1) /
                   std::max(1.0, m_counters.CountTurns(row, head->second));
        }
        if (!m_heads.empty() && std::isnan(m_counters.dataSent[row]))
        {
            return 0; // without a report, it may be a head whose advert nobody heard
        }
        // Routing may deliver several rounds' packets in one.
        const double sent = m_routed ? m_counters.dataSent[row] : m_counters.dataSentToBs[row];
        return m_counters.scheduleReceived[row] > 0
                   ? 0
                   : (sent - 1) / std::max(1, m_counters.timings[row].directPackets);
    }

    /// The share of a head's frames in which it got something, and so had something to forward.
    double FindFilledShare(const Examined& it, double link) const
    {
        const double senders = std::fmin(m_counters.joinReceived[it.row], it["witnesses"]);
        const double byChance = 1 - std::pow(1 - link, senders);
        // If it got fewer than chance explains, its members may have fallen silent together, as
        // when it moves away from them.
        const double received = m_counters.dataReceived[it.row];
        const double heard = m_counters.HeardShare(it.row);
        const bool together =
            heard > 0 && ShortfallScore(received, received / heard, link) > LEAST_SCORE;
        return together ? std::min(byChance, heard) : byChance;
    }

    /// The share of its packets that an honest head in its place would have got through.
    double FindUsualShare(const Examined& it) const
    {
        constexpr double LEAST_BY_HEADS = 0.7; // most of them may attack
        constexpr double MOST = 0.998;
        const double link = std::fmin(std::clamp(m_usualShare, LEAST_BY_HEADS, MOST),
                                      std::fmin(it["reports_share"], 1 - it["collided_share"]));
        const double hasData = m_counters.HasMembers(it.row) ? FindFilledShare(it, link) : 1;
        // The true view counts packets as they are sent. What they meet on further hops is not the
        // head's fault either.
        return (std::isnan(it[REPORTED_COLUMN]) ? MOST : link) * hasData *
               std::fmin(it["arrived_share"], 1);
    }

    /// While the noise lasts, a sensor that sends no report is judged by its last.
    double WeighEnergy(const Examined& it)
    {
        const double share = it["energy_share"];
        if (std::isnan(share) && !(it["jammed_share"] > 0))
        {
            return 0;
        }
        double& sign = m_pasts[m_counters.node[it.row]].overspending;
        return sign = std::isnan(share) ? sign : (share - 1) / 0.25;
    }

    /// Rerouting cuts a dropper's turn short, often before it has proved anything. So turns that
    /// fall short one after another are weighed together.
    static double WeighSeries(const Examined& it,
                              const SignStage::Turns& turn,
                              SignStage::Turns& series)
    {
        constexpr double SHORT_SCORE = 0.5;
        if (!(ShortfallScore(turn.arrived, turn.due, it.usualShare) >= SHORT_SCORE))
        {
            const double left = turn.due < series.due ? 1 - std::fmax(turn.due, 0) / series.due : 0;
            series = {left * series.arrived, left * series.due, left * series.usual};
            return 0;
        }
        const bool follows = series.due > 0;
        series = {series.arrived + turn.arrived, series.due + turn.due, series.usual + turn.usual};
        return follows ? WeighShortfall(it, series) : 0;
    }

    /// A shortfall must be both certain and large to be a strong sign.
    static double WeighShortfall(const Examined& it, const SignStage::Turns& turns)
    {
        constexpr double SUSPICIOUS_SCORE = 3;
        constexpr double MOST_IF_SILENT = 1.1; // a head without a report may have died
        const double score = ShortfallScore(turns.arrived, turns.due, turns.usual / turns.due);
        if (score < LEAST_SCORE)
        {
            return 0;
        }
        return std::min({score / SUSPICIOUS_SCORE,
                         1 + (BLATANT - 1) * (1 - turns.arrived / turns.usual),
                         it[REPORTED_COLUMN] == 0 ? MOST_IF_SILENT : BLATANT});
    }

    const LeachCounters& m_counters;
    std::map<double, SignStage::Past>& m_pasts;
    bool m_routed;
    const Column* m_garbled;               ///< null but in the reported view
    std::map<double, std::size_t> m_heads; ///< their rows, by node
    std::set<double> m_flooded;            ///< heads, by their own members
    double m_usualShare{1};
};

} // namespace

Table
SignStage::Apply(Table rows)
{
    const LeachCounters counters(rows);
    std::vector<const Derived*> possible;
    std::vector<Column> columns;
    for (const Derived& derived : DERIVED)
    {
        if (derived.needs == nullptr || rows.Find(derived.needs) != nullptr)
        {
            possible.push_back(&derived);
            columns.push_back(
                {derived.name, Column::Type::Real, Role::Key, "", derived.description});
            columns.back().values.resize(rows.Rows());
        }
    }
    counters.ForEachRound(m_lastRounds, [&](std::size_t begin, std::size_t end) {
        SignRound round(counters, begin, end, m_pasts[counters.run[begin]]);
        for (std::size_t row = begin; row < end; ++row)
        {
            const Examined it = round.Examine(row);
            for (std::size_t i = 0; i < columns.size(); ++i)
            {
                // What is not known is held against nobody.
                columns[i].values[row] = std::min(std::fmax(possible[i]->of(it), 0), BLATANT);
            }
        }
    });
    AddOrReplace(rows, std::move(columns));
    return rows;
}

bool
IsSign(const std::string& name)
{
    return name.rfind(SIGN_PREFIX, 0) == 0 && IsFromSignStage(name);
}

bool
IsFromSignStage(const std::string& name)
{
    return std::any_of(std::begin(DERIVED), std::end(DERIVED), [&](const Derived& derived) {
        return name == derived.name;
    });
}

bool
HasSigns(const Table& table)
{
    return table.Find(DERIVED[0].name) != nullptr;
}

bool
HasConclusiveSign(const Table& table, std::size_t row)
{
    constexpr double CONCLUSIVE = 1.5;
    return !IsRouted(table, row) &&
           std::any_of(table.columns.begin(), table.columns.end(), [&](const Column& column) {
               return IsSign(column.name) && column.values[row] >= CONCLUSIVE;
           });
}

SignUse
ResolveSignUse(const PipelineOptions& options, const Table& rows)
{
    if (options.signs != SignUse::Auto)
    {
        return options.signs;
    }
    return HasSigns(rows) ? CreateClassifier(options.model, {})->GetSignUse() : SignUse::None;
}

Table
WithSignRoles(Table table, SignUse use, bool withReputation)
{
    if (use != SignUse::None && !HasSigns(table))
    {
        throw Error(table.source +
                    " has no signs to learn from. They are derived from LEACH's records.");
    }
    for (Column& column : table.columns)
    {
        if (HasSigns(table) && IsFromSignStage(column.name))
        {
            column.role =
                use == SignUse::None || (column.name == REPUTATION_COLUMN && !withReputation)
                    ? Role::Key
                    : Role::Feature;
        }
        else if (use == SignUse::Only && column.role == Role::Feature &&
                 column.name != LABEL_COLUMN)
        {
            column.role = Role::Key;
        }
    }
    return table;
}

} // namespace ns3::wsn
