// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/layouts/layout-wsn-ds.h"

#include "datasets/layouts/layout-wsn-ds-facts.h"
#include "datasets/table/lists.h"
#include "datasets/table/names.h"
#include "datasets/table/numbers.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>

#include <array>
#include <numeric>

namespace ns3::wsn
{
namespace
{

using namespace wsnds;

constexpr std::array<NamePair, 6> RENAMED_IN_COPIES{{
    {"Node ID", ID_COLUMN},
    {"Consumed Energy", "energy_spent_j"},
    {"Expanded Energy", "energy_spent_j"},
    {"Expended Energy", "energy_spent_j"},
    {"Energy Consumed", "energy_spent_j"},
    {"Energy Consumption", "energy_spent_j"},
}};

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
    if (blocks.size() < 2)
    {
        return false;
    }
    // All normal rows before or after the others, or each class in one piece.
    if (std::count(blocks.begin(), blocks.end(), 0) == 1 && blocks.front() * blocks.back() == 0)
    {
        return true;
    }
    std::sort(blocks.begin(), blocks.end());
    return std::adjacent_find(blocks.begin(), blocks.end()) == blocks.end();
}

/// Whether the rows are only a sample of their runs. In a whole first round every sensor is alive,
/// so its ids have no gaps.
bool
IsThinned(const Values& timesS, const Values* ids)
{
    std::size_t pairs = 0;
    std::size_t gaps = 0;
    for (std::size_t row = 1; ids != nullptr && row < timesS.size(); ++row)
    {
        if (RoundAt(timesS[row]) == 1 && RoundAt(timesS[row - 1]) == 1)
        {
            ++pairs;
            gaps += (*ids)[row] > (*ids)[row - 1] + 1 ? 1 : 0;
        }
    }
    return ids == nullptr || gaps > pairs / 200;
}

/// Adds the key, unless the file has such a column itself.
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
    Values nodes = Transformed(*ids, [](double id) { return std::fmod(id, NODE_SPAN); });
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

} // namespace

const Values*
wsnds::Counts(const Table& table, const char* name)
{
    const Column* column = table.Find(name);
    const auto isCount = [](double value) { return IsWhole(value) && value >= 0; };
    return column != nullptr && std::all_of(column->values.begin(), column->values.end(), isCount)
               ? &column->values
               : nullptr;
}

double
wsnds::NoHeadNumber(const Values& nodes)
{
    return std::accumulate(nodes.begin(),
                           nodes.end(),
                           PUBLISHED_SENSORS,
                           [](double a, double node) { return std::max(a, node + 1); });
}

std::optional<Values>
wsnds::RecoverRuns(const Values& timesS, const Values* ids, const Column* label)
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

std::vector<std::string>
WsnDsColumnNames()
{
    return Transformed(HEADER, [](const NamePair& name) { return std::string(Trim(name.theirs)); });
}

bool
IsWsnDsRow(const std::vector<std::string>& cells)
{
    if (cells.size() != HEADER.size() && cells.size() + 1 != HEADER.size())
    {
        return false;
    }
    const auto number = [&](std::size_t i) { return ParseNumber<double>(cells[i]).value_or(-1); };
    return number(0) > CYCLE_SPAN * NODE_SPAN && std::abs(number(3) - number(0)) <= NODE_SPAN &&
           (number(2) == 0 || number(2) == 1);
}

std::string
FromWsnDsName(const std::string& name)
{
    const auto matches = [plain = PlainName(name)](const NamePair& pair) {
        return PlainName(pair.theirs) == plain;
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
    for (const NamePair& pair : LABELS)
    {
        if (PlainName(label) == PlainName(pair.theirs) || PlainName(label) == pair.ours)
        {
            return pair.ours;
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
AddWsnDsKeys(Table& table, bool joined, Notes& notes)
{
    AddNodesAndHeads(table);
    std::optional<Values> runs;
    const Values* timesS = Counts(table, "time_s");
    const char* cause = timesS == nullptr ? "it has no whole 'Time' in every row"
                                          : "its rows are shuffled or sorted";
    if (timesS != nullptr)
    {
        runs = RecoverRuns(*timesS, Counts(table, ID_COLUMN), table.Find(LABEL_COLUMN));
        if (runs && joined && IsThinned(*timesS, Counts(table, ID_COLUMN)))
        {
            runs.reset();
            cause = "its files may each hold some rows of the same runs";
        }
        AddKey(table, "round", Transformed(*timesS, RoundAt));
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

} // namespace ns3::wsn
