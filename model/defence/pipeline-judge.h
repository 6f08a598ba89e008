// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PIPELINE_JUDGE_H
#define WSN_PIPELINE_JUDGE_H

#include "ns3/wsn-judges.h"
#include "ns3/wsn-outlier-detector.h"

namespace ns3::wsn
{

/// Judges with one of the classifiers, through the same pipeline as `wsn-ids train`.
class PipelineJudge : public Judge
{
  public:
    /// One that learns.
    explicit PipelineJudge(PipelineOptions options)
        : m_options(std::move(options)),
          m_learns(true)
    {
        m_options.task = IsOutlierDetector(m_options.model) ? Task::Binary : m_options.task;
    }

    /// One that uses a fitted pipeline as it is.
    explicit PipelineJudge(Pipeline fitted)
        : m_options(fitted.Options()),
          m_learns(false),
          m_pipeline(std::move(fitted))
    {
    }

    Answers Assess(const Table& records) override
    {
        const Pipeline& pipeline = *GetPipeline();
        return {pipeline.Classes(), pipeline.PredictProbabilities(records)};
    }

    bool Learns() const override
    {
        return m_learns;
    }

    bool NeedsLabels() const override
    {
        return !IsOutlierDetector(m_options.model);
    }

    bool CanLearnFrom(const Table& training) const override
    {
        const std::vector<std::string> classes =
            CategoriesWithRows(LabelsFor(m_options.task, LabelsOf(training)));
        return IsOutlierDetector(m_options.model) ? HasNormal(classes) : classes.size() >= 2;
    }

    void Learn(const Table& training, Notes& notes) override
    {
        m_pipeline = Pipeline::Fit(training, m_options, notes);
    }

    Task GetTask() const override
    {
        return m_options.task;
    }

    const Pipeline* GetPipeline() const override
    {
        return m_pipeline ? &*m_pipeline : nullptr;
    }

  private:
    PipelineOptions m_options;
    bool m_learns;
    std::optional<Pipeline> m_pipeline;
};

} // namespace ns3::wsn

#endif // WSN_PIPELINE_JUDGE_H
