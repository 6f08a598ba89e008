// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/layouts/layouts.h"

#include "datasets/layouts/keys.h"
#include "datasets/layouts/labels.h"
#include "datasets/layouts/layout-wsn-ds.h"
#include "datasets/table/lists.h"
#include "datasets/table/names.h"
#include "datasets/table/row-timing.h"
#include "datasets/table/seeds.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <set>
#include <sstream>

namespace ns3::wsn
{
namespace
{

using Texts = std::vector<std::string>;

/// A file is about a LEACH network if it has this many features of a record. Fewer could be chance:
/// many tables have a "rank".
constexpr std::size_t MIN_KNOWN_FEATURES = 4;

const Column*
FindByPlainName(const Table& table, const std::string& name)
{
    const auto found = std::find_if(table.columns.begin(), table.columns.end(), [&](const auto& c) {
        return PlainName(c.name) == PlainName(name);
    });
    return found == table.columns.end() ? nullptr : &*found;
}

Table
LeachColumns()
{
    Table known = EmptyRecords();
    const std::vector<Column> reported = ReportedColumns();
    known.columns.insert(known.columns.end() - 2,
                         reported.begin(),
                         reported.end()); // before the truth
    for (const std::vector<Column>& keys : {WsnDsKeyColumns(), SeedColumns()})
    {
        known.columns.insert(known.columns.end(), keys.begin(), keys.end());
    }
    return known;
}

/// Those too that only some records have. Other programs use their names for other things.
Table
AllRecordColumns()
{
    Table known = LeachColumns();
    for (const std::vector<Column>& more : {{ReroutingColumn(), TrackColumn(), RowIdColumn()},
                                            RoutingColumns(),
                                            RoutingEvidenceColumns(),
                                            TimingColumns(),
                                            ContextColumns()})
    {
        known.columns.insert(known.columns.end(), more.begin(), more.end());
    }
    return known;
}

/// For a column that is not part of the file's layout.
Role
GuessRole(const Table& table, const Column& column)
{
    static const Table leach = LeachColumns();
    static const Table routing{RoutingColumns()};
    static const Table rerouting{{ReroutingColumn()}};
    for (const Table* known : {&leach, &routing, &rerouting})
    {
        if (const Column* namesake = FindByPlainName(*known, column.name))
        {
            return namesake->role;
        }
    }
    return IsLabelName(column.name) || IsMadeFromLabel(column.name) ? Role::Truth
           : LooksLikeKey(table, column)                            ? Role::Key
                                                                    : Role::Feature;
}

/// Finds the normal class among numeric labels. Attackers act as cluster heads, so it is the class
/// with the most rows of other nodes, provided that those are most of its rows. The attacks keep
/// their codes, since files number them in many ways.
void
NameNormalCode(const Table& table, const Column& label, Texts& names, Notes& notes)
{
    const Column* isHead = table.Find("is_head");
    const bool allCodes = std::all_of(names.begin(), names.end(), [](const std::string& name) {
        return name.find_first_not_of("0123456789") == std::string::npos;
    });
    if (!allCodes || isHead == nullptr)
    {
        return;
    }
    std::vector<std::size_t> members(names.size());
    for (std::size_t row = 0; row < table.Rows(); ++row)
    {
        members[static_cast<std::size_t>(label.values[row])] += isHead->values[row] == 0 ? 1 : 0;
    }
    const auto most = std::max_element(members.begin(), members.end());
    if (2 * *most > label.CountCategories().at(most - members.begin()).second)
    {
        std::string& name = names[most - members.begin()];
        notes.push_back(fmt::format("{}: the labels are codes. {} is taken for {}, since most "
                                    "nodes that are not heads have it.",
                                    table.source,
                                    name,
                                    NORMAL_LABEL));
        name = NORMAL_LABEL;
    }
}

void
StandardiseClasses(Table& table, const Texts& standard, Notes& notes)
{
    if (Column* label = table.Find(LABEL_COLUMN))
    {
        Texts names = Transformed(label->categories, FromWsnDsLabel);
        NameNormalCode(table, *label, names, notes);
        RenameClasses(*label, names, standard);
    }
}

/// Adds features by their names, which spaces part, and then the label.
void
AddFeaturesAndLabel(const char* names, const Texts& texts, Table& table)
{
    // Integer stands for any number here: a file's own cells decide which kind.
    std::istringstream features(names);
    for (std::string name; features >> name;)
    {
        table.columns.push_back(
            {name, IsAmong(name, texts) ? Column::Type::Category : Column::Type::Integer});
    }
    table.columns.push_back({LABEL_COLUMN, Column::Type::Category, Role::Truth});
}

} // namespace

CsvLayout::CsvLayout(const Texts& names)
    : m_known(LeachColumns())
{
    const auto isFeature = [](const Column* column) {
        return column != nullptr && column->role == Role::Feature ? 1 : 0;
    };
    std::size_t ours = 0;
    std::size_t theirs = 0;
    std::set<std::string> plain;
    for (const std::string& name : names)
    {
        ours += isFeature(FindByPlainName(m_known, name));
        theirs += isFeature(m_known.Find(FromWsnDsName(name)));
        plain.insert(PlainName(name));
    }
    if (std::max(ours, theirs) >= MIN_KNOWN_FEATURES)
    {
        m_kind = theirs > ours ? Kind::WsnDs : Kind::Records;
        m_known = AllRecordColumns();
    }
    else if (plain.count("sttl") != 0 && plain.count("ctstatettl") != 0)
    {
        m_kind = Kind::UnswNb15;
        m_known = UnswNb15Columns();
    }
    else if (plain.count("srcbytes") != 0 && plain.count("dsthostsrvcount") != 0)
    {
        m_kind = Kind::NslKdd;
        m_known = NslKddColumns();
    }
    else
    {
        m_known = {};
    }
}

const char*
CsvLayout::Name() const
{
    constexpr std::array NAMES{"wsn-ids", "WSN-DS", "UNSW-NB15", "NSL-KDD", "other"};
    return NAMES.at(static_cast<std::size_t>(m_kind));
}

bool
CsvLayout::HoldsNumbers(const std::string& name) const
{
    const Column* known = Known(name);
    return known != nullptr && !known->IsCategory();
}

void
CsvLayout::Describe(Table& table, Notes& notes) const
{
    GuessOtherRoles(table, notes);
    DescribeKnownColumns(table);
    if (IsLeach())
    {
        table.metadata[VIEW_KEY] =
            table.Find(REPORTED_COLUMN) != nullptr ? REPORTED_VIEW : TRUE_VIEW;
    }
}

void
CsvLayout::Complete(Table& table, bool joined, Notes& notes) const
{
    if (IsLeach())
    {
        StandardiseClasses(table, m_known.Get(LABEL_COLUMN).categories, notes);
    }
    if (m_kind == Kind::WsnDs)
    {
        WSN_DS_TIMING.Store(table);
        AddWsnDsKeys(table, joined, notes);
    }
    OrderKnownColumnsFirst(table);
}

bool
CsvLayout::IsLeach() const
{
    return m_kind == Kind::Records || m_kind == Kind::WsnDs;
}

const Column*
CsvLayout::Known(const std::string& name) const
{
    const Column* known = m_kind == Kind::WsnDs ? m_known.Find(FromWsnDsName(name)) : nullptr;
    known = known == nullptr ? FindByPlainName(m_known, name) : known;
    if (m_kind == Kind::NslKdd && IsAmong(PlainName(name), std::array{"level", "difficultylevel"}))
    {
        known = &m_known.columns.back(); // as copies with a header name it
    }
    // Which column is the label is not the layout's choice.
    return known != nullptr && known->name == LABEL_COLUMN && name != LABEL_COLUMN ? nullptr
                                                                                   : known;
}

void
CsvLayout::GuessOtherRoles(Table& table, Notes& notes) const
{
    Texts leftOut;
    Texts features;
    for (Column& column : table.columns)
    {
        if (column.name == SYNTHETIC_COLUMN)
        {
            column.role = Role::Truth;
        }
        else if (column.name != LABEL_COLUMN && Known(column.name) == nullptr)
        {
            column.role = GuessRole(table, column);
            (column.role == Role::Feature ? features : leftOut).push_back(column.name);
        }
    }
    if (!leftOut.empty())
    {
        notes.push_back(
            fmt::format("{}: left out of the features, as an identifier, an address, a clock or "
                        "another label: '{}'. --features overrules this.",
                        table.source,
                        fmt::join(leftOut, "', '")));
    }
    if (!features.empty() && m_kind != Kind::Other)
    {
        notes.push_back(fmt::format(
            "{}: not of the {} layout, so features unless they restate the label: '{}'.",
            table.source,
            Name(),
            fmt::join(features, "', '")));
    }
}

void
CsvLayout::DescribeKnownColumns(Table& table) const
{
    std::map<std::string, std::string> spellings;
    for (Column& column : table.columns)
    {
        const Column* known = Known(column.name);
        if (known == nullptr)
        {
            continue;
        }
        if (const auto [first, isNew] = spellings.emplace(known->name, column.name); !isNew)
        {
            throw Error(
                fmt::format("{}: the columns '{}' and '{}' both stand for '{}'. Remove one.",
                            table.source,
                            first->second,
                            column.name,
                            known->name));
        }
        column.name = known->name;
        column.type = known->type == Column::Type::Real ? known->type : column.type;
        column.role = known->role;
        column.unit = known->unit;
        column.description = known->description;
    }
}

void
CsvLayout::OrderKnownColumnsFirst(Table& table) const
{
    const Texts order = m_known.ColumnNames();
    std::stable_sort(table.columns.begin(), table.columns.end(), [&](const auto& a, const auto& b) {
        return std::find(order.begin(), order.end(), a.name) <
               std::find(order.begin(), order.end(), b.name);
    });
}

Table
UnswNb15Columns()
{
    Table table{{{"id", Column::Type::Integer, Role::Key}}};
    AddFeaturesAndLabel(
        "dur proto service state spkts dpkts sbytes dbytes rate sttl dttl sload dload sloss dloss "
        "sinpkt dinpkt sjit djit swin stcpb dtcpb dwin tcprtt synack ackdat smean dmean "
        "trans_depth response_body_len ct_srv_src ct_state_ttl ct_dst_ltm ct_src_dport_ltm "
        "ct_dst_sport_ltm ct_dst_src_ltm is_ftp_login ct_ftp_cmd ct_flw_http_mthd ct_src_ltm "
        "ct_srv_dst is_sm_ips_ports",
        {"proto", "service", "state"},
        table);
    table.columns.push_back({OTHER_LABEL_COLUMN, Column::Type::Category, Role::Truth});
    return table;
}

Table
NslKddColumns()
{
    Table table;
    AddFeaturesAndLabel(
        "duration protocol_type service flag src_bytes dst_bytes land wrong_fragment urgent hot "
        "num_failed_logins logged_in num_compromised root_shell su_attempted num_root "
        "num_file_creations num_shells num_access_files num_outbound_cmds is_host_login "
        "is_guest_login count srv_count serror_rate srv_serror_rate rerror_rate srv_rerror_rate "
        "same_srv_rate diff_srv_rate srv_diff_host_rate dst_host_count dst_host_srv_count "
        "dst_host_same_srv_rate dst_host_diff_srv_rate dst_host_same_src_port_rate "
        "dst_host_srv_diff_host_rate dst_host_serror_rate dst_host_srv_serror_rate "
        "dst_host_rerror_rate dst_host_srv_rerror_rate",
        {"protocol_type", "service", "flag"},
        table);
    table.columns.push_back({"difficulty", Column::Type::Integer, Role::Truth});
    return table;
}

} // namespace ns3::wsn
