// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DETECTOR_H
#define WSN_DETECTOR_H

#include "ns3/wsn-context.h"
#include "ns3/wsn-costs.h"
#include "ns3/wsn-feed.h"
#include "ns3/wsn-pipeline.h"

#include "ns3/application.h"

#include <deque>
#include <map>
#include <optional>

namespace ns3::wsn
{

/// What a detector says of one sensor in one round.
struct Verdict
{
    const Feed* feed; ///< where the record came from
    uint32_t round;
    uint32_t node;
    std::string label;
    double probability; ///< of that label
};

/**
 * An intrusion detector on the base station. It learns from the warm-up rounds, from recorded
 * datasets or from both, or else loads a model; then it judges each round as it ends. It may go on
 * learning, and never judges a round that it has learned from.
 */
class Detector : public Application
{
  public:
    using TrainedTracedCallback = void (*)(const Pipeline& pipeline);
    using VerdictTracedCallback = void (*)(const Verdict& verdict);
    using JudgedTracedCallback = void (*)(const Feed* feed,
                                          const Table& records,
                                          const Answers& answers);

    static TypeId GetTypeId();

    /// Labelled rows to learn from, beside those of the warm-up.
    void AddTrainingData(Table records);
    /// A feed whose records it judges. If none is added, that is the live one.
    void AddTestFeed(Ptr<Feed> feed);
    /// Connects it to the running network's records, and checks its settings and data. Call it
    /// once, after all the above and after the attributes are set.
    void Watch(Ptr<Feed> live);

    Ptr<Feed> GetLiveFeed() const;
    const std::vector<Ptr<Feed>>& GetTestFeeds() const;
    /// The rounds that it learns from instead of judging them.
    uint32_t GetWarmupRounds() const;
    const PipelineOptions& GetOptions() const;
    /// Null until it has trained or loaded.
    const Pipeline* GetPipeline() const;
    /// Over all the times that it has trained.
    double GetFitSeconds() const;
    const Notes& GetNotes() const;

  private:
    void DoDispose() override;
    void StartApplication() override;
    void StopApplication() override;
    void OnDelivery(const Feed* feed, const Feed::Delivery& delivery);
    void Learn(const Feed::Delivery& delivery, Table rows);
    Table WithContext(Table records) const;
    void PrepareToTrain(const std::vector<Table>& tested);
    bool CanTrain(const Table& training) const;
    void Train();
    void Judge(const Feed* feed, uint32_t round, const Table& records);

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
    uint32_t m_retrainEvery{0};
    uint32_t m_retrainWindow{0};
    uint32_t m_labelDelay{0};
    std::string m_load;

    Ptr<Feed> m_live;
    std::vector<Ptr<Feed>> m_tested;
    PipelineOptions m_options;
    std::map<const Feed*, ContextStage> m_contextStages;
    std::vector<Table> m_recorded;
    Table m_fixedTraining; ///< the datasets' rows, in the columns that it learns from
    std::map<uint32_t, Table> m_unlabelled; ///< by round
    std::deque<Table> m_lessons;            ///< labelled rounds, oldest first
    std::optional<Pipeline> m_pipeline;
    bool m_running{false};
    double m_fitSeconds{0};
    Notes m_notes;

    TracedCallback<const Pipeline&> m_trainedTrace;
    TracedCallback<const Verdict&> m_verdictTrace;
    TracedCallback<const Feed*, const Table&, const Answers&> m_judgedTrace;
};

} // namespace ns3::wsn

#endif // WSN_DETECTOR_H
