// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/audit/table-comparison.h"

#include "datasets/table/categories.h"
#include "datasets/table/numbers.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{
namespace
{

template <typename T>
using Both = std::array<T, 2>;
using Rows = std::vector<std::size_t>;
using Values = std::vector<double>;

/// All rows, and what a node can be in a round of LEACH. These are also compared one by one, since
/// a difference in one of them may not show in the whole class.
enum Part : std::size_t
{
    ALL_ROWS,
    MEMBER,
    HEAD,
    LONE_HEAD,
    WITHOUT_HEAD,
};

constexpr std::array PARTS{"all",
                           "members with a head",
                           "heads with members",
                           "heads without members",
                           "nodes without a head"};

bool
HasParts(const Table& table)
{
    return table.Find("is_head") != nullptr && table.Find("join_received") != nullptr &&
           table.Find("schedule_received") != nullptr;
}

/// The Part of each row.
std::vector<std::size_t>
PartsOf(const Table& table)
{
    const Values& isHead = table.Get("is_head").values;
    const Values& joins = table.Get("join_received").values;
    const Values& schedules = table.Get("schedule_received").values;
    std::vector<std::size_t> parts(table.Rows());
    for (std::size_t row = 0; row < parts.size(); ++row)
    {
        parts[row] = isHead[row] > 0 ? (joins[row] > 0 ? HEAD : LONE_HEAD)
                                     : (schedules[row] > 0 ? MEMBER : WITHOUT_HEAD);
    }
    return parts;
}

std::vector<std::string>
SharedFeatures(const Both<const Table*>& tables, Notes& notes)
{
    std::vector<std::string> shared;
    std::vector<std::string> others;
    for (const std::size_t side : {0, 1})
    {
        for (const Column& column : tables[side]->columns)
        {
            const Column* twin = tables[1 - side]->Find(column.name);
            const bool alike = twin != nullptr && twin->role == Role::Feature &&
                               twin->IsCategory() == column.IsCategory();
            std::vector<std::string>& names = alike ? shared : others;
            if (column.role == Role::Feature &&
                std::count(names.begin(), names.end(), column.name) == 0)
            {
                names.push_back(column.name);
            }
        }
    }
    if (shared.empty())
    {
        throw Error(fmt::format("{} and {} have no feature in common. Compare data with the same "
                                "columns.",
                                tables[0]->source,
                                tables[1]->source));
    }
    if (!others.empty())
    {
        notes.push_back(fmt::format("Not compared, since only one of the two has them as features, "
                                    "or only one as text: {}.",
                                    fmt::join(others, ", ")));
    }
    return shared;
}

Values
SortedValues(const Column& column, const Rows& rows)
{
    Values values;
    values.reserve(rows.size());
    for (const std::size_t row : rows)
    {
        if (!std::isnan(column.values[row]))
        {
            values.push_back(column.values[row]);
        }
    }
    std::sort(values.begin(), values.end());
    return values;
}

/// The widest gap between the empirical distribution functions of two sorted samples.
double
KolmogorovSmirnov(const Values& a, const Values& b)
{
    double widest = 0;
    auto i = a.begin();
    auto j = b.begin();
    while (i != a.end() && j != b.end())
    {
        const double value = std::min(*i, *j);
        i = std::upper_bound(i, a.end(), value);
        j = std::upper_bound(j, b.end(), value);
        widest = std::max(widest,
                          std::abs(static_cast<double>(i - a.begin()) / a.size() -
                                   static_cast<double>(j - b.begin()) / b.size()));
    }
    return widest;
}

double
TotalVariation(const Both<const Column*>& columns, const Both<Values>& codes)
{
    std::map<std::string, Both<std::size_t>> counts;
    for (const std::size_t side : {0, 1})
    {
        for (const double code : codes[side])
        {
            ++counts[columns[side]->categories[static_cast<std::size_t>(code)]][side];
        }
    }
    double sum = 0;
    for (const auto& [text, count] : counts)
    {
        sum += std::abs(1.0 * count[0] / codes[0].size() - 1.0 * count[1] / codes[1].size());
    }
    return sum / 2;
}

ColumnComparison
CompareColumns(const Both<const Column*>& columns, const Both<Rows>& rows)
{
    ColumnComparison comparison{columns[0]->name};
    const bool text = columns[0]->IsCategory();
    Both<Values> values;
    for (const std::size_t side : {0, 1})
    {
        const Values& own = values[side] = SortedValues(*columns[side], rows[side]);
        if (!text && !own.empty())
        {
            Values reordered = own;
            comparison.quartiles[side] = {Quantile(reordered, 0.25),
                                          Quantile(reordered, 0.5),
                                          Quantile(reordered, 0.75)};
        }
    }
    if (!values[0].empty() && !values[1].empty())
    {
        comparison.distance =
            text ? TotalVariation(columns, values) : KolmogorovSmirnov(values[0], values[1]);
    }
    return comparison;
}

/// Keyed by a class's place in `classes`, which it fills, and a Part.
std::map<Both<std::size_t>, Both<Rows>>
GroupRows(const Both<const Table*>& tables, Column& classes)
{
    const bool labelled =
        tables[0]->Find(LABEL_COLUMN) != nullptr && tables[1]->Find(LABEL_COLUMN) != nullptr;
    const bool parted = HasParts(*tables[0]) && HasParts(*tables[1]);
    std::map<Both<std::size_t>, Both<Rows>> groups;
    for (const std::size_t side : {0, 1})
    {
        const Table& table = *tables[side];
        const Column* labels = labelled ? &table.Get(LABEL_COLUMN) : nullptr;
        const Values places =
            InternAll(classes, labelled ? labels->categories : std::vector<std::string>{"all"});
        const std::vector<std::size_t> parts = parted ? PartsOf(table) : Rows();
        for (std::size_t row = 0; row < table.Rows(); ++row)
        {
            const auto code = static_cast<std::size_t>(labelled ? labels->values[row] : 0);
            const auto place = static_cast<std::size_t>(places.at(code));
            groups[{place, ALL_ROWS}][side].push_back(row);
            if (parted)
            {
                groups[{place, parts[row]}][side].push_back(row);
            }
        }
    }
    return groups;
}

} // namespace

std::vector<ClassComparison>
CompareTables(const Table& first, const Table& second, Notes& notes)
{
    const Both<const Table*> tables{&first, &second};
    const std::vector<std::string> features = SharedFeatures(tables, notes);
    Column classes;
    std::vector<ClassComparison> comparisons;
    for (const auto& [key, rows] : GroupRows(tables, classes))
    {
        ClassComparison& comparison =
            comparisons.emplace_back(ClassComparison{classes.categories[key[0]],
                                                     PARTS[key[1]],
                                                     {rows[0].size(), rows[1].size()}});
        for (const std::string& name : features)
        {
            comparison.columns.push_back(
                CompareColumns({&first.Get(name), &second.Get(name)}, rows));
        }
    }
    return comparisons;
}

} // namespace ns3::wsn
