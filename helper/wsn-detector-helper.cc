// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-detector-helper.h"

#include "ns3/wsn-counter-monitor.h"
#include "ns3/wsn-evaluation.h"
#include "ns3/wsn-leach-base-station.h"
#include "ns3/wsn-leach-helper.h"
#include "ns3/wsn-replay-source.h"
#include "ns3/wsn-seeds.h"
#include "ns3/wsn-table-io.h"

namespace ns3::wsn
{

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
    m_datasets.push_back(ReadTable(dataset, {}, notes));
}

void
DetectorHelper::TestOn(const std::filesystem::path& dataset, Notes& notes)
{
    Table table = ReadTable(dataset, {}, notes);
    LabelsOf(table);
    if (const std::optional<std::string> reason = WhyNotTestOn(table))
    {
        throw Error(*reason);
    }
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
    const Ptr<RecordSource> live = CounterMonitor::Of(sink->GetNetwork());
    const Time round = Seconds(sink->GetNetwork()->GetTiming().roundS);
    for (const std::optional<Table>& test : m_tests)
    {
        if (!test)
        {
            detector->AddTestSource(live);
            continue;
        }
        for (const Table& dataset : m_datasets)
        {
            RequireOtherData(dataset, *test);
        }
        const Ptr<ReplaySource> replay = CreateObject<ReplaySource>();
        replay->Play(*test, round * static_cast<int64_t>(detector->GetWarmupRounds()), round);
        detector->AddTestSource(replay);
    }
    detector->Watch(live);
    baseStation->AddApplication(detector);
    return detector;
}

} // namespace ns3::wsn
