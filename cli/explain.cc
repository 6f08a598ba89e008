// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/learning.h"
#include "cli/report.h"
#include "cli/terminal.h"
#include "jobs/explain-job.h"
#include "support/job-folder.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ns3::wsn::cli
{
namespace
{

constexpr int64_t LARGEST = std::numeric_limits<int64_t>::max();

Json
ImportanceJson(const Explanation& explanation)
{
    Json json = Json::array();
    for (const Importance& one : explanation.importances)
    {
        json.push_back(
            {{"feature", one.feature}, {"mean_abs_shap", one.meanSize}, {"share", one.share}});
    }
    return json;
}

Json
RowJson(std::size_t number, const ExplainJob::Outcome& outcome)
{
    const Explanation& row = outcome.ofRow;
    const std::size_t label = BestClass(row.probabilities, 0);
    Json json{{"number", number},
              {"predicted", row.classes[label]},
              {"probability", row.probabilities.Row(0)[label]},
              {"sentence", outcome.sentence},
              {"base", row.base[label]}};
    const std::vector<double> values = row.ValuesOf(0, label);
    for (std::size_t i = 0; i < values.size(); ++i)
    {
        json["values"][row.features[i]] = values[i];
    }
    return json;
}

std::string
Describe(const ExplainJob::Outcome& outcome)
{
    const Explanation& explanation = outcome.explanation;
    std::vector<std::vector<std::string>> lines{{"feature", "mean |SHAP|", "share"}};
    for (const Importance& one : explanation.importances)
    {
        lines.push_back({one.feature,
                         fmt::format("{:.4f}", one.meanSize),
                         fmt::format("{:.1f}%", 100 * one.share)});
    }
    const std::size_t rows = explanation.rows.size();
    return fmt::format(
        "{}: {}, in units of {}\nRows: {}\n\n{}",
        outcome.model,
        explanation.referenceRows == 0
            ? "exact TreeSHAP values"
            : fmt::format("Shapley values sampled against {} rows of the data",
                          explanation.referenceRows),
        explanation.unit,
        rows == outcome.rows
            ? fmt::format("all {}", rows)
            : fmt::format("{} drawn at random from {}; --rows sets how many", rows, outcome.rows),
        AlignColumns(lines));
}

class ExplainVerb : public Verb
{
  public:
    void Declare(Arguments& arguments) override
    {
        arguments.Required("MODEL", m_model, "A file that 'train' wrote");
        m_data.Declare(arguments, "DATA", "Rows to explain: CSV, HDF5 or SQLite");
        arguments.Integer("--row",
                          m_row,
                          1,
                          LARGEST,
                          "Say why this row, counted from 1, got its verdict");
        arguments.Integer("--rows",
                          m_rows,
                          1,
                          LARGEST,
                          "Explain at most so many rows (default: 5000 for trees, else 100)");
        arguments.Integer("--seed", m_seed, 0, LARGEST, "Fixes every random choice (default: 1)");
        arguments.Text("--out",
                       m_out,
                       "Folder for the results (default: a new one in wsn-ids-out)");
        m_report.Declare(arguments);
        arguments.Force(m_force);
    }

    void Run(Json& json, std::string& text, Notes& notes) override
    {
        ExplainJob job{m_model, m_data.Source(), m_row, m_rows};
        job.seed = m_seed.value_or(job.seed);
        job.out = m_out;
        job.force = m_force;
        const ExplainJob::Outcome outcome = job.Run(notes);

        json = {{"model", outcome.model},
                {"method", outcome.explanation.method},
                {"unit", outcome.explanation.unit},
                {"rows", outcome.rows},
                {"explained_rows", outcome.explanation.rows.size()},
                {"importance", ImportanceJson(outcome.explanation)},
                {"row", job.row ? RowJson(*job.row, outcome) : Json(nullptr)},
                {"out", outcome.folder.string()}};
        text = Describe(outcome) + (job.row ? "\n" + outcome.sentence + "\n" : "") +
               fmt::format("\nWrote {}\n", (outcome.folder / RESULTS_FILE).string()) +
               m_report.Write(outcome.folder, notes);
    }

  private:
    std::string m_model;
    DataArguments m_data;
    ReportArguments m_report;
    std::optional<int64_t> m_row;
    std::optional<int64_t> m_rows;
    std::optional<int64_t> m_seed;
    std::string m_out;
    bool m_force{false};
};

const RegisterVerb<ExplainVerb> g_explain("explain",
                                          "Show which features a saved detector's verdicts rest on",
                                          "explain model.h5 records.h5 --row 120");

} // namespace
} // namespace ns3::wsn::cli
