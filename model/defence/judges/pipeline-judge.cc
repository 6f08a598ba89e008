// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/defence/judges/pipeline-judge.h"

namespace ns3::wsn
{

PipelineJudge::PipelineJudge(PipelineOptions options)
    : m_options(std::move(options)),
      m_learns(true)
{
}

PipelineJudge::PipelineJudge(Pipeline fitted)
    : m_options(fitted.Options()),
      m_learns(false),
      m_pipeline(std::move(fitted))
{
}

std::string
PipelineJudge::GetName() const
{
    return m_options.model;
}

Answers
PipelineJudge::Assess(const Table& records)
{
    const Pipeline& pipeline = *GetPipeline();
    return {pipeline.Classes(), pipeline.PredictProbabilities(records)};
}

bool
PipelineJudge::Learns() const
{
    return m_learns;
}

bool
PipelineJudge::CanLearnFrom(const Table& training) const
{
    return CategoriesWithRows(LabelsFor(m_options.task, LabelsOf(training))).size() >= 2;
}

void
PipelineJudge::Learn(const Table& training, Notes& notes)
{
    m_pipeline = Pipeline::Fit(training, m_options, notes);
}

Task
PipelineJudge::GetTask() const
{
    return m_options.task;
}

const Pipeline*
PipelineJudge::GetPipeline() const
{
    return m_pipeline ? &*m_pipeline : nullptr;
}

} // namespace ns3::wsn
