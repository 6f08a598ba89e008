// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_MONITOR_H
#define WSN_REPORT_MONITOR_H

#include "model/monitor/evidence.h"

#include "ns3/wsn-leach-base-station.h"
#include "ns3/wsn-record-source.h"

namespace ns3::wsn
{

/// As a round ends, gives the records that the base station has made from its Evidence, with the
/// true labels set beside them. The rows of dead sensors have no label.
class ReportMonitor : public RecordSource
{
  public:
    static TypeId GetTypeId();

    /// The network's one monitor, which is made on the first call and aggregated to it. That call
    /// turns the network's reports on.
    static Ptr<ReportMonitor> Of(Ptr<LeachNetwork> network);

    Table GetSchema() const override;

  private:
    void OnHeard(const LeachHeader& header, Ptr<const Packet> packet);
    void OnTrueRecords(uint32_t round, const Table& truth);

    std::optional<Evidence> m_evidence;
};

/// The network's ReportMonitor for REPORTED_VIEW; else its CounterMonitor.
Ptr<RecordSource> MonitorOf(Ptr<LeachNetwork> network, const std::string& view);

} // namespace ns3::wsn

#endif // WSN_REPORT_MONITOR_H
