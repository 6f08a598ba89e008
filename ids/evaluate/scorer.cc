// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/evaluate/scorer.h"

#include "datasets/table/categories.h"
#include "support/stopwatch.h"

#include "ns3/wsn-output.h"

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{
namespace
{

void
Widen(Matrix& matrix, std::size_t columns)
{
    if (matrix.columns != columns)
    {
        Matrix wide(matrix.rows, columns);
        for (std::size_t row = 0; row < matrix.rows; ++row)
        {
            std::copy_n(matrix.Row(row), matrix.columns, wide.Row(row));
        }
        matrix = std::move(wide);
    }
}

} // namespace

Scorer::Scorer(Task task, std::vector<std::string> labelOrder)
    : m_task(task)
{
    Column labels;
    labels.categories = std::move(labelOrder);
    Codes(LabelsFor(task, labels).categories);
}

std::vector<int32_t>
Scorer::Codes(const std::vector<std::string>& names)
{
    const std::vector<double> codes = InternAll(m_classes, names);
    m_predictions.classes = m_classes.categories;
    m_predictions.learned.resize(m_classes.categories.size());
    Widen(m_predictions.probabilities, m_classes.categories.size());
    return {codes.begin(), codes.end()};
}

void
Scorer::Add(const Column& labels,
            const std::vector<std::string>& modelClasses,
            const Matrix& probabilities)
{
    AddRows(labels, {modelClasses, probabilities});
}

void
Scorer::AddRows(const Column& labels, const Answers& answers)
{
    const Matrix& probabilities = answers.probabilities;
    const std::size_t rows =
        answers.verdicts.empty() ? probabilities.rows : answers.verdicts.size();
    if (rows != labels.values.size() || probabilities.columns != answers.classes.size())
    {
        throw Error("the probabilities to score do not match their labels and classes.",
                    Error::Kind::Failure);
    }
    const Column truth = LabelsFor(m_task, labels);
    const std::vector<int32_t> truthCodes = Codes(truth.categories);
    const std::vector<int32_t> modelCodes = Codes(answers.classes);
    for (const int32_t code : modelCodes)
    {
        m_predictions.learned[code] = true;
    }

    Matrix& all = m_predictions.probabilities;
    for (std::size_t row = 0; row < rows; ++row)
    {
        if (std::isnan(truth.values[row]))
        {
            continue;
        }
        m_predictions.truth.push_back(truthCodes[static_cast<std::size_t>(truth.values[row])]);
        m_predictions.predicted.push_back(modelCodes[answers.VerdictOn(row)]);
        if (probabilities.rows == 0)
        {
            continue;
        }
        all.values.resize(++all.rows * all.columns);
        for (std::size_t column = 0; column < modelCodes.size(); ++column)
        {
            all.Row(all.rows - 1)[modelCodes[column]] = probabilities.Row(row)[column];
        }
    }
}

void
Scorer::Add(const Table& records, const Answers& answers)
{
    const Column& labels = LabelsOf(records);
    AddRows(labels, answers);
    if (answers.seconds)
    {
        m_timedRows += records.Rows();
        m_seconds += *answers.seconds;
    }

    const Column* isHead = records.Find("is_head");
    if (isHead == nullptr || isHead->IsCategory())
    {
        return;
    }
    for (std::size_t row = 0; row < records.Rows(); ++row)
    {
        if (isHead->values[row] == 1 && !std::isnan(labels.values[row]))
        {
            m_heads.truth.push_back(IsAttackRow(labels, row) ? 1 : 0);
            m_heads.predicted.push_back(answers.IsAlarm(row) ? 1 : 0);
            if (answers.probabilities.rows > 0)
            {
                // Only their order counts, which 1 - honest would lose near 0.
                const float honest = answers.ChanceOfNormal(row);
                m_heads.probabilities.values.insert(m_heads.probabilities.values.end(),
                                                    {honest, -honest});
                ++m_heads.probabilities.rows;
            }
        }
    }
}

const Predictions&
Scorer::GetPredictions() const
{
    return m_predictions;
}

std::optional<Scores>
Scorer::Score() const
{
    if (m_predictions.truth.empty())
    {
        return std::nullopt;
    }
    Scores scores = wsn::Score(m_predictions);
    if (!m_heads.truth.empty())
    {
        const Scores heads = wsn::Score(m_heads);
        scores.honestHeads = std::count(m_heads.truth.begin(), m_heads.truth.end(), 0);
        scores.honestHeadFalseAlarmRate =
            scores.honestHeads > 0 ? heads.falsePositiveRate : std::nullopt;
        scores.headAuc = heads.auc;
    }
    if (m_timedRows > 0)
    {
        scores.predictUsPerRow = 1e6 * m_seconds / m_timedRows;
    }
    return scores;
}

Answers
TimedAnswers(const Pipeline& pipeline, const Table& records)
{
    const Stopwatch watch;
    Matrix probabilities = pipeline.PredictProbabilities(records);
    const double seconds = watch.Seconds();
    return {pipeline.Classes(), std::move(probabilities), seconds};
}

std::optional<std::size_t>
ModelBytes(const Pipeline& pipeline)
{
    if (!pipeline.GetClassifier().CanBeSaved())
    {
        return std::nullopt;
    }
    // The file is never committed, so it replaces nothing and leaves nothing behind.
    const PendingFile file(std::filesystem::temp_directory_path() / "wsn-ids-model.h5", true);
    pipeline.Save(file.Path());
    return std::filesystem::file_size(file.Path());
}

} // namespace ns3::wsn
