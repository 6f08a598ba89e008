// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-detector-helper.h"

#include "datasets/layouts/labels.h"
#include "datasets/table/match-names.h"
#include "ids/evaluate/evaluation.h"
#include "model/monitor/replay-source.h"
#include "model/monitor/report-monitor.h"

#include "ns3/wsn-leach-base-station.h"
#include "ns3/wsn-leach-helper.h"
#include "ns3/wsn-table-io.h"

#include "ns3/string.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace ns3::wsn
{

namespace
{

/// A network's rows are labelled by name, and all that is not judged normal stands accused.
void
RequireFitForNetwork(const std::vector<Table>& learned, Task task, bool warmsUp)
{
    bool knowsNormal = warmsUp || learned.empty();
    for (const Table& table : learned)
    {
        const std::vector<std::string>& classes = LabelsOf(table).categories;
        knowsNormal = knowsNormal || std::any_of(classes.begin(), classes.end(), IsNormal);
        if (task == Task::Multiclass && std::any_of(classes.begin(), classes.end(), IsClassCode))
        {
            throw Error(fmt::format("{} has class codes, and the network's attacks have names. "
                                    "Write its labels as names, or learn the binary task.",
                                    table.source));
        }
    }
    if (!knowsNormal)
    {
        throw Error(fmt::format("{} has no class '{}', so the detector would accuse every sensor. "
                                "Give that name to the class of honest rows.",
                                learned.front().source,
                                NORMAL_LABEL));
    }
}

Task
TaskOf(const Detector& detector)
{
    StringValue task;
    detector.GetAttribute("Task", task);
    return ParseTask(task.Get());
}

/// The rows as that model can be scored on them.
Table
AdaptToModel(Table test, const Pipeline& model, const std::string& modelFile)
{
    MatchNames(test, LearnedBy(model));
    RequireScorable(model.Options().context ? ContextStage().Apply(test) : test,
                    model.GetProvenance(),
                    modelFile);
    return test;
}

/// The same for a detector that learns from those datasets, or else from the network.
Table
AdaptToTraining(Table test,
                const std::vector<Table>& datasets,
                const Table& warmup,
                const Detector& detector)
{
    for (const Table& dataset : datasets)
    {
        MatchNames(test, dataset);
        RequireScorable(test, Provenance::Against(dataset, TaskOf(detector), test), dataset.source);
    }
    if (datasets.empty())
    {
        RequireScorable(test, Provenance::Against(warmup, TaskOf(detector), test), "the warm-up");
    }
    return test;
}

} // namespace

DetectorHelper::DetectorHelper()
{
    m_detector.SetTypeId(Detector::GetTypeId());
}

void
DetectorHelper::Set(const std::string& name, const AttributeValue& value)
{
    m_detector.Set(name, value);
}

void
DetectorHelper::TrainOn(const std::filesystem::path& dataset, Notes& notes)
{
    TrainOn(ReadTable(dataset, {}, notes));
}

void
DetectorHelper::TrainOn(Table records)
{
    m_datasets.push_back(std::move(records));
}

void
DetectorHelper::SetView(const std::string& view)
{
    if (view != REPORTED_VIEW && view != TRUE_VIEW)
    {
        throw Error(DescribeUnknown("view", view, {REPORTED_VIEW, TRUE_VIEW}));
    }
    m_view = view;
}

std::string
DetectorHelper::ChooseView(const std::string& modelFile) const
{
    if (!m_view.empty() || !modelFile.empty())
    {
        return !m_view.empty() ? m_view : Pipeline::Load(modelFile).View();
    }
    if (!m_datasets.empty())
    {
        return ViewOf(m_datasets.front());
    }
    const auto replayed = std::find_if(m_tests.begin(), m_tests.end(), [](const auto& test) {
        return test.has_value();
    });
    return replayed != m_tests.end() ? ViewOf(**replayed) : REPORTED_VIEW;
}

void
DetectorHelper::TestOn(const std::filesystem::path& dataset, Notes& notes)
{
    ReadOptions options;
    options.forTesting = true;
    Table table = ReadTable(dataset, options, notes);
    LabelsOf(table);
    m_tests.emplace_back(std::move(table));
}

void
DetectorHelper::TestOnLive()
{
    m_tests.emplace_back();
}

Ptr<Detector>
DetectorHelper::Install(Ptr<Node> baseStation) const
{
    const Ptr<LeachBaseStation> sink = FindApplication<LeachBaseStation>(baseStation);
    if (!sink)
    {
        throw Error("a detector needs a LEACH base station. Install LEACH first.");
    }
    Ptr<Detector> detector = m_detector.Create<Detector>();
    for (const Table& dataset : m_datasets)
    {
        detector->AddTrainingData(dataset);
    }
    StringValue load;
    detector->GetAttribute("Load", load);
    const std::string modelFile = load.Get();
    const Ptr<Feed> live = Create<Feed>(MonitorOf(sink->GetNetwork(), ChooseView(modelFile)));
    const Time round = Seconds(sink->GetNetwork()->GetTiming().roundS);
    const auto model = modelFile.empty() ? std::nullopt : std::optional(Pipeline::Load(modelFile));
    const bool judgesNetwork =
        m_tests.empty() || std::any_of(m_tests.begin(), m_tests.end(), std::logical_not());
    if (judgesNetwork && model)
    {
        std::vector<Table> learned{LearnedBy(*model)};
        learned.front().source = modelFile;
        RequireFitForNetwork(learned, model->Options().task, false);
    }
    else if (judgesNetwork)
    {
        RequireFitForNetwork(m_datasets, TaskOf(*detector), detector->GetWarmupRounds() > 0);
    }
    for (const std::optional<Table>& test : m_tests)
    {
        if (!test)
        {
            detector->AddTestFeed(live);
            continue;
        }
        const Table rows = model ? AdaptToModel(*test, *model, modelFile)
                                 : AdaptToTraining(*test, m_datasets, live->GetSchema(), *detector);
        const Ptr<ReplaySource> replay = CreateObject<ReplaySource>();
        replay->Play(rows, round * static_cast<int64_t>(detector->GetWarmupRounds()), round);
        detector->AddTestFeed(Create<Feed>(replay));
    }
    detector->Watch(live);
    baseStation->AddApplication(detector);
    return detector;
}

} // namespace ns3::wsn
