// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/reproduce/error-analysis.h"

#include "results/number-style.h"

#include <cmath>

namespace ns3::wsn::dcnnsa
{
namespace
{

/// Of two classes, as in Scores: the one that is not normal, or else `positive`.
std::size_t
AttackAmong(const std::vector<std::string>& classes, const std::string& positive)
{
    return IsNormal(classes.at(1)) || classes[0] == positive ? 0 : 1;
}

/// Empty if it is missing.
std::string
TextOf(const Column& column, std::size_t row)
{
    return std::isnan(column.values[row]) ? "" : Show(column, row);
}

/// The share of the column's values that lie below this row's, with equal ones counting half.
std::optional<double>
QuantileOf(const Column& column, std::size_t row)
{
    const double own = column.values[row];
    if (column.type == Column::Type::Category || std::isnan(own))
    {
        return std::nullopt;
    }
    double below = 0;
    double known = 0;
    for (const double value : column.values)
    {
        below += value < own ? 1 : value == own ? 0.5 : 0;
        known += std::isnan(value) ? 0 : 1;
    }
    return below / known;
}

} // namespace

ErrorAnalysis::ErrorAnalysis(const Holdout& holdout, uint64_t seed)
    : m_rowsPerFold((EXPLAINED_ROWS + holdout.Count() - 1) / holdout.Count()),
      m_seed(seed)
{
    const auto choose = [&](const Table& /*training*/, const Table& tested) {
        m_positiveClass = PositiveClass(LabelsOf(tested).CountCategories());
    };
    // The folds together test all rows.
    holdout.Groups() ? choose({}, holdout.Data()) : holdout.Visit(0, choose);
}

void
ErrorAnalysis::Add(std::size_t fold,
                   const Pipeline& pipeline,
                   const Table& test,
                   const Answers& answers)
{
    const std::size_t attack = AttackAmong(answers.classes, m_positiveClass);
    const Column labels = LabelsFor(pipeline.Options().task, LabelsOf(test));
    std::map<std::string, std::vector<std::size_t>> rowsOfOutcome;
    for (std::size_t row = 0; row < test.Rows(); ++row)
    {
        const bool flagged = BestClass(answers.probabilities, row) == attack;
        rowsOfOutcome[TextOf(labels, row) == answers.classes[attack]
                          ? (flagged ? "detection" : "miss")
                          : (flagged ? "false alarm" : "normal")]
            .push_back(row);
    }
    for (const auto& [outcome, rows] : rowsOfOutcome)
    {
        Record(fold,
               outcome,
               test,
               Explain(pipeline, test, DrawRows(rows, m_rowsPerFold, m_seed), m_seed));
    }
}

void
ErrorAnalysis::Record(std::size_t fold,
                      const std::string& outcome,
                      const Table& test,
                      const Explanation& explanation)
{
    const std::size_t attack = AttackAmong(explanation.classes, m_positiveClass);
    Sums& sums = m_sums[outcome];
    sums.rows += explanation.rows.size();
    for (std::size_t i = 0; i < explanation.rows.size(); ++i)
    {
        const std::size_t row = explanation.rows[i];
        const std::vector<double> values = explanation.ValuesOf(i, attack);
        for (std::size_t feature = 0; feature < values.size(); ++feature)
        {
            const Column& column = test.Get(explanation.features[feature]);
            m_explained.Text("outcome", outcome);
            m_explained.Integer("fold", fold + 1);
            m_explained.Integer("row", test.columns.back().values[row]);
            m_explained.Real("probability", explanation.probabilities.Row(i)[attack]);
            m_explained.Real("base", explanation.base[attack]);
            m_explained.Text("feature", column.name);
            m_explained.Text("value", TextOf(column, row));
            m_explained.Real("quantile", QuantileOf(column, row));
            m_explained.Real("shap", values[feature]);
            sums.values[column.name] += values[feature];
            sums.sizes[column.name] += std::abs(values[feature]);
        }
    }
}

std::map<std::string, Table>
ErrorAnalysis::Tables() const
{
    RowWriter means;
    for (const auto& [outcome, sums] : m_sums)
    {
        std::multimap<double, std::string, std::greater<>> bySize;
        for (const auto& [feature, size] : sums.sizes)
        {
            bySize.emplace(size, feature);
        }
        for (const auto& [size, feature] : bySize)
        {
            means.Text("outcome", outcome);
            means.Integer("rows", sums.rows);
            means.Text("feature", feature);
            means.Real("mean_shap", sums.values.at(feature) / sums.rows);
            means.Real("mean_abs_shap", size / sums.rows);
        }
    }
    return {{"explained_rows", m_explained.Rows()}, {FEATURES_TABLE, means.Rows()}};
}

} // namespace ns3::wsn::dcnnsa
