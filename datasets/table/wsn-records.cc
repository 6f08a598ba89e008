// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-records.h"

#include "datasets/table/numbers.h"

#include "ns3/wsn-error.h"

#include <fmt/format.h>
#include <strings.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace ns3::wsn
{
namespace
{

constexpr const char* ROUND_KEY = "round_s";
constexpr const char* STEADY_KEY = "steady_s";
constexpr const char* SLOT_KEY = "slot_s";
constexpr const char* SPARE_SLOTS_KEY = "spare_slots";
constexpr const char* DIRECT_PACKETS_KEY = "direct_packets";
// In place of the key above, so that files with and without a fixed load share no whole timing.
constexpr const char* FIXED_LOAD_KEY = "packets_per_round";

Column
Whole(const char* name, Role role, const char* description)
{
    return {name, Column::Type::Integer, role, "", description};
}

Column
Packets(const char* name, const char* description)
{
    return {name, Column::Type::Integer, Role::Feature, "packets", description};
}

Column
Measure(const char* name, const char* unit, const char* description)
{
    return {name, Column::Type::Real, Role::Feature, unit, description};
}

/// Durations are above zero; counts may be zero.
template <typename T>
T
LoadSetting(const Table& table, const char* key)
{
    const std::string text = table.Stated(key);
    const std::optional<T> value = ParseNumber<T>(text);
    if (!value || !std::isfinite(*value) || *value < 0 || (*value == 0 && !std::is_integral_v<T>))
    {
        throw Error(fmt::format("{}: the metadata '{}' is '{}', which is no valid timing. Mend "
                                "it, or make the file again.",
                                table.source,
                                key,
                                text));
    }
    return *value;
}

} // namespace

Table
EmptyRecords()
{
    return {{
        Whole("run", Role::Key, "The simulation run, from 0"),
        Whole("round", Role::Key, "The round, from 1"),
        Whole("node", Role::Key, "The sensor, from 0"),
        {"time_s", Column::Type::Real, Role::Key, "s", "When the record was taken"},
        Whole("head_id", Role::Key, "The node's head: itself for a head, -1 if it has none"),
        Whole("is_head", Role::Feature, "1 for a cluster head, else 0"),
        Measure("dist_to_head_m", "m", "Distance to the node's head; 0 for a head, or with none"),
        Packets("adv_sent", "Adverts sent"),
        Packets("adv_received", "Adverts received"),
        Packets("join_sent", "Join requests sent"),
        Packets("join_received", "Join requests received"),
        Packets("schedule_sent", "Schedules sent"),
        Packets("schedule_received", "Schedules received"),
        Whole("rank", Role::Feature, "The node's place in its head's schedule; 0 if it has none"),
        Packets("data_sent", "Data packets that a node other than a head sent"),
        Packets("data_received", "Data packets received"),
        Packets("data_sent_to_bs",
                "Data packets sent to the base station, by a head or by a node without one. In the "
                "reported view, those that arrived"),
        Measure("dist_head_to_bs_m", "m", "Distance to the base station; 0 unless it sent there"),
        Whole("send_code", Role::Feature, "The spreading code of the node's cluster; 0 for a head"),
        Measure("energy_spent_j", "J", "Energy spent in the round"),
        Measure("rssi_dbm", "dBm", "Received power of the joined head's advert; 0 if none"),
        Measure("max_dist_to_head_m", "m", "The longest distance from a member to the head"),
        Measure("mean_dist_to_head_m", "m", "The mean distance from a member to the head"),
        {ENERGY_LEFT_COLUMN,
         Column::Type::Real,
         Role::Key,
         "J",
         "Energy left at the end of the round"},
        {LABEL_COLUMN,
         Column::Type::Category,
         Role::Truth,
         "",
         "The attack that the node carried out in this round",
         {NORMAL_LABEL, "grayhole", "blackhole", "scheduling", "flooding", "dos"}},
        Whole("compromised", Role::Truth, "1 if the node is an attacker, idle or not, else 0"),
    }};
}

std::vector<Column>
ReportedColumns()
{
    return {
        Whole(REPORTED_COLUMN, Role::Feature, "1 if the node's own report arrived, else 0"),
        Whole("witnesses", Role::Feature, "Reports that name the node as their head"),
        Whole("disputed",
              Role::Feature,
              "1 if the node's word on its cluster, or on anyone's adverts, goes against the "
              "witnesses'"),
        Measure("shared_slot_share",
                "",
                "Share of its witnesses whose slot an earlier one has too"),
        Measure("kept_awake_share", "", "Share of its witnesses that it told to stay awake"),
        Whole("repeat_turns",
              Role::Feature,
              "For a head: its earlier turns in this cycle, of which an honest one has none"),
        Measure("reports_share",
                "",
                "Share of the recently heard sensors whose report arrived in this round"),
        Packets("uplink_packets",
                "For a head: data packets that its base station received from all nodes"),
        Whole("on_blacklist",
              Role::Key,
              "1 if the node was on the blacklist in this round, else 0"),
        Measure("jammed_share",
                "",
                "At most this share of the round's slots were spoilt by noise at its base station"),
        Packets("garbled_packets",
                "Packets that its base station sensed in its slots, and could not read; missing if "
                "it may be out of range"),
        {"collided_share",
         Column::Type::Real,
         Role::Key,
         "",
         "Over lr-wpan: share of the packets for its base station that collided there"},
        Whole("outvoted",
              Role::Feature,
              "1 if it reports a flood of adverts from a head of which most witnesses heard one"),
        Measure("energy_share",
                "",
                "The energy that it spent, over the most that its role and its packets could have "
                "cost"),
    };
}

Column
ReroutingColumn()
{
    return {
        CLUSTERED_COLUMN,
        Column::Type::Real,
        Role::Key,
        "",
        "Share of the time for data that had passed when an alert broke up its cluster; else 1"};
}

std::vector<Column>
ContextColumns()
{
    return {
        Measure("heard_share", "", "Share of its members' expected packets that a head received"),
        Measure("forwarded_share",
                "",
                "Share of its expected packets that a node sent to the base station. In the "
                "reported view, the share that arrived"),
        Measure("sent_share", "", "Share of its expected packets that a member sent to its head"),
        Measure("others_forwarded_share",
                "",
                "For a head: the mean share that the round's other heads forwarded"),
        Measure("past_head_share",
                "",
                "For a head: share of the recent rounds in which it was head"),
        Measure("past_forwarded_share",
                "",
                "For a head: the mean share that it forwarded in its recent turns"),
        Measure("past_silent_share",
                "",
                "For a head: share of its recent turns in which it forwarded nothing"),
        Measure("past_many_schedules_share",
                "",
                "For a head: share of its recent turns with several schedules"),
    };
}

Column
TrackColumn()
{
    return {TRACK_COLUMN,
            Column::Type::Category,
            Role::Key,
            "",
            "What the run is for: train, validation, or a track of the test part"};
}

Column
RowIdColumn(std::size_t rows)
{
    Column numbers =
        Whole(ROW_ID_COLUMN, Role::Key, "The row's number in the data that was split, from 1");
    numbers.values.resize(rows);
    std::iota(numbers.values.begin(), numbers.values.end(), 1);
    return numbers;
}

std::vector<Column>
RoutingColumns()
{
    return {
        Whole("parent_id",
              Role::Key,
              "The node's next hop, or -1; base stations follow the last sensor"),
        Whole("rpl_rank",
              Role::Feature,
              "The rank that it advertises: 128 for each perfect hop, plus 128; 65535 without a "
              "parent"),
        Measure("rank_over_parent", "hops", "By how much that rank exceeds its next hop's"),
        Measure("parent_etx",
                "",
                "Its estimate of the transmissions that a packet to that hop takes"),
        Whole("rpl_neighbours", Role::Feature, "Nodes that it knows as neighbours"),
        Whole("parent_changes", Role::Feature, "Times that it left its parent"),
        Whole("version_changes", Role::Feature, "New versions of the tree that it joined"),
        Packets("dio_sent", "DIOs broadcast"),
        Packets("dio_received", "DIOs received"),
        Packets("dis_sent", "DISs sent"),
        Packets("dis_received", "DISs received"),
        Packets("relay_received", "Packets that it received to pass on, but for those in a loop"),
        Packets("relay_sent", "Others' packets that it passed on"),
        Packets("link_retries", "Repeated transmissions of routed packets and probes"),
        Packets("link_failures", "Routed packets and probes that were never acknowledged"),
        Packets("relay_queue", "Packets that wait for their next hop"),
        Whole("impersonated", Role::Truth, "1 if an attacker has used the node's identity, else 0"),
        Whole("tunnel_id", Role::Truth, "The other end of the node's wormhole, or -1"),
    };
}

std::vector<Column>
RoutingEvidenceColumns()
{
    return {
        Whole("routing_reported", Role::Feature, "1 if the node's routing report arrived, else 0"),
        Packets("relay_missing",
                "By its own word: packets that it received, and neither passed on nor holds"),
        Whole("relay_witnesses", Role::Feature, "Neighbours whose routing reports list the node"),
        Measure("seen_taking",
                "packets",
                "Packets to pass on that its median witness heard it acknowledge"),
        Measure("seen_keeping",
                "packets",
                "Those less the ones that the witness heard it pass on; below 0 if it sent more "
                "than it took"),
        Measure("relayed_share",
                "",
                "Share of the packets that it took which it was heard to pass on"),
        Packets("sequence_gap", "Numbers that are missing among its packets that arrived"),
        Measure("arrived_share",
                "",
                "Share of its packets that arrived, by their numbers; 0 if none did"),
        Whole("rpl_children", Role::Feature, "Nodes that were last known to send through it"),
        Measure("children_arrived_share",
                "",
                "The mean arrived share of those; 1 if there are none"),
        Measure("parent_arrived_share", "", "The arrived share of its parent; 1 for a root"),
        Measure("lasting_rank_over_parent",
                "hops",
                "The greater rank_over_parent of this round and the last, which news of a rank "
                "takes to spread"),
        Measure("rank_over_best", "hops", "By how much its rank exceeds its best witness's"),
        Measure("parent_over_best",
                "hops",
                "By how much its next hop's rank exceeds its best witness's"),
        Whole("far_witnesses",
              Role::Feature,
              "Witnesses that heard its identity from beyond its range"),
        Whole("forgery_witnesses",
              Role::Feature,
              "Sightings of distant identities that had its own signal strength"),
        Whole("versions_first",
              Role::Feature,
              "New versions of the tree that were first heard from it"),
        Whole("versions_unexplained",
              Role::Feature,
              "Versions that it spread before it had received them"),
    };
}

int
RoundTiming::Frames(int members) const
{
    // Keeps a last frame that fits exactly from being lost to rounding.
    constexpr double MARGIN = 1e-9;
    const auto fitting =
        static_cast<int>(std::floor(steadyS / ((1.0 * members + spareSlots) * slotS) + MARGIN));
    return fixedLoad ? std::min(fitting, directPackets) : fitting;
}

std::vector<std::string>
RoundTiming::Keys()
{
    return {ROUND_KEY, STEADY_KEY, SLOT_KEY, SPARE_SLOTS_KEY, DIRECT_PACKETS_KEY, FIXED_LOAD_KEY};
}

void
RoundTiming::Store(Table& table) const
{
    table.metadata[ROUND_KEY] = fmt::to_string(roundS);
    table.metadata[STEADY_KEY] = fmt::to_string(steadyS);
    table.metadata[SLOT_KEY] = fmt::to_string(slotS);
    table.metadata[SPARE_SLOTS_KEY] = fmt::to_string(spareSlots);
    table.metadata[fixedLoad ? FIXED_LOAD_KEY : DIRECT_PACKETS_KEY] = fmt::to_string(directPackets);
}

std::optional<RoundTiming>
RoundTiming::Load(const Table& table)
{
    if (table.metadata.count(SLOT_KEY) == 0)
    {
        return std::nullopt;
    }
    const bool fixedLoad = table.metadata.count(FIXED_LOAD_KEY) > 0;
    const RoundTiming timing{
        LoadSetting<double>(table, ROUND_KEY),
        LoadSetting<double>(table, STEADY_KEY),
        LoadSetting<double>(table, SLOT_KEY),
        LoadSetting<int>(table, SPARE_SLOTS_KEY),
        LoadSetting<int>(table, fixedLoad ? FIXED_LOAD_KEY : DIRECT_PACKETS_KEY),
        fixedLoad};
    if (timing.steadyS / timing.slotS >= std::numeric_limits<int>::max())
    {
        throw Error(fmt::format("{}: the metadata '{}' and '{}' make more slots than a round can "
                                "have. Mend them, or make the file again.",
                                table.source,
                                STEADY_KEY,
                                SLOT_KEY));
    }
    return timing;
}

bool
IsNormal(const std::string& className)
{
    return strcasecmp(className.c_str(), NORMAL_LABEL) == 0;
}

bool
HasNormal(const std::vector<std::string>& classes)
{
    return std::any_of(classes.begin(), classes.end(), IsNormal);
}

bool
IsAttackRow(const Column& labels, std::size_t row)
{
    return !std::isnan(labels.values[row]) &&
           !IsNormal(labels.categories[static_cast<std::size_t>(labels.values[row])]);
}

const Column&
LabelsOf(const Table& table)
{
    const Column* labels = table.Find(LABEL_COLUMN);
    if (labels == nullptr || !labels->IsCategory())
    {
        throw Error(
            fmt::format("{}: no column is known to be the label. Name it with --label COLUMN.",
                        table.source));
    }
    return *labels;
}

} // namespace ns3::wsn
