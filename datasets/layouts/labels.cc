// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/layouts/labels.h"

#include "datasets/formats/csv/csv-cell.h"
#include "datasets/table/categories.h"
#include "datasets/table/lists.h"
#include "datasets/table/match-names.h"
#include "datasets/table/names.h"
#include "datasets/table/numbers.h"
#include "datasets/table/table-limits.h"

#include "ns3/wsn-records.h"

#include <fmt/ranges.h>

#include <array>
#include <tuple>

namespace ns3::wsn
{
namespace
{

using Texts = std::vector<std::string>;

constexpr std::array KINDS{"attacktype", "attackcat", "attackcategory", "attackclass"};

/// 0 for no label. Of several columns, the one that names the kind of attack tells the most.
int
LabelRank(const std::string& name)
{
    constexpr std::array USUAL{"label", "labels", "class", "classlabel", "target"};
    constexpr std::array FLAGS{"attack", "isattack", "attacklabel", "originallabel"};
    const std::string plain = PlainName(name);
    return IsAmong(plain, KINDS) ? 3 : IsAmong(plain, USUAL) ? 2 : IsAmong(plain, FLAGS) ? 1 : 0;
}

std::size_t
FindWanted(const Texts& names, const std::string& wanted, const std::string& source)
{
    auto found = std::find(names.begin(), names.end(), wanted);
    const auto alike = [&](const std::string& name) {
        return PlainName(name) == PlainName(wanted);
    };
    const std::optional<int64_t> position = ParseNumber<int64_t>(wanted);
    if (found == names.end() && !position && std::count_if(names.begin(), names.end(), alike) == 1)
    {
        found = std::find_if(names.begin(), names.end(), alike);
    }
    if (found != names.end())
    {
        return found - names.begin();
    }
    if (!position)
    {
        throw Error(
            fmt::format("{}: --label: {}", source, DescribeUnknown("column", wanted, names)));
    }
    if (*position < 1 || *position > static_cast<int64_t>(names.size()))
    {
        throw Error(fmt::format("{}: --label is {}. Give a name, or a position from 1 to {}.",
                                source,
                                wanted,
                                names.size()));
    }
    return *position - 1;
}

void
NumbersToCategories(Column& column)
{
    std::map<double, std::size_t> codes;
    for (double& value : column.values)
    {
        const auto [found, isNew] = codes.emplace(value, codes.size());
        if (isNew)
        {
            column.categories.push_back(fmt::to_string(value));
        }
        value = found->second;
    }
}

std::string
ClassName(const std::string& spelling)
{
    if (const std::optional<CellNumber> code = ParseCell(spelling))
    {
        return fmt::to_string(code->value);
    }
    constexpr std::array NORMAL{NORMAL_LABEL,
                                "normaltraffic",
                                "benign",
                                "benigntraffic",
                                "noattack",
                                "nonattack",
                                "legit",
                                "legitimate"};
    return IsAmong(PlainName(spelling), NORMAL) ? NORMAL_LABEL : std::string(Trim(spelling));
}

} // namespace

bool
IsLabelName(const std::string& name)
{
    return LabelRank(name) > 0;
}

bool
IsMadeFromLabel(const std::string& name)
{
    for (std::size_t end = name.find('_'); end != std::string::npos; end = name.find('_', end + 1))
    {
        const std::string stem = PlainName(name.substr(0, end));
        if (IsAmong(stem, KINDS) || stem == LABEL_COLUMN)
        {
            return true;
        }
    }
    return false;
}

bool
IsClassCode(const std::string& name)
{
    return ParseNumber<double>(name).has_value();
}

ClassRowCounts
WithoutEmptyClasses(ClassRowCounts counts)
{
    const auto isEmpty = [](const auto& count) { return count.second == 0; };
    counts.erase(std::remove_if(counts.begin(), counts.end(), isEmpty), counts.end());
    return counts;
}

ClassRowCounts
CountClassRows(const Column& labels)
{
    return WithoutEmptyClasses(labels.CountCategories());
}

std::optional<std::size_t>
FindLabel(const Texts& names, const std::string& wanted, const std::string& source)
{
    if (!wanted.empty())
    {
        return FindWanted(names, wanted, source);
    }
    int bestRank = 1;
    Texts best;
    for (const std::string& name : names)
    {
        if (LabelRank(name) > bestRank)
        {
            bestRank = LabelRank(name);
            best.clear();
        }
        if (LabelRank(name) == bestRank)
        {
            best.push_back(name);
        }
    }
    if (best.size() > 1)
    {
        throw Error(fmt::format("{}: the label may be '{}'. Choose with --label.",
                                source,
                                fmt::join(best, "' or '")));
    }
    return best.empty() ? std::nullopt : std::optional(FindWanted(names, best.front(), source));
}

void
RequireFewClasses(const std::string& source, const Column& label)
{
    if (label.categories.size() > MAX_CLASSES)
    {
        throw Error(fmt::format("{}: column '{}' has {} different values, and a label may have {}. "
                                "Choose another with --label.",
                                source,
                                label.name,
                                label.categories.size(),
                                MAX_CLASSES));
    }
}

void
MakeLabel(Table& table, std::size_t column)
{
    Column& label = table.columns[column];
    const auto gap = std::find_if(label.values.begin(), label.values.end(), [](double value) {
        return std::isnan(value);
    });
    if (gap != label.values.end())
    {
        throw Error(fmt::format("{}: column '{}' has no value in row {}, so it cannot be the "
                                "label. Fill it in, or choose another with --label.",
                                table.source,
                                label.name,
                                gap - label.values.begin() + 1));
    }
    if (!label.IsCategory())
    {
        NumbersToCategories(label);
    }
    RequireFewClasses(table.source, label);

    // Of the spellings that differ only in case or Unicode form, the commonest names the class.
    std::map<std::string, std::pair<std::size_t, std::string>> commonest;
    for (const auto& [spelling, rows] : label.CountCategories())
    {
        auto& best = commonest[Folded(ClassName(spelling))];
        best = std::max(best, {rows, ClassName(spelling)});
    }
    const Texts names = Transformed(label.categories, [&](const std::string& spelling) {
        return commonest[Folded(ClassName(spelling))].second;
    });
    RenameClasses(label, names, {NORMAL_LABEL});

    for (Column& other : table.columns)
    {
        if (&other != &label && Lower(other.name) == LABEL_COLUMN)
        {
            std::string name = OTHER_LABEL_COLUMN;
            while (table.Find(name) != nullptr)
            {
                name += '_';
            }
            other.name = name;
        }
    }
    label.name = LABEL_COLUMN;
    label.type = Column::Type::Category;
    label.role = Role::Truth;
}

void
RenameClasses(Column& label, const Texts& names, const Texts& first)
{
    const auto order = [&](const std::string& name) {
        return std::tuple(std::find(first.begin(), first.end(), name) - first.begin(),
                          ParseCell(name).value_or(CellNumber{HUGE_VAL, 0}).value,
                          Lower(name),
                          name);
    };
    Texts sorted = names;
    std::sort(sorted.begin(), sorted.end(), [&](const auto& a, const auto& b) {
        return order(a) < order(b);
    });
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    label.categories = sorted;
    Recode(label.values, InternAll(label, names));
}

} // namespace ns3::wsn
