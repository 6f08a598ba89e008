// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-detector.h"

#include "ns3/wsn-records.h"
#include "ns3/wsn-seeds.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <iterator>
#include <set>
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
Detector::AddTestSource(Ptr<RecordSource> source)
{
    m_tested.push_back(source);
}

void
Detector::Watch(Ptr<RecordSource> live)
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
        m_pipeline = Pipeline::Load(m_load);
        m_options = m_pipeline->Options();
    }

    m_live = live;
    if (m_tested.empty())
    {
        m_tested.push_back(live);
    }
    std::vector<Table> schemas;
    for (const Ptr<RecordSource>& source : m_tested)
    {
        const Table& schema = schemas.emplace_back(WithContext(source->GetSchema()));
        if (m_pipeline)
        {
            m_pipeline->RequireCompatible(schema);
            RequireOtherSeed(m_pipeline->TrainingSeeds(), m_load, schema);
        }
        else if (source != live && m_warmupRounds > 0)
        {
            RequireOtherSeed(SeedsOf(live->GetSchema()), "the warm-up", schema);
        }
    }
    if (!m_pipeline)
    {
        PrepareToTrain(schemas);
    }

    std::set<Ptr<RecordSource>> sources(m_tested.begin(), m_tested.end());
    sources.insert(live);
    for (const Ptr<RecordSource>& source : sources)
    {
        source->TraceConnectWithoutContext(
            "Records",
            MakeBoundCallback(&Detector::OnRecords,
                              this,
                              static_cast<const RecordSource*>(PeekPointer(source))));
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
            RequireOtherSeed(SeedsOf(table), table.source, schema);
        }
    }
    if (m_warmupRounds > 0)
    {
        m_recorded.push_back(m_live->GetSchema());
    }
    for (Table& table : m_recorded)
    {
        table = WithContext(std::move(table));
    }
    m_training = JoinForTraining(std::exchange(m_recorded, {}), alsoIn, m_notes);
    if (m_warmupRounds == 0 && !CanTrain())
    {
        throw Error(fmt::format(
            "{} has fewer than two classes. Train on data with attacks and normal rows.",
            m_training.source));
    }
}

bool
Detector::CanTrain() const
{
    const auto counts = LabelsFor(m_options.task, m_training.Get(LABEL_COLUMN)).CountCategories();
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
Detector::OnRecords(Detector* detector,
                    const RecordSource* source,
                    uint32_t round,
                    const Table& records)
{
    Detector& self = *detector;
    const Table rows =
        self.m_options.context ? self.m_contextStages[source].Apply(records) : records;
    const auto isSource = [&](const Ptr<RecordSource>& other) {
        return PeekPointer(other) == source;
    };
    if (isSource(self.m_live) && round <= self.GetWarmupRounds())
    {
        self.m_training.Append(rows);
        if (round == self.m_warmupRounds)
        {
            self.Train();
        }
    }
    else if (self.m_pipeline && self.m_running &&
             std::any_of(self.m_tested.begin(), self.m_tested.end(), isSource))
    {
        self.Judge(source, round, rows);
    }
}

void
Detector::Train()
{
    if (!CanTrain())
    {
        m_notes.emplace_back(
            "the detector's training rows hold one class only, so it judges nothing. Let an attack "
            "act during the warm-up, or train on a dataset.");
        return;
    }
    const Table training = std::exchange(m_training, {});
    const auto start = std::chrono::steady_clock::now();
    m_pipeline = Pipeline::Fit(training, m_options, m_notes);
    m_fitSeconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    NS_LOG_INFO(m_options.model << " is trained on " << training.Rows() << " rows");
    m_trainedTrace(*m_pipeline);
}

void
Detector::Judge(const RecordSource* source, uint32_t round, const Table& records)
{
    const Answers answers = TimedAnswers(*m_pipeline, records);
    const std::vector<double>& nodes = records.Get("node").values;
    for (std::size_t row = 0; row < nodes.size(); ++row)
    {
        const std::size_t best = BestClass(answers.probabilities, row);
        m_verdictTrace(Verdict{source,
                               round,
                               static_cast<uint32_t>(nodes[row]),
                               answers.classes[best],
                               answers.probabilities.Row(row)[best]});
    }
    m_judgedTrace(source, records, answers);
}

Ptr<RecordSource>
Detector::GetLiveSource() const
{
    return m_live;
}

const std::vector<Ptr<RecordSource>>&
Detector::GetTestSources() const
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
