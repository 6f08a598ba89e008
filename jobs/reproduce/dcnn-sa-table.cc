// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/reproduce/dcnn-sa-table.h"

#include "datasets/table/row-writer.h"
#include "jobs/reproduce/dcnn-sa-paper.h"
#include "jobs/reproduce/error-analysis.h"
#include "results/evaluation-tables.h"
#include "support/choices.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace ns3::wsn::dcnnsa
{
namespace
{

const std::vector<std::string> PART_NAMES{"models", "ablation", "sweep"};
constexpr double MAIN_SHARE = 0.95;

std::string
Conclude(const std::optional<Cell>& main, const Cells& cells)
{
    if (!main)
    {
        return "dcnn-sa with SHAP has not been run.";
    }
    const std::optional<double> own = main->result.pooled.scores.mcc;
    if (!own)
    {
        return "The test rows are all of one class, so there is no MCC.";
    }
    std::string sentence = fmt::format("dcnn-sa with SHAP scores an MCC of {:.4f}", *own);
    std::optional<std::pair<double, std::string>> best;
    for (const char* model : {"random-forest", "xgboost"})
    {
        if (const auto found = cells.find(Case{model, MAIN_SHARE}.CellName()); found != cells.end())
        {
            best = std::max(best, {{found->second.result.pooled.scores.mcc.value_or(0), model}});
        }
    }
    if (best)
    {
        sentence += fmt::format(", and on the same inputs trees {} it: {} scores {:.4f}",
                                best->first > own ? "beat" : "do not beat",
                                best->second,
                                best->first);
    }
    return sentence + ".";
}

Notes
NotesOfFits(const Cells& cells)
{
    std::map<std::string, std::set<std::string>> cellsOfNote;
    for (const auto& [name, cell] : cells)
    {
        for (const FitRecord& fit : cell.result.fits)
        {
            for (const std::string& note : fit.notes)
            {
                cellsOfNote[note].insert(name);
            }
        }
    }
    Notes notes;
    for (const auto& [note, names] : cellsOfNote)
    {
        notes.push_back(fmt::format("{}: {}", fmt::join(names, ", "), note));
    }
    return notes;
}

void
StoreLines(const std::vector<Line>& lines, ResultStore& store)
{
    RowWriter rows;
    std::map<double, std::vector<Ranking>> rankings;
    for (const Line& line : lines)
    {
        rows.Text("part", NameOf(line.part));
        rows.Text("cell", line.of.CellName());
        rows.Text("model", line.of.model);
        rows.Real("select_share", line.of.share);
        rows.Text("status", line.Status());
        rows.Reals(line.Figures());
        if (line.cell && line.of.share)
        {
            rankings.emplace(*line.of.share, line.cell->rankings);
        }
    }
    store.AddTable("comparison", rows.Rows());
    StoreSelections(rankings, MAIN_SHARE, store);
}

void
StoreCells(const Cells& cells, ResultStore& store)
{
    RowWriter notes;
    std::map<std::string, Table> tables;
    for (const auto& [name, cell] : cells)
    {
        store.AddModelResult(name, cell.result);
        // A table that several cells have is the same in all.
        tables.insert(cell.tables.begin(), cell.tables.end());
        for (const std::string& note : cell.notes)
        {
            notes.Text("cell", name);
            notes.Text("note", note);
        }
    }
    for (const auto& [name, table] : tables)
    {
        store.AddTable(name, table);
    }
    StoreUnlessEmpty("cell_notes", notes.Rows(), store);
}

} // namespace

Part
ParsePart(const std::string& name)
{
    return ParseChoice<Part>("part", name, PART_NAMES);
}

std::string
NameOf(Part part)
{
    return PART_NAMES.at(static_cast<std::size_t>(part));
}

std::string
Case::CellName() const
{
    return share ? fmt::format("{}/shap-{}", model, *share) : model + "/all";
}

bool
Case::IsMain() const
{
    return model == "dcnn-sa" && share == MAIN_SHARE;
}

std::string
Line::Status() const
{
    return cell ? "done" : "not run";
}

NamedFigures
Line::Figures() const
{
    std::vector<double> inputs;
    std::vector<double> mccs;
    if (cell)
    {
        for (const FitRecord& fit : cell->result.fits)
        {
            inputs.push_back(fit.inputs);
        }
        for (const TimedScores& fold : cell->result.folds)
        {
            mccs.push_back(fold.scores.mcc.value_or(NAN));
        }
    }
    const MeanEstimate mcc = EstimateMeanOfFolds(mccs, RangeOf("mcc"));
    return {{"inputs", EstimateMean(inputs).mean},
            {"mcc", cell ? cell->result.pooled.scores.mcc : std::nullopt},
            {"mean_mcc", mcc.mean},
            {"low", mcc.low},
            {"high", mcc.high},
            {"published_mcc", PublishedMcc(of)}};
}

std::vector<Line>
PaperLines()
{
    std::vector<Line> lines;
    for (const char* model :
         {"dcnn-sa", "svm", "random-forest", "xgboost", "gru", "cnn-gru", "cnn-transformer"})
    {
        lines.push_back({Part::Models, {model, MAIN_SHARE}});
    }
    for (const std::optional<double> share : {std::optional(MAIN_SHARE), std::optional<double>()})
    {
        lines.push_back({Part::Ablation, {"dcnn-sa", share}});
        lines.push_back({Part::Ablation, {"dcnn", share}});
    }
    for (const char* model : {"dcnn-sa", "xgboost"})
    {
        for (const double share : {0.7, 0.8, 0.9, MAIN_SHARE, 0.99})
        {
            lines.push_back({Part::Sweep, {model, share}});
        }
    }
    return lines;
}

ComparisonTable::ComparisonTable(const Cells& finished)
    : lines(PaperLines())
{
    for (Line& line : lines)
    {
        const auto found = finished.find(line.of.CellName());
        if (found == finished.end())
        {
            continue;
        }
        const Cell& cell = line.cell.emplace(found->second);
        if (!cells.insert(*found).second)
        {
            continue;
        }
        // The main case is the first line.
        if (line.of.IsMain())
        {
            main = cell;
            outcomeFeatures = OutcomeFeaturesIn(cell.tables);
        }
        else if (main && !cell.result.folds.empty())
        {
            tests.push_back(PairedTest::Of(main->result, cell.result));
        }
    }
    AdjustForPairs(tests);
    conclusion = Conclude(main, cells);
    notes = NotesOfFits(cells);
}

void
ComparisonTable::Store(ResultStore& store) const
{
    store.SetInfo("conclusion", conclusion);
    StoreLines(lines, store);
    StoreCells(cells, store);
    StorePairedTests(tests, store);
}

} // namespace ns3::wsn::dcnnsa
