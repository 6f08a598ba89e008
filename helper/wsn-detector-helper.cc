// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-detector-helper.h"

#include "ns3/wsn-counter-monitor.h"
#include "ns3/wsn-leach-base-station.h"
#include "ns3/wsn-leach-helper.h"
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
    detector->Watch(CounterMonitor::Of(sink->GetNetwork()));
    baseStation->AddApplication(detector);
    return detector;
}

} // namespace ns3::wsn
