// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-dataset-recorder.h"

#include "model/monitor/counter-monitor.h"

#include "ns3/wsn-version.h"

namespace ns3::wsn
{

DatasetRecorder::DatasetRecorder(Ptr<LeachNetwork> network,
                                 const std::filesystem::path& path,
                                 std::string scenario,
                                 Ptr<RecordSource> source)
    : m_history(NetworkHistory::Of(network)),
      m_writer(path),
      m_scenario(std::move(scenario))
{
    (source ? source : Ptr<RecordSource>(CounterMonitor::Of(network)))
        ->TraceConnectWithoutContext("Records", MakeCallback(&DatasetRecorder::OnRecords, this));
}

void
DatasetRecorder::OnRecords(uint32_t /*round*/, const Table& records)
{
    Table living = LivingRows(records);
    living.metadata["scenario"] = m_scenario;
    living.metadata["wsn_ids_version"] = VERSION;
    living.metadata["ns3_version"] = Ns3Version();
    m_writer.Append("records", living);
}

void
DatasetRecorder::TraceFrames()
{
    m_frames.emplace(m_history->GetObject<LeachNetwork>(), m_writer);
}

void
DatasetRecorder::Close()
{
    if (m_frames)
    {
        m_frames->Flush();
    }
    m_writer.Append("rounds", m_history->GetRounds());
    m_writer.Append("nodes", m_history->GetNodes());
    m_writer.Append("stations", m_history->GetStations());
    m_writer.Close();
}

std::string
Ns3Version()
{
    return WSN_IDS_NS3_VERSION;
}

} // namespace ns3::wsn
