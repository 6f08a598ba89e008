// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/reproduce.h"
#include "cli/scores.h"
#include "cli/terminal.h"
#include "datasets/formats/formats.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ns3::wsn::cli
{
namespace
{

using TextRows = std::vector<std::vector<std::string>>;

const std::map<std::string, std::string> HEADINGS{{"accuracy", "acc"},
                                                  {"macro_precision", "prec"},
                                                  {"macro_recall", "rec"},
                                                  {"macro_f1", "F1"},
                                                  {"mae", "MAE"},
                                                  {"mse", "MSE"},
                                                  {"rmse", "RMSE"},
                                                  {"alphabetical_rmse", "abcRMSE"},
                                                  {"auc", "AUC"},
                                                  {"hard_auc", "hAUC"},
                                                  {"attack_precision", "aPrec"},
                                                  {"attack_recall", "aRec"},
                                                  {"attack_f1", "aF1"}};

Json
LineJson(const mlstl::Line& line)
{
    Json json{{"leaky", line.Leaky()}, {"status", line.Status()}};
    AddFigures(json, line.figures);
    if (!line.whyNotRun.empty())
    {
        json["why_not_run"] = line.whyNotRun;
    }
    if (line.cell)
    {
        json["held_out"] = line.cell->heldOut;
        json["groups"] = line.cell->groups ? Json(*line.cell->groups) : Json(nullptr);
        AddModelResult(json, line.cell->result);
    }
    return json;
}

void
AddTable(Json& json, const mlstl::ComparisonTable& table)
{
    for (const auto& [of, lines] : table.comparisons)
    {
        Json entry{{"task", NameOf(of.task)},
                   {"resample", NameOf(of.resampling)},
                   {"model", of.model}};
        for (const mlstl::Line& line : lines)
        {
            entry[line.source] = LineJson(line);
        }
        json["comparison"].push_back(std::move(entry));
    }
    json["resampled_rows"] = Json::object();
    for (const mlstl::ResampledRows& rows : table.resampledRows)
    {
        json["resampled_rows"][NameOf(rows.task)] = {{"published", rows.published},
                                                     {"reproduced", rows.reproduced}};
    }
}

/// How each protocol that has a cell was split.
std::string
DescribeProtocols(const mlstl::ComparisonTable& table)
{
    std::map<std::string, std::string, std::greater<>> sentences;
    for (const mlstl::Comparison& comparison : table.comparisons)
    {
        for (const mlstl::Line& line : comparison.lines)
        {
            if (line.cell)
            {
                const std::size_t folds = line.cell->result.folds.size();
                sentences[line.source] =
                    line.Leaky()
                        ? fmt::format("the paper's protocol, which is LEAKY. Ids and time are "
                                      "features, and all rows are\n  scaled and resampled before "
                                      "they are shuffled into {} folds.",
                                      folds)
                        : fmt::format("no ids or time, and only training rows are scaled and "
                                      "resampled.\n  Held out: {} folds of {} groups ({}).",
                                      folds,
                                      line.cell->groups.value_or(0),
                                      line.cell->heldOut);
            }
        }
    }
    std::string text;
    for (const auto& [source, sentence] : sentences)
    {
        text += fmt::format("{}: {}\n", source, sentence);
    }
    return text;
}

/// Two classes are as far apart in any order, and among five there is no one attack class.
bool
IsShown(const std::string& figure, Task task)
{
    return task == Task::Binary ? figure != "alphabetical_rmse"
                                : figure.rfind(ATTACK_LABEL, 0) != 0;
}

/// The model's name over the headings, then a row for each line.
void
AddRows(TextRows& rows, const mlstl::Comparison& comparison)
{
    const std::size_t head = rows.size();
    rows.push_back({comparison.of.model});
    for (const mlstl::Line& line : comparison.lines)
    {
        rows.push_back({"  " + line.source + (line.Leaky() ? ", leaky" : "")});
        if (!line.whyNotRun.empty())
        {
            rows.back().push_back(line.Status());
            continue;
        }
        for (const auto& [name, value] : line.figures)
        {
            if (IsShown(name, comparison.of.task))
            {
                rows.back().push_back(value ? fmt::format("{:.2f}", 100 * *value) : "-");
                if (!line.protocol)
                {
                    rows[head].push_back(HEADINGS.at(name));
                }
            }
        }
    }
}

std::string
DescribeTable(const mlstl::ComparisonTable& table)
{
    // The paper's order of tasks and resamplings is also the alphabet's.
    std::map<std::string, TextRows> sections;
    for (const mlstl::Comparison& comparison : table.comparisons)
    {
        AddRows(sections[fmt::format("Task {}, resampling {}",
                                     NameOf(comparison.of.task),
                                     NameOf(comparison.of.resampling))],
                comparison);
    }
    std::string text;
    for (const auto& [title, rows] : sections)
    {
        text += fmt::format("\n{}\n{}", title, AlignColumns(rows));
    }
    text += "\nAll figures are times 100. prec, rec and F1 are means over the classes; aPrec, aRec "
            "and aF1 are\nthe attack class's. AUC is from probabilities, and hAUC from verdicts. "
            "abcRMSE numbers the\n"
            "classes by the alphabet, as the published five-class RMSE seems to.\n";

    TextRows sizes{{"rows after SMOTETomek", "published", "reproduced"}};
    for (const mlstl::ResampledRows& rows : table.resampledRows)
    {
        sizes.push_back(
            {NameOf(rows.task), std::to_string(rows.published), std::to_string(rows.reproduced)});
    }
    return table.resampledRows.empty() ? text : text + "\n" + AlignColumns(sizes);
}

} // namespace

std::string
Present(const mlstl::Job& job, const mlstl::Job::Outcome& outcome, Json& json)
{
    AddTable(json, outcome.table);
    return fmt::format("{}: {} rows\n{}{}",
                       NameOfFiles(job.data),
                       outcome.rows,
                       DescribeProtocols(outcome.table),
                       DescribeTable(outcome.table));
}

} // namespace ns3::wsn::cli
