// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-dataset-recorder.h"

#include "ns3/wsn-counter-monitor.h"
#include "ns3/wsn-version.h"

namespace ns3::wsn
{

DatasetRecorder::DatasetRecorder(Ptr<LeachNetwork> network,
                                 const std::filesystem::path& path,
                                 std::string scenario)
    : m_history(NetworkHistory::Of(network)),
      m_writer(path),
      m_scenario(std::move(scenario))
{
    CounterMonitor::Of(network)->TraceConnectWithoutContext(
        "Records",
        MakeCallback(&DatasetRecorder::OnRecords, this));
}

void
DatasetRecorder::OnRecords(uint32_t /*round*/, const Table& records)
{
    if (m_started)
    {
        m_writer.Append("records", records);
        return;
    }
    m_started = true;
    Table first = records;
    first.metadata["scenario"] = m_scenario;
    first.metadata["wsn_ids_version"] = VERSION;
    first.metadata["ns3_version"] = Ns3Version();
    m_writer.Append("records", first);
}

void
DatasetRecorder::Close()
{
    m_writer.Append("rounds", m_history->GetRounds());
    m_writer.Append("nodes", m_history->GetNodes());
    m_writer.Close();
}

std::string
Ns3Version()
{
    return WSN_IDS_NS3_VERSION;
}

} // namespace ns3::wsn
