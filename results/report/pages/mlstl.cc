// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages/model.h"
#include "results/report/pages/parts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ns3::wsn::doc
{
namespace
{

/// The paper has a table for each `task` and `resample`.
std::string
TitleOfPart(const ResultRow& part)
{
    return fmt::format("{}, {}",
                       part.Show("task") == "binary" ? "Binary" : "Multiclass",
                       part.Show("resample") == "none" ? "no resampling" : "SMOTETomek");
}

/// A column of the paper's tables.
struct MlstlScore
{
    const char* name;
    const char* title;
    const char* abbreviation;
    const char* task{""}; ///< the only one in which it says anything
};

constexpr std::array<MlstlScore, MLSTL_SCORES.size()> MLSTL_COLUMNS{
    {{"accuracy", "Accuracy", "acc"},
     {"macro_precision", "Macro precision", "prec"},
     {"macro_recall", "Macro recall", "rec"},
     {"macro_f1", "Macro-F1", "F1"},
     {"mae", "MAE", "MAE"},
     {"mse", "MSE", "MSE"},
     {"rmse", "RMSE", "RMSE"},
     {"alphabetical_rmse", "RMSE, alphabetical", "abcRMSE", "multiclass"},
     {"auc", "AUC", "AUC"},
     {"hard_auc", "AUC of the verdicts", "hAUC"},
     {"attack_precision", "Attack precision", "aPrec", "binary"},
     {"attack_recall", "Attack recall", "aRec", "binary"},
     {"attack_f1", "Attack F1", "aF1", "binary"}}};

Section
ProtocolsSection(const StoredResults& results)
{
    const auto heldOut = [&](const char* source) {
        return results.Texts(
            "SELECT held_out FROM comparison WHERE source = ? AND status = 'done' ORDER BY rowid",
            {source});
    };
    Facts facts;
    if (!heldOut("reproduced").empty())
    {
        facts.Add(
            "reproduced",
            fmt::format("The paper's protocol, which is LEAKY. Ids and time are features, and all "
                        "rows are scaled and resampled before they are shuffled into {} folds.",
                        results.Info("paper_folds")));
    }
    if (const std::vector<std::string> honest = heldOut("honest"); !honest.empty())
    {
        facts.Add("honest",
                  fmt::format("Held out: {}. There are no ids or time, and only training rows are "
                              "scaled and resampled.",
                              DescribeHoldout(results, honest.back(), "honest_folds")));
    }
    return {"Protocols", {Sentence{DescribeData(results)}, facts}};
}

Section
MlstlSection(const StoredResults& results, const ResultRow& part, Detail detail)
{
    const std::string task = part.Show("task");
    const std::string resampling = part.Show("resample");
    const auto select = [&](const std::string& columns) {
        return results.Query(
            fmt::format("SELECT {} FROM comparison WHERE task = ? AND resample = ? ORDER BY rowid",
                        columns),
            {task, resampling});
    };
    const std::string name = task + " " + resampling;
    const Figure figure{{"macro-f1 " + name,
                         "Macro-F1",
                         "The published and the reproduced lines follow the paper's protocol, "
                         "which leaks. The honest one tests on real rows that were held out.",
                         select("model, source, macro_f1")},
                        Figure::Kind::Dots,
                        {"macro_f1", "Macro-F1 (fraction)"},
                        {"model"},
                        "source"};

    // The page says in a caption which lines are leaky.
    const bool brief = detail == Detail::Brief;
    std::string columns = fmt::format("model, source || iif(leaky AND {}, ', leaky', '') || "
                                      "iif(status = 'not run', ' (not run)', '') AS source",
                                      brief);
    std::vector<Heading> headings{{"Model"}, {"Line"}};
    for (const auto& [score, title, abbreviation, only] : MLSTL_COLUMNS)
    {
        columns += fmt::format(", {} AS {}", *only == '\0' || only == task ? score : "NULL", score);
        headings.push_back({title, brief ? Style::TimesHundred : Style::Score, abbreviation});
    }
    Tabular table =
        Tabulate({"comparison " + name,
                  fmt::format("Task {}, resampling {}", task, resampling),
                  task == "binary" ? "Scores are pooled over the test rows."
                                   : "Scores are pooled over the test rows. The published "
                                     "RMSE seems to number the classes by the alphabet.",
                  select(columns)},
                 headings,
                 detail);
    table.groupedBy = 0;
    return {TitleOfPart(part), {figure, table}};
}

Facts
Abbreviations()
{
    return {"All figures are times 100.",
            {{"prec, rec, F1", "Means over the classes"},
             {"aPrec, aRec, aF1", "Those of the attack class"},
             {"AUC, hAUC", "From probabilities, and from verdicts"},
             {"abcRMSE",
              "With the classes numbered by the alphabet, as the published five-class "
              "RMSE seems to be"}}};
}

/// The case with the highest macro-F1, for each task and protocol.
void
AddBestCases(const StoredResults& results, Document& document)
{
    for (const std::string& name :
         results.Texts("SELECT cell, max(macro_f1) FROM comparison WHERE status = 'done' GROUP BY "
                       "task, source ORDER BY task, source DESC"))
    {
        Section section = ModelSection(results, name, ALL_ROWS, Detail::Whole);
        section.blocks.insert(section.blocks.begin(),
                              Sentence{"The highest macro-F1 of its task and protocol."});
        document.Add(std::move(section));
    }
}

/// Leads with the case that the paper scores highest, among those that were run.
void
Conclude(const StoredResults& results, Document& document)
{
    const std::vector<ResultRow> lines = results.Rows(
        "SELECT task, resample, model, source, held_out, macro_f1 FROM comparison WHERE status != "
        "'not run' AND (task, resample, model) = (SELECT task, resample, model FROM comparison "
        "GROUP BY task, resample, model HAVING total(status = 'done') > 0 ORDER BY total(status = "
        "'done') DESC, max(iif(source = 'published', macro_f1, 0)) DESC LIMIT 1) ORDER BY rowid");
    if (lines.empty())
    {
        document.answer = "No cell of the table could be run.";
        return;
    }
    if (lines.size() == 1)
    {
        results.Refuse("table 'comparison' lacks a published line");
    }
    const std::map<std::string, std::string> wordings{
        {"published", "in the paper"},
        {"reproduced", "under the paper's leaky protocol here"},
        {"honest", "on real rows, with " + lines.back().Show("held_out") + " held out"}};
    std::vector<std::string> clauses;
    for (const ResultRow& line : lines)
    {
        const std::string source = line.Show("source");
        const std::string score = line.Show("macro_f1", Style::Score);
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
                                  TitleOfPart(lines.front()),
                                  lines.front().Show("model"),
                                  fmt::join(clauses.begin(), clauses.end() - 1, ", "),
                                  clauses.back());
}

} // namespace

Document
ComposeMlstl(const StoredResults& results, Detail detail)
{
    Document document{"MLSTL-WSN, reproduced", ""};
    Conclude(results, document);
    document.Add(ProtocolsSection(results));
    for (const ResultRow& part : results.Rows(
             "SELECT task, resample FROM comparison GROUP BY task, resample ORDER BY min(rowid)"))
    {
        document.Add(MlstlSection(results, part, detail));
    }
    if (detail == Detail::Whole)
    {
        AddBestCases(results, document);
    }
    else
    {
        document.Add({"Abbreviations", {Abbreviations()}});
    }
    document.Add(
        {"Resampling",
         {Tabulate({"resampled-rows",
                    "Rows after SMOTETomek",
                    "Of the whole dataset, under the paper's protocol.",
                    results.Query("SELECT task, published, reproduced FROM resampled_rows")},
                   {{"Task"}, {"Published", Style::Count}, {"Reproduced", Style::Count}})}});
    return document;
}

} // namespace ns3::wsn::doc
