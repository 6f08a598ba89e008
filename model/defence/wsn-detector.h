// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DETECTOR_H
#define WSN_DETECTOR_H

#include "ns3/wsn-context.h"
#include "ns3/wsn-pipeline.h"
#include "ns3/wsn-record-source.h"

#include "ns3/application.h"

#include <optional>

namespace ns3::wsn
{

/// What a detector says of one sensor in one round.
struct Verdict
{
    uint32_t round;
    uint32_t node;
    std::string label;
    double probability; ///< of that label
};

/**
 * An intrusion detector on the base station. It learns from the warm-up rounds, from recorded
 * datasets or from both, or else loads a model; then it judges each round as it ends. It never
 * judges a round that it has learned from.
 */
class Detector : public Application
{
  public:
    using TrainedTracedCallback = void (*)(const Pipeline& pipeline);
    using VerdictTracedCallback = void (*)(const Verdict& verdict);
    using JudgedTracedCallback = void (*)(const Table& records, const Matrix& probabilities);

    static TypeId GetTypeId();

    /// Labelled rows to learn from, beside those of the warm-up.
    void AddTrainingData(Table records);
    /// Connects it, and checks its settings and data against the source's. Call it once, after the
    /// attributes are set and the training data added.
    void Watch(Ptr<RecordSource> source);

    Ptr<RecordSource> GetSource() const;
    /// The rounds that it learns from instead of judging them.
    uint32_t GetWarmupRounds() const;
    const PipelineOptions& GetOptions() const;
    /// Null until it has trained or loaded.
    const Pipeline* GetPipeline() const;
    double GetFitSeconds() const;
    const Notes& GetNotes() const;

  private:
    void DoDispose() override;
    void StartApplication() override;
    void StopApplication() override;
    void OnRecords(uint32_t round, const Table& records);
    void PrepareToTrain(const Table& schema);
    void Train();
    void Judge(uint32_t round, const Table& records);

    std::string m_model;
    std::string m_params;
    std::string m_task;
    std::string m_resampling;
    bool m_context{false};
    uint32_t m_warmupRounds{0};
    std::string m_load;

    Ptr<RecordSource> m_source;
    PipelineOptions m_options;
    ContextStage m_contextStage;
    std::vector<Table> m_recorded;
    Table m_training;
    std::optional<Pipeline> m_pipeline;
    bool m_running{false};
    double m_fitSeconds{0};
    Notes m_notes;

    TracedCallback<const Pipeline&> m_trainedTrace;
    TracedCallback<const Verdict&> m_verdictTrace;
    TracedCallback<const Table&, const Matrix&> m_judgedTrace;
};

} // namespace ns3::wsn

#endif // WSN_DETECTOR_H
