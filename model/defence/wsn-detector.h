// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DETECTOR_H
#define WSN_DETECTOR_H

#include "ns3/wsn-pipeline.h"
#include "ns3/wsn-record-source.h"

#include "ns3/application.h"

#include <optional>

namespace ns3::wsn
{

class Judge;
class TrainingWindow;

/// What a detector says of one sensor in one round.
struct Verdict
{
    const RecordSource* source; ///< where the record came from
    uint32_t round;
    uint32_t node;
    std::string label;
    double probability; ///< of that label
};

/// When a detector learns from the running network. Detector's attributes say what each means.
struct TrainingSchedule
{
    uint32_t warmupRounds{0};
    uint32_t retrainEvery{0};
    uint32_t retrainWindow{0};
    uint32_t labelDelay{0};

    bool UsesNetwork() const
    {
        return warmupRounds > 0 || retrainEvery > 0;
    }
};

/// What a detector is given: labelled datasets, or a model.
struct DetectorData
{
    std::vector<Table> training;
    /// What it judges: a dataset to replay, or nothing for the running network. Without any, it
    /// judges the running network.
    std::vector<std::optional<Table>> tests;
    /// A fitted pipeline to use as it is, in place of the attribute Load.
    std::optional<Pipeline> model{};
};

/**
 * An intrusion detector on the base station. It gives its Judge each round's records without their
 * truth, and labelled rows to learn from: the warm-up rounds, recorded datasets or both. It may go
 * on learning, and never has a round judged that was learned from.
 */
class Detector : public Application, private TrainingSchedule
{
  public:
    using TrainedTracedCallback = void (*)(const Pipeline& pipeline);
    using VerdictTracedCallback = void (*)(const Verdict& verdict);
    using JudgedTracedCallback = void (*)(const RecordSource* source,
                                          const Table& records,
                                          const Answers& answers);

    static TypeId GetTypeId();
    Detector();
    ~Detector() override;

    /// Connects it to the running network's records, and checks its settings and data. Call it
    /// once, after its attributes are set. Datasets are replayed a `round` at a time, after the
    /// warm-up.
    void Watch(Ptr<RecordSource> live, Time round, DetectorData data);

    Ptr<RecordSource> GetLiveSource() const;
    /// One for each of its tests.
    const std::vector<Ptr<RecordSource>>& GetTestSources() const;
    /// The name of its classifier or judge.
    const std::string& GetModel() const;
    const Judge& GetJudge() const;
    /// The rounds that it learns from instead of judging them.
    uint32_t GetWarmupRounds() const;
    /// Whether any of its training rows come from the running network.
    bool LearnsFromNetwork() const;
    /// Whether the warm-up is all that it ever learns of the running network.
    bool LearnsOnlyInWarmup() const;
    /// Over all the times that it has trained.
    double GetFitSeconds() const;
    const Notes& GetNotes() const;

  private:
    struct Stream;

    void DoDispose() override;
    void StartApplication() override;
    void StopApplication() override;

    void MakeJudge(const Table& live, std::optional<Pipeline> fitted);
    void PrepareToLearn(std::vector<Table> datasets, const std::vector<Table>& tested);
    Table WithDerived(Table records) const;
    void OnRecords(Stream* stream, uint32_t round, const Table& records);
    void Assess(const RecordSource* source, uint32_t round, const Table& records);
    void Train();

    std::string m_model;
    std::string m_params;
    std::map<std::string, Ptr<const AttributeValue>> m_pipelineOptions; ///< by attribute
    std::string m_load;

    std::unique_ptr<Judge> m_judge;
    PipelineOptions m_options; ///< they say which features are derived
    Ptr<RecordSource> m_live;
    std::vector<Ptr<RecordSource>> m_tested;
    std::vector<Stream> m_streams;
    std::unique_ptr<TrainingWindow> m_training; ///< null if the judge does not learn
    bool m_ready{false};                        ///< it has learned, or need not
    bool m_running{false};
    double m_fitSeconds{0};
    Notes m_notes;

    TracedCallback<const Pipeline&> m_trainedTrace;
    TracedCallback<const Verdict&> m_verdictTrace;
    TracedCallback<const RecordSource*, const Table&, const Answers&> m_judgedTrace;
};

} // namespace ns3::wsn

#endif // WSN_DETECTOR_H
