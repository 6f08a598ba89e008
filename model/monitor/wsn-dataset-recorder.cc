// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-dataset-recorder.h"

#include "model/monitor/frame-recorder.h"
#include "model/monitor/network-history.h"

#include "ns3/wsn-version.h"

namespace ns3::wsn
{

DatasetRecorder::DatasetRecorder(Ptr<SensorNetwork> network,
                                 const std::filesystem::path& path,
                                 std::string scenario,
                                 Ptr<RecordSource> source)
    : m_network(network),
      m_writer(std::make_unique<DatasetWriter>(path)),
      m_scenario(std::move(scenario))
{
    NetworkHistory::Of(network);
    (source ? source : network->GetTrueRecords())
        ->TraceConnectWithoutContext("Records", MakeCallback(&DatasetRecorder::OnRecords, this));
}

DatasetRecorder::~DatasetRecorder() = default;

void
DatasetRecorder::OnRecords(uint32_t /*round*/, const Table& records)
{
    Table living = LivingRows(records);
    living.metadata["scenario"] = m_scenario;
    living.metadata["wsn_ids_version"] = VERSION;
    living.metadata["ns3_version"] = Ns3Version();
    m_writer->Append("records", living);
}

void
DatasetRecorder::TraceFrames()
{
    m_frames = std::make_unique<FrameRecorder>(m_network, *m_writer);
}

void
DatasetRecorder::Close()
{
    if (m_frames)
    {
        m_frames->Flush();
    }
    const Ptr<NetworkHistory> history = NetworkHistory::Of(m_network);
    m_writer->Append("rounds", history->GetRounds());
    m_writer->Append("nodes", history->GetNodes());
    m_writer->Append("stations", history->GetStations());
    m_writer->Close();
}

std::string
Ns3Version()
{
    return WSN_IDS_NS3_VERSION;
}

} // namespace ns3::wsn
