// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/reproduce/mlstl-paper.h"

#include "datasets/layouts/labels.h"
#include "datasets/layouts/layout-wsn-ds.h"
#include "datasets/table/lists.h"
#include "ids/provenance/provenance.h"
#include "support/choices.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace ns3::wsn::mlstl
{
namespace
{

const std::vector<std::string> PROTOCOL_NAMES{"honest", "paper"};

struct PublishedModel
{
    std::string name;
    /// Accuracy, macro-F1 and RMSE, as fractions: for two classes without and with SMOTETomek, and
    /// then the same for five classes.
    std::array<std::array<double, 3>, 4> scores;
};

// clang-format off
const std::array<PublishedModel, 6> PUBLISHED{{
    {"decision-tree", {{{.9952, .9860, .0691}, {.9965, .9965, .0592},
                        {.9949, .9674, .0971}, {.9981, .9981, .0638}}}},
    {"random-forest", {{{.9969, .9908, .0559}, {.9978, .9978, .0472},
                        {.9967, .9789, .0784}, {.9992, .9992, .0415}}}},
    {"mlp",           {{{.9963, .9892, .0605}, {.9937, .9937, .0792},
                        {.9955, .9702, .1066}, {.9880, .9880, .1588}}}},
    {"knn",           {{{.9963, .9892, .0605}, {.9950, .9950, .0710},
                        {.9953, .9693, .1050}, {.9953, .9953, .0821}}}},
    {"lightgbm",      {{{.9961, .9886, .0624}, {.9962, .9962, .0613},
                        {.9893, .9216, .1871}, {.9963, .9963, .0977}}}},
    {"xgboost",       {{{.9972, .9918, .0527}, {.9976, .9976, .0493},
                        {.9970, .9797, .0768}, {.9984, .9984, .0617}}}},
}};
// clang-format on

const ClassRowCounts WSN_DS_ROWS{{NORMAL_LABEL, 340066},
                                 {"grayhole", 14596},
                                 {"blackhole", 10049},
                                 {"scheduling", 6638},
                                 {"flooding", 3312}};

} // namespace

Protocol
ParseProtocol(const std::string& name)
{
    return ParseChoice<Protocol>("protocol", name, PROTOCOL_NAMES);
}

std::string
NameOf(Protocol protocol)
{
    return PROTOCOL_NAMES.at(static_cast<std::size_t>(protocol));
}

std::string
Case::Name() const
{
    return fmt::format("{}{}/{}/{}/{}",
                       NameOf(protocol),
                       protocol == Protocol::Paper ? "-leaky" : "",
                       NameOf(task),
                       NameOf(resampling),
                       model);
}

std::vector<std::string>
PaperModels()
{
    return Transformed(PUBLISHED, &PublishedModel::name);
}

std::vector<Case>
PaperCases(Protocol protocol)
{
    std::vector<Case> cases;
    for (const Task task : {Task::Binary, Task::Multiclass})
    {
        for (const Resampling resampling : {Resampling::None, Resampling::SmoteTomek})
        {
            for (const std::string& model : PaperModels())
            {
                cases.push_back({protocol, task, resampling, model});
            }
        }
    }
    return cases;
}

NamedFigures
PublishedFigures(const Case& of)
{
    const auto found = std::find_if(PUBLISHED.begin(), PUBLISHED.end(), [&](const auto& one) {
        return one.name == of.model;
    });
    const int table =
        (of.task == Task::Binary ? 0 : 2) + (of.resampling == Resampling::None ? 0 : 1);
    const auto [accuracy, macroF1, rmse] = PUBLISHED.at(found - PUBLISHED.begin()).scores[table];
    return {{"accuracy", accuracy}, {"macro_f1", macroF1}, {"rmse", rmse}};
}

std::size_t
PublishedRowsAfterSmoteTomek(Task task)
{
    return task == Task::Binary ? 340056 + 339610 : 1699786;
}

void
RequireLikeWsnDs(const Table& data, Notes& notes)
{
    RequireScorable(data);
    std::vector<std::string> missing;
    for (const std::string& name : WsnDsColumnNames())
    {
        if (data.Find(FromWsnDsName(name)) == nullptr)
        {
            missing.push_back(name);
        }
    }
    if (!missing.empty())
    {
        throw Error(fmt::format("{} is not laid out like WSN-DS, on which the paper rests: it "
                                "lacks '{}'. Give WSN-DS, or simulated records after 'convert "
                                "--layout wsn-ds'. For other data, use 'evaluate'.",
                                data.source,
                                fmt::join(missing, "', '")));
    }
    const std::vector<std::string> classes = CategoriesWithRows(LabelsOf(data));
    if (classes.size() < 2 || !HasNormal(classes))
    {
        throw Error(fmt::format("{}: the paper sets '{}' rows against attacks, and the classes "
                                "here are: {}. Use data that has both.",
                                data.source,
                                NORMAL_LABEL,
                                fmt::join(classes, ", ")));
    }
    if (CountClassRows(LabelsOf(data)) != WSN_DS_ROWS)
    {
        notes.push_back(fmt::format("{} is not the whole of WSN-DS: its classes have other numbers "
                                    "of rows. The published figures are not of this data.",
                                    data.source));
    }
}

Table
PaperColumns(const Table& data)
{
    Table table{{}, {}, data.source};
    for (const std::string& name : WsnDsColumnNames())
    {
        Column& column = table.columns.emplace_back(data.Get(FromWsnDsName(name)));
        column.role = column.name == LABEL_COLUMN ? Role::Truth : Role::Feature;
    }
    return table;
}

} // namespace ns3::wsn::mlstl
