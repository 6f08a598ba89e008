// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/reproduce/leaky-folds.h"

#include "ids/training-set.h"
#include "support/stopwatch.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>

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

} // namespace

LeakyFolds::LeakyFolds(const Table& data, const PipelineOptions& options, std::size_t count)
    : m_count(count),
      m_seed(options.seed)
{
    TrainingSet all = PrepareTraining(data, options, m_notes);
    m_samples = std::move(all.rows.samples);
    if (count < 2 || count > m_samples.x.rows)
    {
        throw Error(fmt::format("{}: cannot deal {} rows to {} folds. Give at least 2 --folds, and "
                                "no more than there are rows.",
                                data.source,
                                m_samples.x.rows,
                                count));
    }
    m_foldOfRow = Shuffle(m_samples.x.rows, count, m_seed);

    // The paper's codes are the standard order of labels, whichever of them this data has.
    Column order = LabelsFor(options.task, EmptyRecords().Get(LABEL_COLUMN));
    for (const std::string& name : all.preparation.provenance.classes)
    {
        m_codes.push_back(static_cast<int32_t>(order.Intern(name)));
    }
    m_labelOrder = std::move(order.categories);
}

Samples
LeakyFolds::RowsOf(std::size_t fold, bool tested) const
{
    const Matrix& x = m_samples.x;
    Samples part{Matrix(0, x.columns), {}, m_samples.classes};
    part.x.values.reserve((tested ? x.rows / m_count + 1 : x.rows) * x.columns);
    for (std::size_t row = 0; row < x.rows; ++row)
    {
        if ((m_foldOfRow[row] == fold) == tested)
        {
            part.x.values.insert(part.x.values.end(), x.Row(row), x.Row(row + 1));
            part.y.push_back(m_samples.y[row]);
        }
    }
    part.x.rows = part.y.size();
    return part;
}

void
LeakyFolds::Record(const Samples& training,
                   const Samples& test,
                   const Matrix& probabilities,
                   Predictions& predictions) const
{
    for (const int32_t label : training.y)
    {
        predictions.learned[m_codes[label]] = true;
    }
    Matrix& all = predictions.probabilities;
    all.values.resize((all.rows + test.x.rows) * all.columns);
    for (std::size_t row = 0; row < test.x.rows; ++row, ++all.rows)
    {
        predictions.truth.push_back(m_codes[test.y[row]]);
        predictions.predicted.push_back(m_codes[BestClass(probabilities, row)]);
        for (std::size_t label = 0; label < m_codes.size(); ++label)
        {
            all.Row(all.rows)[m_codes[label]] = probabilities.Row(row)[label];
        }
    }
}

CaseResult
LeakyFolds::Evaluate(const std::string& model) const
{
    const std::size_t codes = m_labelOrder.size();
    const Predictions blank{m_labelOrder, std::vector<bool>(codes), {}, {}, Matrix(0, codes)};
    Predictions pooled = blank;
    CaseResult outcome{{model}, NameOf(SplitBy::Rows), m_samples.x.rows, m_notes};
    std::vector<NamedFigures> figures;
    for (std::size_t fold = 0; fold < m_count; ++fold)
    {
        const Samples training = RowsOf(fold, false);
        const Samples test = RowsOf(fold, true);
        const std::unique_ptr<Classifier> classifier = CreateClassifier(model, {});
        const Stopwatch fitting;
        classifier->Fit(training, m_seed, outcome.notes);
        const double fitS = fitting.Seconds();
        const Matrix probabilities = classifier->PredictProbabilities(test.x);

        Predictions own = blank;
        Record(training, test, probabilities, own);
        Record(training, test, probabilities, pooled);
        outcome.result.folds.push_back({fitS, Score(own)});
        outcome.result.pooled.fitS += fitS;
        figures.push_back(outcome.result.folds.back().scores.Figures());
    }
    outcome.result.pooled.scores = Score(pooled);
    outcome.result.spread = SpreadOver(figures);
    return outcome;
}

} // namespace ns3::wsn::mlstl
