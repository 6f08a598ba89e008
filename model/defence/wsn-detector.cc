// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-detector.h"

#include "datasets/table/join.h"
#include "support/stopwatch.h"

#include "ns3/wsn-records.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sstream>
#include <utility>

namespace ns3::wsn
{

NS_LOG_COMPONENT_DEFINE("WsnDetector");
NS_OBJECT_ENSURE_REGISTERED(Detector);

TypeId
Detector::GetTypeId()
{
    const PipelineOptions defaults;
    static const TypeId tid =
        TypeId("ns3::wsn::Detector")
            .SetParent<Application>()
            .SetGroupName("WsnIds")
            .AddConstructor<Detector>()
            .AddAttribute("Model",
                          "The classifier, as for --model.",
                          StringValue(defaults.model),
                          MakeStringAccessor(&Detector::m_model),
                          MakeStringChecker())
            .AddAttribute("Params",
                          "The classifier's settings: KEY=VALUE, with spaces between.",
                          StringValue(""),
                          MakeStringAccessor(&Detector::m_params),
                          MakeStringChecker())
            .AddAttribute("Task",
                          "multiclass, or binary: normal against attack.",
                          StringValue(NameOf(defaults.task)),
                          MakeStringAccessor(&Detector::m_task),
                          MakeStringChecker())
            .AddAttribute("Scale",
                          "standard, min-max or quantile.",
                          StringValue(NameOf(defaults.cleaning.scaling)),
                          MakeStringAccessor(&Detector::m_scaling),
                          MakeStringChecker())
            .AddAttribute("CapOutliers",
                          "Whether to cap outliers, as --cap-outliers does.",
                          BooleanValue(defaults.cleaning.capOutliers),
                          MakeBooleanAccessor(&Detector::m_capOutliers),
                          MakeBooleanChecker())
            .AddAttribute("Select",
                          "none, or shap: keep the inputs that matter most.",
                          StringValue(NameOf(defaults.selection.method)),
                          MakeStringAccessor(&Detector::m_selection),
                          MakeStringChecker())
            .AddAttribute("SelectShare",
                          "The share of SHAP importance to keep.",
                          DoubleValue(defaults.selection.share),
                          MakeDoubleAccessor(&Detector::m_selectionShare),
                          MakeDoubleChecker<double>(SelectionOptions::LEAST_SHARE, 1))
            .AddAttribute("SelectModel",
                          "What SHAP ranks by: xgboost or lightgbm.",
                          StringValue(NameOf(defaults.selection.model)),
                          MakeStringAccessor(&Detector::m_rankingModel),
                          MakeStringChecker())
            .AddAttribute("Resample",
                          "smote-tomek, smote or none.",
                          StringValue(NameOf(defaults.resampling)),
                          MakeStringAccessor(&Detector::m_resampling),
                          MakeStringChecker())
            .AddAttribute("Context",
                          "Whether to add the derived features, as --context does.",
                          BooleanValue(true),
                          MakeBooleanAccessor(&Detector::m_context),
                          MakeBooleanChecker())
            .AddAttribute(
                "WarmupRounds",
                "The first rounds, which it learns from with their true labels; may be 0.",
                UintegerValue(30),
                MakeUintegerAccessor(&Detector::m_warmupRounds),
                MakeUintegerChecker<uint32_t>(0, 1000000))
            .AddAttribute("RetrainEvery",
                          "After the warm-up, it trains anew every this many rounds, with true "
                          "labels; 0 for never.",
                          UintegerValue(0),
                          MakeUintegerAccessor(&Detector::m_retrainEvery),
                          MakeUintegerChecker<uint32_t>(0, 1000000))
            .AddAttribute(
                "RetrainWindow",
                "How many of the latest labelled rounds it then learns from, beside its datasets.",
                UintegerValue(60),
                MakeUintegerAccessor(&Detector::m_retrainWindow),
                MakeUintegerChecker<uint32_t>(1, 1000000))
            .AddAttribute("LabelDelay",
                          "How many rounds late the labels for retraining come.",
                          UintegerValue(0),
                          MakeUintegerAccessor(&Detector::m_labelDelay),
                          MakeUintegerChecker<uint32_t>(0, 1000000))
            .AddAttribute(
                "Load",
                "A model file to use as it is. Then nothing is trained, and all rounds are judged.",
                StringValue(""),
                MakeStringAccessor(&Detector::m_load),
                MakeStringChecker())
            .AddTraceSource("Trained",
                            "It has fitted its pipeline.",
                            MakeTraceSourceAccessor(&Detector::m_trainedTrace),
                            "ns3::wsn::Detector::TrainedTracedCallback")
            .AddTraceSource("Verdict",
                            "It has judged one sensor's round.",
                            MakeTraceSourceAccessor(&Detector::m_verdictTrace),
                            "ns3::wsn::Detector::VerdictTracedCallback")
            .AddTraceSource(
                "Judged",
                "It has judged a whole round: the records, and each class's probability.",
                MakeTraceSourceAccessor(&Detector::m_judgedTrace),
                "ns3::wsn::Detector::JudgedTracedCallback");
    return tid;
}

void
Detector::DoDispose()
{
    m_live = nullptr;
    m_tested.clear();
    Application::DoDispose();
}

void
Detector::AddTrainingData(Table records)
{
    m_recorded.push_back(std::move(records));
}

void
Detector::AddTestFeed(Ptr<Feed> feed)
{
    m_tested.push_back(feed);
}

void
Detector::Watch(Ptr<Feed> live)
{
    if (m_load.empty())
    {
        std::istringstream words(m_params);
        m_options = {
            m_model,
            ParseParams({std::istream_iterator<std::string>(words), {}}),
            ParseTask(m_task),
            ParseResampling(m_resampling),
            m_context,
            RngSeedManager::GetRun(),
            {ParseScaling(m_scaling), m_capOutliers},
            {ParseSelection(m_selection), m_selectionShare, ParseRankingModel(m_rankingModel)}};
        ChooseModels({m_options.model}, m_options.params);
    }
    else
    {
        if (m_retrainEvery > 0)
        {
            throw Error("a loaded model is used as it is, and cannot be retrained. Train on its "
                        "data instead.");
        }
        m_pipeline = Pipeline::Load(m_load);
        m_options = m_pipeline->Options();
    }

    m_live = live;
    if (m_tested.empty())
    {
        m_tested.push_back(live);
    }
    std::vector<Table> schemas;
    for (const Ptr<Feed>& feed : m_tested)
    {
        const Table& schema = schemas.emplace_back(WithContext(feed->GetSchema()));
        if (m_pipeline)
        {
            m_pipeline->RequireCompatible(schema);
            RequireScorable(schema, m_pipeline->GetProvenance(), m_load);
        }
        else if (feed != live && (m_warmupRounds > 0 || m_retrainEvery > 0))
        {
            RequireScorable(schema,
                            Provenance::Against(live->GetSchema(), m_options.task, schema),
                            "the warm-up");
        }
    }
    if (!m_pipeline)
    {
        PrepareToTrain(schemas);
    }

    const auto listen = [this](Feed* feed, Feed::Teaching teaching) {
        feed->Listen(teaching,
                     [this, feed](const Feed::Delivery& delivery) { OnDelivery(feed, delivery); });
    };
    listen(PeekPointer(live),
           {GetWarmupRounds(), m_retrainEvery > 0 ? std::optional(m_labelDelay) : std::nullopt});
    for (const Ptr<Feed>& feed : m_tested)
    {
        if (feed != live)
        {
            listen(PeekPointer(feed), {});
        }
    }
}

Table
Detector::WithContext(Table records) const
{
    return m_options.context ? ContextStage().Apply(std::move(records)) : records;
}

void
Detector::PrepareToTrain(const std::vector<Table>& tested)
{
    if (m_recorded.empty() && m_warmupRounds == 0)
    {
        throw Error("the detector has nothing to learn from. Give it warm-up rounds, a dataset or "
                    "a model to load.");
    }
    std::vector<const Table*> alsoIn;
    for (const Table& schema : tested)
    {
        alsoIn.push_back(&schema);
        for (const Table& table : m_recorded)
        {
            RequireScorable(schema,
                            Provenance::Against(table, m_options.task, schema),
                            table.source);
        }
    }
    if (m_warmupRounds > 0 || m_retrainEvery > 0)
    {
        m_recorded.push_back(m_live->GetSchema());
        m_recorded.back().columns.push_back(EmptyRecords().Get(LABEL_COLUMN));
    }
    for (Table& table : m_recorded)
    {
        table = WithContext(std::move(table));
    }
    m_fixedTraining =
        JoinTables(KeepSharedFeatures(std::exchange(m_recorded, {}), alsoIn, m_notes), m_notes);
    if (m_warmupRounds == 0 && !CanTrain(m_fixedTraining))
    {
        throw Error(fmt::format(
            "{} has fewer than two classes. Train on data with attacks and normal rows.",
            m_fixedTraining.source));
    }
}

bool
Detector::CanTrain(const Table& training) const
{
    const auto counts = LabelsFor(m_options.task, training.Get(LABEL_COLUMN)).CountCategories();
    return std::count_if(counts.begin(), counts.end(), [](const auto& count) {
               return count.second > 0;
           }) >= 2;
}

void
Detector::StartApplication()
{
    m_running = true;
    if (!m_pipeline && m_warmupRounds == 0)
    {
        Train();
    }
}

void
Detector::StopApplication()
{
    m_running = false;
}

void
Detector::OnDelivery(const Feed* feed, const Feed::Delivery& delivery)
{
    Table rows =
        m_options.context ? m_contextStages[feed].Apply(delivery.records) : delivery.records;
    const auto isFeed = [&](const Ptr<Feed>& other) { return PeekPointer(other) == feed; };
    const bool live = isFeed(m_live);
    const bool warmingUp = live && delivery.round <= GetWarmupRounds();
    if (!warmingUp && m_pipeline && m_running &&
        std::any_of(m_tested.begin(), m_tested.end(), isFeed))
    {
        Judge(feed, delivery.round, rows);
    }
    if (warmingUp || (live && m_retrainEvery > 0))
    {
        Learn(delivery, std::move(rows));
    }
}

void
Detector::Learn(const Feed::Delivery& delivery, Table rows)
{
    m_unlabelled[delivery.round] = std::move(rows);
    for (const auto& [round, labels] : delivery.labels)
    {
        Table lesson = std::move(m_unlabelled.extract(round).mapped());
        lesson.columns.push_back(labels);
        m_lessons.push_back(LivingRows(lesson));
    }
    while (delivery.round > m_warmupRounds && m_lessons.size() > m_retrainWindow)
    {
        m_lessons.pop_front();
    }
    if (delivery.round == m_warmupRounds ||
        (delivery.round > m_warmupRounds &&
         (delivery.round - m_warmupRounds) % m_retrainEvery == 0))
    {
        Train();
    }
}

void
Detector::Train()
{
    Table training = m_fixedTraining;
    for (const Table& lesson : m_lessons)
    {
        training.Append(lesson);
    }
    if (!CanTrain(training))
    {
        if (!m_pipeline)
        {
            m_notes.emplace_back("the detector's training rows hold one class only, so it cannot "
                                 "judge until it learns of another. Let an "
                                 "attack act during the warm-up, or train on a dataset.");
        }
        return;
    }
    const Stopwatch fitting;
    m_pipeline = Pipeline::Fit(training, m_options, m_notes);
    m_fitSeconds += fitting.Seconds();
    NS_LOG_INFO(m_options.model << " is trained on " << training.Rows() << " rows");
    m_trainedTrace(*m_pipeline);
}

void
Detector::Judge(const Feed* feed, uint32_t round, const Table& records)
{
    const Answers answers = TimedAnswers(*m_pipeline, records);
    const std::vector<double>& nodes = records.Get("node").values;
    for (std::size_t row = 0; row < nodes.size(); ++row)
    {
        const std::size_t best = BestClass(answers.probabilities, row);
        m_verdictTrace(Verdict{feed,
                               round,
                               static_cast<uint32_t>(nodes[row]),
                               answers.classes[best],
                               answers.probabilities.Row(row)[best]});
    }
    m_judgedTrace(feed, records, answers);
}

Ptr<Feed>
Detector::GetLiveFeed() const
{
    return m_live;
}

const std::vector<Ptr<Feed>>&
Detector::GetTestFeeds() const
{
    return m_tested;
}

uint32_t
Detector::GetWarmupRounds() const
{
    return m_load.empty() ? m_warmupRounds : 0;
}

const PipelineOptions&
Detector::GetOptions() const
{
    return m_options;
}

const Pipeline*
Detector::GetPipeline() const
{
    return m_pipeline ? &*m_pipeline : nullptr;
}

double
Detector::GetFitSeconds() const
{
    return m_fitSeconds;
}

const Notes&
Detector::GetNotes() const
{
    return m_notes;
}

} // namespace ns3::wsn
