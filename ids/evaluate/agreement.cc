// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/evaluate/agreement.h"

#include "datasets/labels.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace ns3::wsn
{

Table
LearnedBy(const Pipeline& model)
{
    Table table{{{LABEL_COLUMN, Column::Type::Category}}, {{VIEW_KEY, model.View()}}};
    table.columns.front().categories = model.LabelOrder();
    for (std::size_t i = 0; i < model.Features().size(); ++i)
    {
        table.columns.push_back({model.Features()[i]});
        table.columns.back().categories = model.GetEncoder().CategoriesOf(i);
    }
    return table;
}

std::optional<std::string>
WhyClassesDiffer(Task task, const std::vector<std::string>& learned, const Table& tested)
{
    const std::vector<std::string> classes = CategoriesWithRows(LabelsOf(tested));
    const auto hasCodes = [](const std::vector<std::string>& names) {
        return std::any_of(names.begin(), names.end(), IsClassCode);
    };
    const auto isLearned = [&](const std::string& name) {
        return std::count(learned.begin(), learned.end(), name) > 0;
    };
    const bool differ =
        task == Task::Binary
            ? hasCodes(classes) && std::none_of(classes.begin(), classes.end(), IsNormal)
            : hasCodes(classes) != hasCodes(learned) &&
                  !std::all_of(classes.begin(), classes.end(), isLearned);
    if (!differ)
    {
        return std::nullopt;
    }
    return fmt::format("{} has the classes {}, and the model learns {}, so which is which would be "
                       "a guess. Write the labels of both as names, or of both as codes.",
                       tested.source,
                       fmt::join(classes, ", "),
                       fmt::join(learned, ", "));
}

} // namespace ns3::wsn
