// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_COUNTER_MONITOR_H
#define WSN_COUNTER_MONITOR_H

#include "ns3/wsn-sensor-network.h"

namespace ns3::wsn
{

/// The true view: a record of the counters of each sensor that began a round.
class CounterMonitor : public RecordSource
{
  public:
    /// The columns of a record: the keys, those counters, the energy left and the truth.
    static Table ColumnsAround(const std::vector<Counter>& counters);

    explicit CounterMonitor(const SensorNetwork& network);

    Table GetSchema() const override;
    /// Gives the records of the round that is ending.
    void Record() const;

  private:
    Ptr<const SensorNetwork> m_network;
};

} // namespace ns3::wsn

#endif // WSN_COUNTER_MONITOR_H
