// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages.h"
#include "results/report/pages/model.h"
#include "results/result-store.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ns3::wsn::report
{
namespace
{

/// One of the paper's tables.
struct MlstlPart
{
    std::string task;
    std::string resampling;

    std::string Title() const
    {
        return fmt::format("{}, {}",
                           task == "binary" ? "Binary" : "Multiclass",
                           resampling == "none" ? "no resampling" : "SMOTETomek");
    }
};

MlstlPart
PartOf(const Table& table, std::size_t row)
{
    return {Show(table.Get("task"), row), Show(table.Get("resample"), row)};
}

Section
MlstlSection(const StoredResults& results, const MlstlPart& part)
{
    const auto select = [&](const char* columns) {
        return results.Query(fmt::format("SELECT {} FROM comparison WHERE task = ? AND resample = "
                                         "? ORDER BY rowid",
                                         columns),
                             {part.task, part.resampling});
    };
    const std::string name = part.task + " " + part.resampling;
    Figure figure{{"macro-f1 " + name,
                   "Macro-F1",
                   "The published and the reproduced lines follow the paper's protocol, which "
                   "leaks. The honest one tests on real rows that were held out.",
                   select("model, source, macro_f1")},
                  Figure::Kind::Dots,
                  {"macro_f1", "Macro-F1 (fraction)"},
                  {"model"}};
    figure.series = "source";

    Section section{part.Title()};
    section.Add(std::move(figure));
    section.Add(Grid{
        {"comparison " + name,
         "Published, reproduced and honest",
         part.task == "binary" ? "Scores are pooled over the test rows."
                               : "Scores are pooled over the test rows. The published RMSE seems "
                                 "to number the classes by the alphabet.",
         select("model, source || iif(status = 'not run', ' (not run)', '') AS "
                "source, accuracy, macro_precision, macro_recall, macro_f1, mae, mse, "
                "rmse, iif(task = 'binary', NULL, alphabetical_rmse) AS alphabetical_rmse, auc")},
        {{"Model"},
         {"Line"},
         {"Accuracy", Style::Score},
         {"Macro precision", Style::Score},
         {"Macro recall", Style::Score},
         {"Macro-F1", Style::Score},
         {"MAE", Style::Score},
         {"MSE", Style::Score},
         {"RMSE", Style::Score},
         {"RMSE, alphabetical", Style::Score},
         {"AUC", Style::Score}}});
    return section;
}

/// Leads with the case that the paper scores highest, among those that were run.
void
Conclude(const StoredResults& results, Document& document)
{
    const Table lines = results.Query(
        "SELECT task, resample, model, source, held_out, macro_f1 FROM comparison WHERE status != "
        "'not run' AND (task, resample, model) = (SELECT task, resample, model FROM comparison "
        "GROUP BY task, resample, model HAVING total(status = 'done') > 0 ORDER BY total(status = "
        "'done') "
        "DESC, max(iif(source = 'published', macro_f1, 0)) DESC LIMIT 1) ORDER BY rowid");
    if (lines.Rows() == 0)
    {
        document.answer = "No cell of the table could be run.";
        return;
    }
    if (lines.Rows() == 1)
    {
        results.Refuse("table 'comparison' lacks a published line");
    }
    const std::map<std::string, std::string> wordings{
        {"published", "in the paper"},
        {"reproduced", "under the paper's leaky protocol here"},
        {"honest",
         "on real rows, with " + Show(lines.Get("held_out"), lines.Rows() - 1) + " held out"}};
    std::vector<std::string> clauses;
    for (std::size_t row = 0; row < lines.Rows(); ++row)
    {
        const std::string source = Show(lines.Get("source"), row);
        const std::string score = Show(lines.Get("macro_f1"), row, Style::Score);
        const auto wording = wordings.find(source);
        if (wording == wordings.end())
        {
            results.Refuse(fmt::format("table 'comparison' has the unknown source '{}'", source));
        }
        clauses.push_back(score + " " + wording->second);
        document.keyFigures.push_back({score, "macro-F1, " + source});
    }
    document.keyFigures.push_back({results.InfoCount("rows"), "rows of data"});
    document.answer = fmt::format("{}: {} has a macro-F1 of {}, and {}.",
                                  PartOf(lines, 0).Title(),
                                  Show(lines.Get("model"), 0),
                                  fmt::join(clauses.begin(), clauses.end() - 1, ", "),
                                  clauses.back());
}

} // namespace

Document
MlstlPage(const StoredResults& results)
{
    Document document{"MLSTL-WSN, reproduced", ""};
    Conclude(results, document);
    const Table parts = results.Query(
        "SELECT task, resample FROM comparison GROUP BY task, resample ORDER BY min(rowid)");
    for (std::size_t row = 0; row < parts.Rows(); ++row)
    {
        document.Add(MlstlSection(results, PartOf(parts, row)));
    }
    for (const std::string& cell : results.Texts(
             "SELECT cell, max(macro_f1) FROM comparison WHERE status = 'done' GROUP BY task, "
             "source ORDER BY task, source DESC"))
    {
        Section section = ModelSection(results, cell, ALL_ROWS);
        section.blocks.insert(section.blocks.begin(),
                              Sentence{"The highest macro-F1 of its task and protocol."});
        document.Add(std::move(section));
    }
    Section sizes{"Resampling"};
    sizes.Add(Grid{{"resampled-rows",
                    "Rows after SMOTETomek",
                    "Of the whole dataset, under the paper's protocol.",
                    results.Query("SELECT task, published, reproduced FROM resampled_rows")},
                   {{"Task"}, {"Published", Style::Count}, {"Reproduced", Style::Count}}});
    document.Add(std::move(sizes));
    return document;
}

} // namespace ns3::wsn::report
