// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_COUNTER_MONITOR_H
#define WSN_COUNTER_MONITOR_H

#include "ns3/wsn-leach-network.h"
#include "ns3/wsn-record-source.h"

namespace ns3::wsn
{

/// As a round ends, makes a record of the true counters of each sensor that began it.
class CounterMonitor : public RecordSource
{
  public:
    static TypeId GetTypeId();

    /// The network's one monitor, which is made on the first call and aggregated to it.
    static Ptr<CounterMonitor> Of(Ptr<LeachNetwork> network);

    Table GetSchema() const override;

  private:
    void OnRoundEnd(uint32_t round);
};

} // namespace ns3::wsn

#endif // WSN_COUNTER_MONITOR_H
