// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-detector-helper.h"

#include "datasets/table/features.h"
#include "helper/find-application.h"

#include "ns3/wsn-sensor-network.h"
#include "ns3/wsn-table-io.h"

#include "ns3/string.h"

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
    TrainOn(ReadTable(dataset, {}, notes));
}

void
DetectorHelper::TrainOn(Table records)
{
    m_data.training.push_back(std::move(records));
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

void
DetectorHelper::Use(Pipeline model)
{
    m_data.model = std::move(model);
}

std::optional<std::string>
DetectorHelper::ChooseView(const std::optional<Pipeline>& model) const
{
    if (!m_view.empty() || model)
    {
        return !m_view.empty() ? m_view : model->View();
    }
    if (!m_data.training.empty())
    {
        return ViewOf(m_data.training.front());
    }
    for (const std::optional<Table>& test : m_data.tests)
    {
        if (test)
        {
            return ViewOf(*test);
        }
    }
    return std::nullopt;
}

void
DetectorHelper::TestOn(const std::filesystem::path& dataset, Notes& notes)
{
    ReadOptions options;
    options.forTesting = true;
    Table table = ReadTable(dataset, options, notes);
    LabelsOf(table);
    m_data.tests.emplace_back(std::move(table));
}

void
DetectorHelper::TestOnLive()
{
    m_data.tests.emplace_back();
}

Ptr<Detector>
DetectorHelper::Install(Ptr<Node> baseStation) const
{
    const Ptr<BaseStation> sink = FindApplication<BaseStation>(baseStation);
    if (!sink)
    {
        throw Error("a detector needs a base station. Install LEACH or another protocol first.");
    }
    Ptr<Detector> detector = m_detector.Create<Detector>();
    StringValue load;
    detector->GetAttribute("Load", load);
    DetectorData data = m_data;
    if (!data.model && !load.Get().empty())
    {
        data.model = Pipeline::Load(load.Get());
    }
    const std::optional<std::string> view = ChooseView(data.model);
    SensorNetwork& network = *sink->GetNetwork();
    const Ptr<RecordSource> reported =
        view.value_or(REPORTED_VIEW) == REPORTED_VIEW ? network.GetReportedRecords() : nullptr;
    if (!reported && view == REPORTED_VIEW)
    {
        throw Error("this protocol has no reports, and so no reported view. Use the true view.");
    }
    detector->Watch(reported ? reported : network.GetTrueRecords(),
                    network.GetRoundDuration(),
                    std::move(data));
    baseStation->AddApplication(detector);
    return detector;
}

} // namespace ns3::wsn
