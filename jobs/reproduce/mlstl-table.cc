// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/reproduce/mlstl-table.h"

#include "datasets/table/row-writer.h"
#include "jobs/reproduce/mlstl-paper.h"
#include "support/choices.h"

#include <fmt/format.h>

#include <cmath>

namespace ns3::wsn::mlstl
{
namespace
{

const std::vector<std::string> PROTOCOL_NAMES{"honest", "paper"};

/// RMSE with the classes numbered by the alphabet, as scikit-learn's LabelEncoder does. The
/// published five-class RMSE is near this one, and far from the one over the paper's stated codes.
double
AlphabeticalRmse(const Scores& scores)
{
    const auto code = [&](std::size_t place) -> double {
        return std::count_if(scores.classes.begin(), scores.classes.end(), [&](const auto& other) {
            return other.name < scores.classes[place].name;
        });
    };
    double sum = 0;
    for (std::size_t truth = 0; truth < scores.classes.size(); ++truth)
    {
        for (std::size_t verdict = 0; verdict < scores.classes.size(); ++verdict)
        {
            sum += scores.confusion[truth][verdict] * std::pow(code(truth) - code(verdict), 2);
        }
    }
    return std::sqrt(sum / scores.rows);
}

/// Without scores, all are empty.
NamedFigures
FiguresOf(const Scores* scores)
{
    std::map<std::string, std::optional<double>> known;
    if (scores != nullptr)
    {
        const NamedFigures overall = scores->Figures();
        known.insert(overall.begin(), overall.end());
        known["alphabetical_rmse"] = AlphabeticalRmse(*scores);
        for (const ClassScores& one : scores->classes)
        {
            for (const auto& [name, value] : one.Figures())
            {
                known[one.name + "_" + name] = value;
            }
        }
    }
    NamedFigures figures;
    for (const char* name : {"accuracy",
                             "macro_precision",
                             "macro_recall",
                             "macro_f1",
                             "mae",
                             "mse",
                             "rmse",
                             "alphabetical_rmse",
                             "auc",
                             "hard_auc",
                             "attack_precision",
                             "attack_recall",
                             "attack_f1"})
    {
        figures.emplace_back(name, known[name]);
    }
    return figures;
}

Line
PublishedLine(const Case& of)
{
    const PublishedScores scores = Published(of.model, of.task, of.resampling);
    std::map<std::string, std::optional<double>> known{{"accuracy", scores.accuracy},
                                                       {"macro_f1", scores.macroF1},
                                                       {"rmse", scores.rmse}};
    Line line{"published", {}, FiguresOf(nullptr)};
    for (auto& [name, value] : line.figures)
    {
        value = known[name];
    }
    return line;
}

void
AddOnce(Notes& notes, const std::string& note)
{
    if (std::find(notes.begin(), notes.end(), note) == notes.end())
    {
        notes.push_back(note);
    }
}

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
Case::CellName(Protocol protocol) const
{
    return fmt::format("{}{}/{}/{}/{}",
                       NameOf(protocol),
                       protocol == Protocol::Paper ? "-leaky" : "",
                       NameOf(task),
                       NameOf(resampling),
                       model);
}

std::vector<Case>
PaperCases()
{
    std::vector<Case> cases;
    for (const Task task : {Task::Binary, Task::Multiclass})
    {
        for (const Resampling resampling : {Resampling::None, Resampling::SmoteTomek})
        {
            for (const std::string& model : PaperModels())
            {
                cases.push_back({task, resampling, model});
            }
        }
    }
    return cases;
}

bool
Line::Leaky() const
{
    return protocol != Protocol::Honest;
}

std::string
Line::Status() const
{
    return !protocol ? "published" : cell ? "done" : "not run";
}

ComparisonTable::ComparisonTable(const Cells& finished,
                                 const std::map<std::string, std::string>& whyNotRun)
{
    for (const Case& of : PaperCases())
    {
        std::vector<Line> lines{PublishedLine(of)};
        for (const Protocol protocol : {Protocol::Paper, Protocol::Honest})
        {
            const std::string name = of.CellName(protocol);
            const char* source = protocol == Protocol::Paper ? "reproduced" : "honest";
            if (const auto found = finished.find(name); found != finished.end())
            {
                const Cell& cell = found->second;
                const Scores& scores = cell.result.pooled.scores;
                lines.push_back({source, protocol, FiguresOf(&scores), cell});
                for (const std::string& note : cell.notes)
                {
                    AddOnce(notes, fmt::format("Protocol '{}': {}", NameOf(protocol), note));
                }
                // Every row is tested once, so the rows scored are the rows after resampling.
                if (protocol == Protocol::Paper && of.resampling == Resampling::SmoteTomek &&
                    (resampledRows.empty() || resampledRows.back().task != of.task))
                {
                    resampledRows.push_back(
                        {of.task, PublishedRowsAfterSmoteTomek(of.task), scores.rows});
                }
            }
            else if (const auto why = whyNotRun.find(name); why != whyNotRun.end())
            {
                lines.push_back({source, protocol, FiguresOf(nullptr), {}, why->second});
                AddOnce(notes, "Not run: " + why->second);
            }
        }
        if (lines.size() > 1)
        {
            comparisons.push_back({of, std::move(lines)});
        }
    }
}

void
ComparisonTable::Store(ResultStore& store) const
{
    RowWriter rows;
    for (const auto& [of, lines] : comparisons)
    {
        for (const Line& line : lines)
        {
            const std::string name = line.protocol && line.cell ? of.CellName(*line.protocol) : "";
            rows.Text("task", NameOf(of.task));
            rows.Text("resample", NameOf(of.resampling));
            rows.Text("model", of.model);
            rows.Text("source", line.source);
            rows.Integer("leaky", line.Leaky());
            rows.Text("status", line.Status());
            rows.Reals(line.figures);
            rows.Text("held_out", line.cell ? line.cell->heldOut : "");
            rows.Text("cell", name);
            if (line.cell)
            {
                store.AddModelResult(name, line.cell->result);
            }
        }
    }
    store.AddTable("comparison", rows.Rows());

    Table sizes{{{"task", Column::Type::Category},
                 {"published", Column::Type::Integer},
                 {"reproduced", Column::Type::Integer}}};
    for (const ResampledRows& size : resampledRows)
    {
        sizes.columns[0].values.push_back(sizes.columns[0].Intern(NameOf(size.task)));
        sizes.columns[1].values.push_back(size.published);
        sizes.columns[2].values.push_back(size.reproduced);
    }
    store.AddTable("resampled_rows", sizes);
}

} // namespace ns3::wsn::mlstl
