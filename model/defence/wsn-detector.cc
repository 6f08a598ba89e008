// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-detector.h"

#include "ns3/wsn-records.h"
#include "ns3/wsn-seeds.h"

#include "ns3/boolean.h"
#include "ns3/log.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <iterator>
#include <sstream>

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
    m_source = nullptr;
    Application::DoDispose();
}

void
Detector::AddTrainingData(Table records)
{
    m_recorded.push_back(std::move(records));
}

void
Detector::Watch(Ptr<RecordSource> source)
{
    if (m_load.empty())
    {
        std::istringstream words(m_params);
        m_options = {m_model,
                     ParseParams({std::istream_iterator<std::string>(words), {}}),
                     ParseTask(m_task),
                     ParseResampling(m_resampling),
                     m_context,
                     RngSeedManager::GetRun()};
        ChooseModels({m_options.model}, m_options.params);
    }
    else
    {
        m_pipeline = Pipeline::Load(m_load);
        m_options = m_pipeline->Options();
    }

    const Table schema =
        m_options.context ? ContextStage().Apply(source->GetSchema()) : source->GetSchema();
    if (m_pipeline)
    {
        m_pipeline->RequireCompatible(schema);
        RequireOtherSeed(m_pipeline->TrainingSeeds(), m_load, schema);
    }
    else
    {
        PrepareToTrain(schema);
    }
    m_source = source;
    source->TraceConnectWithoutContext("Records", MakeCallback(&Detector::OnRecords, this));
}

void
Detector::PrepareToTrain(const Table& schema)
{
    if (m_recorded.empty() && m_warmupRounds == 0)
    {
        throw Error("the detector has nothing to learn from. Give it warm-up rounds, a dataset or "
                    "a model to load.");
    }
    for (Table& table : m_recorded)
    {
        RequireOtherSeed(SeedsOf(table), table.source, schema);
        if (m_options.context)
        {
            table = ContextStage().Apply(std::move(table));
        }
    }
    if (m_warmupRounds > 0)
    {
        m_recorded.push_back(schema);
    }
    m_training = JoinForTraining(std::exchange(m_recorded, {}), {&schema}, m_notes);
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
Detector::OnRecords(uint32_t round, const Table& records)
{
    const Table rows = m_options.context ? m_contextStage.Apply(records) : records;
    if (round <= GetWarmupRounds())
    {
        m_training.Append(rows);
        if (round == m_warmupRounds)
        {
            Train();
        }
    }
    else if (m_pipeline && m_running)
    {
        Judge(round, rows);
    }
}

void
Detector::Train()
{
    const Table training = std::exchange(m_training, {});
    const auto counts = LabelsFor(m_options.task, training.Get(LABEL_COLUMN)).CountCategories();
    if (std::count_if(counts.begin(), counts.end(), [](const auto& count) {
            return count.second > 0;
        }) < 2)
    {
        m_notes.emplace_back(
            "the detector's training rows hold one class only, so it judges nothing. Let an attack "
            "act during the warm-up, or train on a dataset.");
        return;
    }
    const auto start = std::chrono::steady_clock::now();
    m_pipeline = Pipeline::Fit(training, m_options, m_notes);
    m_fitSeconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    NS_LOG_INFO(m_options.model << " is trained on " << training.Rows() << " rows");
    m_trainedTrace(*m_pipeline);
}

void
Detector::Judge(uint32_t round, const Table& records)
{
    const Matrix probabilities = m_pipeline->PredictProbabilities(records);
    const std::vector<double>& nodes = records.Get("node").values;
    for (std::size_t row = 0; row < nodes.size(); ++row)
    {
        const std::size_t best = BestClass(probabilities, row);
        m_verdictTrace(Verdict{round,
                               static_cast<uint32_t>(nodes[row]),
                               m_pipeline->Classes()[best],
                               probabilities.Row(row)[best]});
    }
    m_judgedTrace(records, probabilities);
}

Ptr<RecordSource>
Detector::GetSource() const
{
    return m_source;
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
