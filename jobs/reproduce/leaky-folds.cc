// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/reproduce/leaky-folds.h"

#include "datasets/table/categories.h"
#include "ids/training-set.h"
#include "support/stopwatch.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace ns3::wsn::mlstl
{
namespace
{

/// Folds of equal size, without regard to class. Not std::shuffle, which differs between libraries.
std::vector<uint32_t>
Shuffle(std::size_t rows, std::size_t folds, uint64_t seed)
{
    std::mt19937_64 random(seed);
    std::vector<uint32_t> foldOfRow(rows);
    for (std::size_t row = 0; row < rows; ++row)
    {
        foldOfRow[row] = row % folds;
        std::swap(foldOfRow[row], foldOfRow[random() % (row + 1)]);
    }
    return foldOfRow;
}

Samples
RowsOf(const Samples& all, const std::vector<uint32_t>& foldOfRow, std::size_t fold, bool tested)
{
    const Matrix& x = all.x;
    Samples part{Matrix(0, x.columns), {}, all.classes};
    const std::size_t inFold = std::count(foldOfRow.begin(), foldOfRow.end(), fold);
    part.x.values.reserve((tested ? inFold : x.rows - inFold) * x.columns);
    for (std::size_t row = 0; row < x.rows; ++row)
    {
        if ((foldOfRow[row] == fold) == tested)
        {
            part.x.values.insert(part.x.values.end(), x.Row(row), x.Row(row + 1));
            part.y.push_back(all.y[row]);
        }
    }
    part.x.rows = part.y.size();
    return part;
}

/// Adds a model's answers on `test` to `predictions`, under the `codes` of its classes. Unlike
/// Scorer, it counts as learned only the classes that `training` has rows of.
void
Record(const Samples& training,
       const Samples& test,
       const Matrix& probabilities,
       const std::vector<int32_t>& codes,
       Predictions& predictions)
{
    for (const int32_t label : training.y)
    {
        predictions.learned[codes[label]] = true;
    }
    Matrix& all = predictions.probabilities;
    all.values.resize((all.rows + test.x.rows) * all.columns);
    for (std::size_t row = 0; row < test.x.rows; ++row, ++all.rows)
    {
        predictions.truth.push_back(codes[test.y[row]]);
        predictions.predicted.push_back(codes[BestClass(probabilities, row)]);
        for (std::size_t label = 0; label < codes.size(); ++label)
        {
            all.Row(all.rows)[codes[label]] = probabilities.Row(row)[label];
        }
    }
}

} // namespace

void
CrossValidateWithLeaks(const Table& data,
                       const EvaluationOptions& options,
                       const std::function<void(const CaseResult&)>& take)
{
    Notes notes;
    const TrainingSet prepared = PrepareTraining(data, options.pipeline, notes);
    const Samples& all = prepared.rows.samples;
    const std::size_t count = options.folds.count;
    if (count < 2 || count > all.x.rows)
    {
        throw Error(fmt::format("{}: cannot deal {} rows to {} folds. Give at least 2 --folds, and "
                                "no more than there are rows.",
                                data.source,
                                all.x.rows,
                                count));
    }
    const std::vector<uint32_t> foldOfRow = Shuffle(all.x.rows, count, options.pipeline.seed);

    // The paper's codes are the standard order of labels, whichever of them this data has.
    Column order = LabelsFor(options.pipeline.task, EmptyRecords().Get(LABEL_COLUMN));
    const std::vector<double> places = InternAll(order, prepared.preparation.provenance.classes);
    const std::vector<int32_t> codes(places.begin(), places.end());
    const std::size_t classes = order.categories.size();
    const Predictions blank{order.categories,
                            std::vector<bool>(classes),
                            {},
                            {},
                            Matrix(0, classes)};
    for (const ModelChoice& model : options.models)
    {
        Predictions pooled = blank;
        CaseResult outcome{{model.name}, NameOf(SplitBy::Rows), all.x.rows, notes};
        std::vector<NamedFigures> figures;
        for (std::size_t fold = 0; fold < count; ++fold)
        {
            const Samples training = RowsOf(all, foldOfRow, fold, false);
            const Samples test = RowsOf(all, foldOfRow, fold, true);
            const std::unique_ptr<Classifier> classifier =
                CreateClassifier(model.name, model.params);
            const Stopwatch fitting;
            classifier->Fit(training, options.pipeline.seed, outcome.notes);
            const double fitS = fitting.Seconds();
            const Matrix probabilities = classifier->PredictProbabilities(test.x);

            Predictions own = blank;
            Record(training, test, probabilities, codes, own);
            Record(training, test, probabilities, codes, pooled);
            outcome.result.folds.push_back({fitS, Score(own)});
            outcome.result.pooled.fitS += fitS;
            figures.push_back(outcome.result.folds.back().scores.Figures());
        }
        outcome.result.pooled.scores = Score(pooled);
        outcome.result.spread = SpreadOver(figures);
        take(outcome);
    }
}

} // namespace ns3::wsn::mlstl
