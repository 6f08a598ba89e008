// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/layout-wsn-ds.h"

#include "datasets/names.h"
#include "datasets/numbers.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>

#include <array>
#include <numeric>
#include <tuple>

namespace ns3::wsn
{
namespace
{

using Values = std::vector<double>;

constexpr const char* ID_COLUMN = "wsn_ds_id";
constexpr const char* WHO_CH_COLUMN = "wsn_ds_who_ch";

struct Spelling
{
    const char* theirs;
    const char* ours;
};

constexpr std::array<Spelling, 19> HEADER{{
    {" id", ID_COLUMN},
    {" Time", "time_s"},
    {" Is_CH", "is_head"},
    {" who CH", WHO_CH_COLUMN},
    {" Dist_To_CH", "dist_to_head_m"},
    {" ADV_S", "adv_sent"},
    {" ADV_R", "adv_received"},
    {" JOIN_S", "join_sent"},
    {" JOIN_R", "join_received"},
    {" SCH_S", "schedule_sent"},
    {" SCH_R", "schedule_received"},
    {"Rank", "rank"},
    {" DATA_S", "data_sent"},
    {" DATA_R", "data_received"},
    {" Data_Sent_To_BS", "data_sent_to_bs"},
    {" dist_CH_To_BS", "dist_head_to_bs_m"},
    {" send_code ", "send_code"},
    {"Expaned Energy", "energy_spent_j"},
    {"Attack type", LABEL_COLUMN},
}};

constexpr std::array<Spelling, 6> RENAMED_IN_COPIES{{
    {"Node ID", ID_COLUMN},
    {"Consumed Energy", "energy_spent_j"},
    {"Expanded Energy", "energy_spent_j"},
    {"Expended Energy", "energy_spent_j"},
    {"Energy Consumed", "energy_spent_j"},
    {"Energy Consumption", "energy_spent_j"},
}};

constexpr std::array<Spelling, 6> LABELS{{
    {"Normal", NORMAL_LABEL},
    {"Grayhole", "grayhole"},
    {"Blackhole", "blackhole"},
    {"TDMA", "scheduling"},
    {"Flooding", "flooding"},
    {"DoS", "dos"},
}};

// An id is (100 * cycle + round within the cycle) * 1000 + node, with both counted from 1.
constexpr double NODE_SPAN = 1000;
constexpr double CYCLE_SPAN = 100;
constexpr double CYCLE_ROUNDS = 20;
/// `who CH` names the node after the last sensor where there is no head, and for some heads.
constexpr double PUBLISHED_SENSORS = 100;
/// A round's rows are written at its end or 3 s later; a run's last may come before the end.
constexpr double LATEST_ROW_S = 3;

/// The column's values, if it is there and none is missing, negative or fractional.
const Values*
Counts(const Table& table, const char* name)
{
    const Column* column = table.Find(name);
    const auto isCount = [](double value) { return IsWhole(value) && value >= 0; };
    return column != nullptr && std::all_of(column->values.begin(), column->values.end(), isCount)
               ? &column->values
               : nullptr;
}

double
NoHeadNumber(const Values& nodes)
{
    return std::accumulate(nodes.begin(),
                           nodes.end(),
                           PUBLISHED_SENSORS,
                           [](double a, double node) { return std::max(a, node + 1); });
}

double
RoundAt(double timeS)
{
    return std::max(1.0, std::ceil((timeS - LATEST_ROW_S) / WSN_DS_TIMING.roundS));
}

bool
IsSortedByClass(const Column* label)
{
    if (label == nullptr)
    {
        return false;
    }
    Values blocks;
    std::unique_copy(label->values.begin(), label->values.end(), std::back_inserter(blocks));
    std::sort(blocks.begin(), blocks.end());
    return blocks.size() > 1 && std::adjacent_find(blocks.begin(), blocks.end()) == blocks.end();
}

/// A run starts wherever the time falls. Nothing if the rows are not in the order of recording.
std::optional<Values>
RecoverRuns(const Values& timesS, const Values* ids, const Column* label)
{
    Values runs(timesS.size());
    std::size_t lateStarts = 0;
    std::size_t idsOutOfOrder = 0;
    for (std::size_t row = 1; row < runs.size(); ++row)
    {
        const bool falls = timesS[row] < timesS[row - 1];
        runs[row] = runs[row - 1] + (falls ? 1 : 0);
        lateStarts += falls && RoundAt(timesS[row]) > 1 ? 1 : 0;
        idsOutOfOrder +=
            ids != nullptr && timesS[row] == timesS[row - 1] && (*ids)[row] <= (*ids)[row - 1] ? 1
                                                                                               : 0;
    }
    // Shuffling makes nearly every second row a late start, and thinning in order only a few.
    // Sorting by time or id puts ids out of order once a round; the published file does so once.
    const bool recorded =
        lateStarts <= runs.size() / 20 && idsOutOfOrder <= 1 + runs.size() / 10000;
    const bool cutByClass = !runs.empty() && runs.back() > 0 && IsSortedByClass(label);
    return recorded && !cutByClass ? std::optional(runs) : std::nullopt;
}

/// A column that the file has itself is kept.
void
AddKey(Table& table, const char* name, Values values)
{
    if (table.Find(name) == nullptr)
    {
        table.columns.push_back(EmptyRecords().Get(name));
        table.columns.back().values = std::move(values);
    }
}

void
AddNodesAndHeads(Table& table)
{
    const Values* ids = Counts(table, ID_COLUMN);
    if (ids == nullptr)
    {
        return;
    }
    Values nodes;
    for (const double id : *ids)
    {
        nodes.push_back(std::fmod(id, NODE_SPAN));
    }
    const Values* whoCh = Counts(table, WHO_CH_COLUMN);
    const Values* isHead = Counts(table, "is_head");
    if (whoCh != nullptr && isHead != nullptr)
    {
        const double noHead = NoHeadNumber(nodes);
        Values heads;
        for (std::size_t row = 0; row < nodes.size(); ++row)
        {
            const double head = (*whoCh)[row] - ((*ids)[row] - nodes[row]);
            heads.push_back((*isHead)[row] != 0          ? nodes[row]
                            : head >= 0 && head < noHead ? head
                                                         : NO_HEAD_ID);
        }
        AddKey(table, "head_id", std::move(heads));
    }
    AddKey(table, "node", std::move(nodes));
}

[[noreturn]] void
RefuseLayout(const Table& records, const std::string& reason)
{
    throw Error(fmt::format("{} does not fit the WSN-DS layout: {}. Leave out --layout.",
                            records.source.empty() ? "the table" : records.source,
                            reason));
}

const Values&
RequireCounts(const Table& records, const char* name)
{
    const Values* values = Counts(records, name);
    if (values == nullptr)
    {
        RefuseLayout(records, fmt::format("it needs a column '{}' of whole numbers", name));
    }
    return *values;
}

Table
InOrderOfRecording(const Table& records)
{
    const Values& runs = RequireCounts(records, "run");
    const Values& rounds = RequireCounts(records, "round");
    const Values& nodes = RequireCounts(records, "node");
    std::vector<std::size_t> order(records.Rows());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return std::tie(runs[a], rounds[a], nodes[a]) < std::tie(runs[b], rounds[b], nodes[b]);
    });
    return records.Select(order);
}

void
RequireRunsReadBack(const Table& table)
{
    const Values& runs = table.Get("run").values;
    const std::optional<Values> found = RecoverRuns(table.Get("time_s").values,
                                                    &table.Get(ID_COLUMN).values,
                                                    table.Find(LABEL_COLUMN));
    for (std::size_t row = 1; row < runs.size(); ++row)
    {
        if (!found || ((*found)[row] == (*found)[row - 1]) != (runs[row] == runs[row - 1]))
        {
            RefuseLayout(table,
                         "its runs could not be told apart again, since only a fall in time marks "
                         "the start of one");
        }
    }
}

/// Simulated records, with the ids and the clock that the published file would give them.
Table
WithPublishedKeys(const Table& records)
{
    Table table = InOrderOfRecording(records);
    const Values& rounds = table.Get("round").values;
    const Values& nodes = table.Get("node").values;
    const Values& heads = table.Get("head_id").values;
    Values& timesS = table.Get("time_s").values;
    const double noHead = NoHeadNumber(nodes);
    if (noHead > NODE_SPAN)
    {
        RefuseLayout(records, fmt::format("its ids have room for {} nodes", NODE_SPAN));
    }
    std::vector<Column> keys = WsnDsKeyColumns();
    for (std::size_t row = 0; row < table.Rows(); ++row)
    {
        const double cycle = std::ceil(rounds[row] / CYCLE_ROUNDS);
        const double base =
            (CYCLE_SPAN * cycle + rounds[row] - (cycle - 1) * CYCLE_ROUNDS) * NODE_SPAN;
        keys[0].values.push_back(base + nodes[row]);
        keys[1].values.push_back(base + (heads[row] == NO_HEAD_ID ? noHead : heads[row]));
        timesS[row] = rounds[row] * WSN_DS_TIMING.roundS;
    }
    std::move(keys.begin(), keys.end(), std::back_inserter(table.columns));
    RequireRunsReadBack(table);
    return table;
}

Table
PickPublishedColumns(const Table& records)
{
    Table table;
    for (const Spelling& name : HEADER)
    {
        const Column* column = records.Find(name.ours);
        if (column == nullptr)
        {
            RefuseLayout(records, fmt::format("it has no column '{}'", name.ours));
        }
        table.columns.push_back(*column);
        table.columns.back().name = name.theirs;
    }
    for (std::string& label : table.columns.back().categories)
    {
        for (const Spelling& spelling : LABELS)
        {
            label = label == spelling.ours ? spelling.theirs : label;
        }
    }
    return table;
}

} // namespace

std::vector<std::string>
WsnDsColumnNames()
{
    std::vector<std::string> names;
    names.reserve(HEADER.size());
    for (const Spelling& name : HEADER)
    {
        names.emplace_back(Trim(name.theirs));
    }
    return names;
}

bool
IsWsnDsRow(const std::vector<std::string>& cells)
{
    if (cells.size() != HEADER.size())
    {
        return false;
    }
    const double id = ParseNumber<double>(cells[0]).value_or(0);
    const double whoCh = ParseNumber<double>(cells[3]).value_or(0);
    return id > CYCLE_SPAN * NODE_SPAN && std::abs(whoCh - id) <= NODE_SPAN &&
           (cells[2] == "0" || cells[2] == "1");
}

std::string
FromWsnDsName(const std::string& name)
{
    const auto matches = [folded = Fold(name)](const Spelling& spelling) {
        return Fold(spelling.theirs) == folded;
    };
    if (const auto found = std::find_if(HEADER.begin(), HEADER.end(), matches);
        found != HEADER.end())
    {
        return found->ours;
    }
    const auto found = std::find_if(RENAMED_IN_COPIES.begin(), RENAMED_IN_COPIES.end(), matches);
    return found == RENAMED_IN_COPIES.end() ? "" : found->ours;
}

std::string
FromWsnDsLabel(const std::string& label)
{
    for (const Spelling& spelling : LABELS)
    {
        if (Fold(label) == Fold(spelling.theirs) || Fold(label) == spelling.ours)
        {
            return spelling.ours;
        }
    }
    return label;
}

std::vector<Column>
WsnDsKeyColumns()
{
    return {{ID_COLUMN, Column::Type::Integer, Role::Key, "", "'id' in the WSN-DS layout"},
            {WHO_CH_COLUMN, Column::Type::Integer, Role::Key, "", "'who CH' in the WSN-DS layout"}};
}

void
AddWsnDsKeys(Table& table, Notes& notes)
{
    AddNodesAndHeads(table);
    std::optional<Values> runs;
    const Values* timesS = Counts(table, "time_s");
    const char* cause = timesS == nullptr ? "it has no whole 'Time' in every row"
                                          : "its rows are shuffled or sorted";
    if (timesS != nullptr)
    {
        runs = RecoverRuns(*timesS, Counts(table, ID_COLUMN), table.Find(LABEL_COLUMN));
        Values rounds(timesS->size());
        std::transform(timesS->begin(), timesS->end(), rounds.begin(), RoundAt);
        AddKey(table, "round", std::move(rounds));
    }
    if (runs)
    {
        AddKey(table, "run", std::move(*runs));
    }
    else if (table.Find("run") == nullptr)
    {
        notes.push_back(
            fmt::format("{}: the simulation runs cannot be recovered, because {}. Folds "
                        "can only keep identical rows together, so scores may flatter. "
                        "The file as published has its runs.",
                        table.source,
                        cause));
    }
}

Table
ToWsnDs(const Table& records)
{
    if (records.Find(SYNTHETIC_COLUMN) != nullptr)
    {
        throw Error(
            fmt::format("{} has been resampled, and the WSN-DS layout has no column to say so: its "
                        "synthetic rows would pass for real ones. Keep the native layout.",
                        records.source));
    }
    if (records.Find(REPORTED_COLUMN) != nullptr)
    {
        throw Error(fmt::format("{} is the reported view, and in the WSN-DS layout it would pass "
                                "for true counters. Convert records.h5, or keep the native layout.",
                                records.source));
    }
    return records.Find(ID_COLUMN) != nullptr ? PickPublishedColumns(records)
                                              : PickPublishedColumns(WithPublishedKeys(records));
}

std::vector<std::string>
LostInWsnDs(const Table& records)
{
    std::vector<std::string> lost;
    for (const std::string& name : records.ColumnNames())
    {
        const auto isWritten = [&](const Spelling& spelling) { return name == spelling.ours; };
        if (std::none_of(HEADER.begin(), HEADER.end(), isWritten) &&
            !IsAmong(name, std::array{"run", "round", "node", "head_id"}))
        {
            lost.push_back(name);
        }
    }
    return lost;
}

} // namespace ns3::wsn
