// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-explanation.h"

#include "datasets/table/lists.h"
#include "ids/explain/shapley.h"
#include "ids/numeric/rows.h"
#include "ids/preprocess/encoder.h"

#include <fmt/format.h>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

constexpr std::size_t TREE_SHAP_ROWS = 5000;
constexpr std::size_t SAMPLED_ROWS = 100;
/// Sampled Shapley values compare each row with this many rows of the table, drawn by the seed.
constexpr std::size_t REFERENCE_ROWS = 50;

/// Null if the model is not trees.
const TreeEnsemble*
EnsembleOf(const Pipeline& pipeline)
{
    const auto* trees = dynamic_cast<const TreeClassifier*>(&pipeline.GetClassifier());
    return trees == nullptr ? nullptr : &trees->Ensemble();
}

const char*
UnitOf(const TreeEnsemble* ensemble)
{
    if (ensemble == nullptr || ensemble->link == TreeEnsemble::Link::Mean)
    {
        return "probability";
    }
    return ensemble->link == TreeEnsemble::Link::Sigmoid ? "log-odds" : "margin";
}

/// The values of both classes, from those of the second class's log-odds: the first's are their
/// negatives.
ShapleyValues
ForBothClasses(const ShapleyValues& second)
{
    const Matrix& values = second.values;
    ShapleyValues both{{-second.base[0], second.base[0]}, Matrix(values.rows, 2 * values.columns)};
    for (std::size_t row = 0; row < values.rows; ++row)
    {
        // Negating a 0 would give -0.
        float* next = std::transform(values.Row(row),
                                     values.Row(row + 1),
                                     both.values.Row(row),
                                     [](float value) { return 0 - value; });
        std::copy_n(values.Row(row), values.columns, next);
    }
    return both;
}

Matrix
DrawReferences(const Pipeline& pipeline, const Table& table, const Matrix& x, uint64_t seed)
{
    Matrix references = pipeline.GetEncoder().Encode(table.Select(
        SampleRows(table.Rows(), REFERENCE_ROWS, {seed, RandomStream::Use::ReferenceRows, 0})));
    const auto repeatsFirst = [&](const Matrix& rows) {
        for (std::size_t row = 0; row < rows.rows; ++row)
        {
            if (!std::equal(rows.Row(row), rows.Row(row + 1), references.Row(0)))
            {
                return false;
            }
        }
        return true;
    };
    if (repeatsFirst(references) && repeatsFirst(x))
    {
        throw Error(fmt::format("{}: {} is explained by comparing a row with others in the data, "
                                "and none that were drawn differ. Use data with ordinary rows "
                                "beside those to explain.",
                                table.source,
                                pipeline.Options().model));
    }
    return references;
}

} // namespace

std::vector<double>
Explanation::ValuesOf(std::size_t i, std::size_t label) const
{
    const float* first = values.Row(i) + label * features.size();
    return {first, first + features.size()};
}

std::size_t
RowsToExplain(const Pipeline& pipeline)
{
    return EnsembleOf(pipeline) == nullptr ? SAMPLED_ROWS : TREE_SHAP_ROWS;
}

std::vector<std::size_t>
DrawRows(const std::vector<std::size_t>& candidates, std::size_t most, uint64_t seed)
{
    const std::vector<std::size_t> places =
        SampleRows(candidates.size(), most, {seed, RandomStream::Use::ExplainedRows, 0});
    return Transformed(places, [&](std::size_t place) { return candidates[place]; });
}

Explanation
Explain(const Pipeline& pipeline,
        const Table& table,
        const std::vector<std::size_t>& rows,
        uint64_t seed)
{
    pipeline.RequireCompatible(table);
    const Encoder& encoder = pipeline.GetEncoder();
    RequireRoomForValues(rows.size(),
                         pipeline.Classes().size(),
                         encoder.Features().size(),
                         "Lower --rows.");
    const Table explained = table.Select(rows);
    const Matrix x = encoder.Encode(explained);
    const Players players{encoder.Features().size(), encoder.FeatureOfInputs()};
    const TreeEnsemble* ensemble = EnsembleOf(pipeline);

    Explanation explanation;
    // This comes first, since it checks the shape of the classifier's answers.
    explanation.probabilities = pipeline.PredictProbabilities(explained);
    ShapleyValues shapley;
    if (ensemble == nullptr)
    {
        const Matrix references = DrawReferences(pipeline, table, x, seed);
        shapley = SampledShapley(pipeline.GetClassifier(), x, references, players, seed, rows);
        explanation.method = "sampled";
        explanation.referenceRows = references.rows;
    }
    else
    {
        shapley = TreeShap(*ensemble, x, players);
        if (ensemble->link == TreeEnsemble::Link::Sigmoid)
        {
            shapley = ForBothClasses(shapley);
        }
        explanation.method = "tree-shap";
    }
    explanation.unit = UnitOf(ensemble);
    explanation.features = encoder.Features();
    explanation.classes = pipeline.Classes();
    explanation.rows = rows;

    explanation.importances = Rank<Importance>(explanation.features, shapley.MeanAbsolute());
    explanation.base = std::move(shapley.base);
    explanation.values = std::move(shapley.values);
    return explanation;
}

} // namespace ns3::wsn
