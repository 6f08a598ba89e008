// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_MONITOR_H
#define WSN_REPORT_MONITOR_H

#include "model/leach/reports/evidence.h"

#include "ns3/wsn-leach-network.h"

namespace ns3::wsn
{

/// The reported view: as a round ends, the records that the base station has made from its
/// Evidence, with the true labels set beside them. The rows of dead sensors have no label.
class ReportMonitor : public RecordSource
{
  public:
    explicit ReportMonitor(LeachNetwork& network);

    Table GetSchema() const override;

  private:
    void OnHeard(const LeachHeader& header, Ptr<const Packet> packet);
    void OnTrueRecords(uint32_t round, const Table& truth);

    Ptr<const LeachNetwork> m_network;
    Evidence m_evidence;
};

} // namespace ns3::wsn

#endif // WSN_REPORT_MONITOR_H
