// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DETECTOR_H
#define WSN_DETECTOR_H

#include "ns3/wsn-context.h"
#include "ns3/wsn-costs.h"
#include "ns3/wsn-pipeline.h"
#include "ns3/wsn-record-source.h"

#include "ns3/application.h"

#include <map>
#include <optional>

namespace ns3::wsn
{

/// What a detector says of one sensor in one round.
struct Verdict
{
    const RecordSource* source; ///< where the record came from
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
    using JudgedTracedCallback = void (*)(const RecordSource* source,
                                          const Table& records,
                                          const Answers& answers);

    static TypeId GetTypeId();

    /// Labelled rows to learn from, beside those of the warm-up.
    void AddTrainingData(Table records);
    /// A source whose records it judges. If none is added, that is the live one.
    void AddTestSource(Ptr<RecordSource> source);
    /// Connects it to the running network's records, and checks its settings and data. Call it
    /// once, after all the above and after the attributes are set.
    void Watch(Ptr<RecordSource> live);

    Ptr<RecordSource> GetLiveSource() const;
    const std::vector<Ptr<RecordSource>>& GetTestSources() const;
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
    static void OnRecords(Detector* detector,
                          const RecordSource* source,
                          uint32_t round,
                          const Table& records);
    Table WithContext(Table records) const;
    void PrepareToTrain(const std::vector<Table>& tested);
    bool CanTrain() const;
    void Train();
    void Judge(const RecordSource* source, uint32_t round, const Table& records);

    std::string m_model;
    std::string m_params;
    std::string m_task;
    std::string m_scaling;
    bool m_capOutliers{false};
    std::string m_selection;
    double m_selectionShare{0};
    std::string m_rankingModel;
    std::string m_resampling;
    bool m_context{false};
    uint32_t m_warmupRounds{0};
    std::string m_load;

    Ptr<RecordSource> m_live;
    std::vector<Ptr<RecordSource>> m_tested;
    PipelineOptions m_options;
    std::map<const RecordSource*, ContextStage> m_contextStages;
    std::vector<Table> m_recorded;
    Table m_training;
    std::optional<Pipeline> m_pipeline;
    bool m_running{false};
    double m_fitSeconds{0};
    Notes m_notes;

    TracedCallback<const Pipeline&> m_trainedTrace;
    TracedCallback<const Verdict&> m_verdictTrace;
    TracedCallback<const RecordSource*, const Table&, const Answers&> m_judgedTrace;
};

} // namespace ns3::wsn

#endif // WSN_DETECTOR_H
