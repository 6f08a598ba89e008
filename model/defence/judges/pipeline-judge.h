// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PIPELINE_JUDGE_H
#define WSN_PIPELINE_JUDGE_H

#include "ns3/wsn-judges.h"

namespace ns3::wsn
{

/// Judges with one of the classifiers, through the same pipeline as `wsn-ids train`.
class PipelineJudge : public Judge
{
  public:
    /// One that learns.
    explicit PipelineJudge(PipelineOptions options);
    /// One that uses a fitted pipeline as it is.
    explicit PipelineJudge(Pipeline fitted);

    std::string GetName() const override;
    Answers Assess(const Table& records) override;
    bool Learns() const override;
    bool CanLearnFrom(const Table& training) const override;
    void Learn(const Table& training, Notes& notes) override;
    Task GetTask() const override;
    const Pipeline* GetPipeline() const override;

  private:
    PipelineOptions m_options;
    bool m_learns;
    std::optional<Pipeline> m_pipeline;
};

} // namespace ns3::wsn

#endif // WSN_PIPELINE_JUDGE_H
