// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-detector.h"

#include "datasets/table/features.h"
#include "datasets/table/groups.h"
#include "datasets/table/join.h"
#include "datasets/table/lists.h"
#include "ids/preprocess/derivation.h"
#include "ids/training-set.h"
#include "model/defence/detector-checks.h"
#include "model/defence/pipeline-attributes.h"
#include "model/defence/pipeline-judge.h"
#include "model/defence/training-window.h"
#include "model/monitor/replay-source.h"
#include "support/stopwatch.h"

#include "ns3/log.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <fmt/format.h>

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <utility>

namespace ns3::wsn
{
namespace
{

Table
WithoutTruth(Table records)
{
    std::vector<Column>& columns = records.columns;
    const auto isTruth = [](const Column& column) { return column.role == Role::Truth; };
    columns.erase(std::remove_if(columns.begin(), columns.end(), isTruth), columns.end());
    records.metadata.erase("scenario"); // it names the attackers
    return records;
}

std::size_t
CountRuns(const std::vector<std::optional<Table>>& tests)
{
    std::size_t runs = 0;
    for (const std::optional<Table>& test : tests)
    {
        runs +=
            test && test->Find(RUN_COLUMN) != nullptr ? GroupBy(test->Get(RUN_COLUMN)).count : 1;
    }
    return runs;
}

/// The keys that say where each row of the tables stands. Their runs are numbered anew, from 1,
/// since 0 is the running network's.
Table
JoinKeys(const std::vector<Table>& tables)
{
    const bool withHeads = std::all_of(tables.begin(), tables.end(), [](const Table& table) {
        return table.Find("head_id") != nullptr;
    });
    Table joined;
    double firstRun = 1;
    for (const Table& table : tables)
    {
        const Groups runs = GroupBy(table.Get(RUN_COLUMN));
        Table keys{{{RUN_COLUMN, Column::Type::Integer, Role::Key},
                    table.Get("round"),
                    table.Get("node")}};
        keys.columns.front().values =
            Transformed(runs.ofRow, [&](uint32_t run) { return firstRun + run; });
        firstRun += runs.count;
        if (withHeads)
        {
            keys.columns.push_back(table.Get("head_id"));
        }
        joined.Append(keys);
    }
    return joined;
}

} // namespace

/// One source of records, as the detector follows it.
struct Detector::Stream
{
    const RecordSource* source;
    bool judged;
    Derivation derivation;
};

NS_LOG_COMPONENT_DEFINE("WsnDetector");
NS_OBJECT_ENSURE_REGISTERED(Detector);

TypeId
Detector::GetTypeId()
{
    using Count = uint32_t Detector::*;
    PipelineOptions defaults;
    defaults.context = true;
    const auto valuesOf = [](ObjectBase& object) -> AttributeValues& {
        return dynamic_cast<Detector&>(object).m_pipelineOptions;
    };
    static const TypeId tid =
        AddPipelineAttributes(
            TypeId("ns3::wsn::Detector")
                .SetParent<Application>()
                .SetGroupName("WsnIds")
                .AddConstructor<Detector>()
                .AddAttribute("Model",
                              "A classifier, as for --model, or another Judge by its name.",
                              StringValue(defaults.model),
                              MakeStringAccessor(&Detector::m_model),
                              MakeStringChecker())
                .AddAttribute("Params",
                              "The model's settings: KEY=VALUE, with spaces between. One that "
                              "holds a space goes in double quotes.",
                              StringValue(""),
                              MakeStringAccessor(&Detector::m_params),
                              MakeStringChecker()),
            defaults,
            valuesOf)
            .AddAttribute(
                "WarmupRounds",
                "The first rounds, which it learns from with their true labels; may be 0.",
                UintegerValue(30),
                MakeUintegerAccessor(Count(&Detector::warmupRounds)),
                MakeUintegerChecker<uint32_t>(0, 1000000))
            .AddAttribute("RetrainEvery",
                          "After the warm-up, it trains anew every this many rounds, with true "
                          "labels; 0 for never.",
                          UintegerValue(0),
                          MakeUintegerAccessor(Count(&Detector::retrainEvery)),
                          MakeUintegerChecker<uint32_t>(0, 1000000))
            .AddAttribute(
                "RetrainWindow",
                "How many of the latest labelled rounds it then learns from, beside its datasets.",
                UintegerValue(60),
                MakeUintegerAccessor(Count(&Detector::retrainWindow)),
                MakeUintegerChecker<uint32_t>(1, 1000000))
            .AddAttribute("LabelDelay",
                          "How many rounds late the labels for retraining come.",
                          UintegerValue(0),
                          MakeUintegerAccessor(Count(&Detector::labelDelay)),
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

Detector::Detector() = default;
Detector::~Detector() = default;

void
Detector::DoDispose()
{
    m_live = nullptr;
    m_tested.clear();
    Application::DoDispose();
}

void
Detector::MakeJudge(const Table& live, std::optional<Pipeline> fitted)
{
    if (fitted || !m_load.empty())
    {
        if (retrainEvery > 0)
        {
            throw Error("a loaded model is used as it is, and cannot be retrained. Train on its "
                        "data instead.");
        }
        m_judge =
            std::make_unique<PipelineJudge>(fitted ? std::move(*fitted) : Pipeline::Load(m_load));
        m_model = m_judge->GetPipeline()->Options().model;
        m_options = m_judge->GetPipeline()->Options();
        warmupRounds = 0;
        return;
    }
    std::istringstream words(m_params);
    std::vector<std::string> settings;
    for (std::string word; words >> std::quoted(word);)
    {
        settings.push_back(word);
    }
    PipelineOptions options{m_model, ParseParams(settings)};
    options.seed = RngSeedManager::GetRun();
    for (const PipelineOption& option : ListPipelineOptions())
    {
        SetFromAttribute(options, option, m_pipelineOptions);
    }
    // The context features are made from LEACH's counters and timing, which other protocols lack.
    options.context = options.context && RoundTiming::Load(live);
    m_options = options;
    m_judge = CreateJudge(options);
}

void
Detector::Watch(Ptr<RecordSource> live, Time round, DetectorData data)
{
    m_live = live;
    const Table schema = live->GetSchema();
    MakeJudge(schema, std::move(data.model));
    if (m_judge->IsStateful() && CountRuns(data.tests) > 1)
    {
        throw Error(fmt::format("the judge {} follows one network from round to round. Give "
                                "test_on one entry, with one run.",
                                m_model));
    }
    if (data.tests.empty())
    {
        data.tests.emplace_back();
    }
    if (const Pipeline* loaded = m_judge->GetPipeline())
    {
        CheckAgainstModel(data, schema, *loaded, m_load);
    }
    else if (m_judge->Learns())
    {
        CheckAgainstTraining(data, schema, m_judge->GetTask(), *this);
    }
    else
    {
        CheckUntrained(data);
    }

    std::vector<Ptr<ReplaySource>> replays;
    std::vector<Table> tested;
    for (std::optional<Table>& test : data.tests)
    {
        m_tested.push_back(test ? Ptr<RecordSource>(replays.emplace_back(
                                      CreateObject<ReplaySource>(std::move(*test))))
                                : live);
        m_judge->RequireCompatible(
            tested.emplace_back(WithDerived(WithoutTruth(m_tested.back()->GetSchema()))));
    }
    m_ready = !m_judge->Learns();
    if (!m_ready)
    {
        PrepareToLearn(std::move(data.training), tested);
    }

    // Only now that nothing can throw, so that a refused detector leaves no callback behind.
    m_streams.reserve(replays.size() + 1); // the callbacks point into it
    const auto follow = [this](Ptr<RecordSource> source, bool judged) {
        m_streams.push_back({PeekPointer(source), judged, Derivation(m_options)});
        source->TraceConnectWithoutContext(
            "Records",
            MakeCallback(&Detector::OnRecords, this).Bind(&m_streams.back()));
    };
    follow(live, replays.size() < m_tested.size());
    for (const Ptr<ReplaySource>& replay : replays)
    {
        follow(replay, true);
        replay->Play(round * int64_t{warmupRounds}, round);
    }
}

Table
Detector::WithDerived(Table records) const
{
    records = Derivation(m_options).Apply(std::move(records));
    return HasSigns(records) ? WithSignRoles(std::move(records), SignUse::Add, true) : records;
}

void
Detector::PrepareToLearn(std::vector<Table> datasets, const std::vector<Table>& tested)
{
    if (UsesNetwork())
    {
        datasets.push_back(m_live->GetSchema());
    }
    for (Table& table : datasets)
    {
        table = WithDerived(std::move(table));
    }
    const auto alsoIn = Transformed(tested, [](const Table& schema) { return &schema; });
    Table fixed = JoinTables(KeepSharedFeatures(datasets, alsoIn, m_notes), m_notes);
    if (m_judge->IsStateful())
    {
        const std::vector<Column> keys = JoinKeys(datasets).columns;
        fixed.columns.insert(fixed.columns.begin(), keys.begin(), keys.end());
    }
    if (warmupRounds == 0 && !m_judge->CanLearnFrom(fixed))
    {
        throw Error(fmt::format(
            "{} has fewer than two classes. Train on data with attacks and normal rows.",
            fixed.source));
    }
    const TrainingSchedule& schedule = *this;
    m_training =
        std::make_unique<TrainingWindow>(schedule, std::move(fixed), m_judge->NeedsLabels());
}

void
Detector::StartApplication()
{
    m_running = true;
    if (!m_ready && warmupRounds == 0)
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
Detector::OnRecords(Stream* stream, uint32_t round, const Table& records)
{
    Table rows = m_judge->SeesTruth() ? records : WithoutTruth(records);
    rows = stream->derivation.Apply(std::move(rows));
    const bool live = stream->source == PeekPointer(m_live);
    const bool warmingUp = live && round <= warmupRounds;
    if (stream->judged && !warmingUp && m_ready && m_running)
    {
        Assess(stream->source, round, rows);
    }
    else if (stream->judged && m_ready && m_judge->IsStateful())
    {
        m_judge->Assess(rows);
    }
    if (m_training && (warmingUp || (live && retrainEvery > 0)))
    {
        rows.columns.push_back(records.Get(LABEL_COLUMN));
        if (m_training->Add(round, LivingRows(rows)))
        {
            Train();
        }
    }
}

void
Detector::Train()
{
    const Table training = m_training->GetRows();
    if (!m_judge->CanLearnFrom(training))
    {
        if (!m_ready)
        {
            m_notes.emplace_back(
                "the detector's training rows hold one class only, so it cannot "
                "judge until it learns of another. Let an "
                "attack act during the warm-up, train on a dataset, or choose the model anomaly.");
        }
        return;
    }
    const Stopwatch fitting;
    // A pipeline coarsens the distances itself, after it has noted them in its provenance.
    const auto coarse = IsJudge(m_model) ? WithCoarseDistances(training) : std::nullopt;
    m_judge->Learn(coarse ? *coarse : training, m_notes);
    m_fitSeconds += fitting.Seconds();
    m_ready = true;
    NS_LOG_INFO(m_model << " is trained on " << training.Rows() << " rows");
    if (const Pipeline* pipeline = m_judge->GetPipeline())
    {
        m_trainedTrace(*pipeline);
    }
}

void
Detector::Assess(const RecordSource* source, uint32_t round, const Table& records)
{
    const Stopwatch judging;
    Answers answers = m_judge->Assess(records);
    answers.seconds = judging.Seconds();
    const Matrix& probabilities = answers.probabilities;
    const auto isChance = [](float value) {
        return value >= 0 && value <= 1.001F;
    }; // sums round up
    if (!std::all_of(probabilities.values.begin(), probabilities.values.end(), isChance) ||
        answers.classes.empty() || probabilities.rows != records.Rows() ||
        probabilities.columns != answers.classes.size())
    {
        throw Error(fmt::format(
            "the judge {} must give each record a probability from 0 to 1 for each of its classes.",
            m_model));
    }
    const std::vector<double>& nodes = records.Get("node").values;
    for (std::size_t row = 0; row < nodes.size(); ++row)
    {
        const std::size_t best = BestClass(probabilities, row);
        m_verdictTrace(Verdict{source,
                               round,
                               static_cast<uint32_t>(nodes[row]),
                               answers.classes[best],
                               probabilities.Row(row)[best]});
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

const std::string&
Detector::GetModel() const
{
    return m_model;
}

const Judge&
Detector::GetJudge() const
{
    return *m_judge;
}

uint32_t
Detector::GetWarmupRounds() const
{
    return warmupRounds;
}

bool
Detector::LearnsFromNetwork() const
{
    return m_training && UsesNetwork();
}

bool
Detector::LearnsOnlyInWarmup() const
{
    return m_training && retrainEvery == 0;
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
