// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RECORD_SOURCE_H
#define WSN_RECORD_SOURCE_H

#include "ns3/wsn-table.h"

#include "ns3/object.h"
#include "ns3/traced-callback.h"

namespace ns3::wsn
{

/// Whatever gives records round by round: a running network, or a dataset that is replayed.
class RecordSource : public Object
{
  public:
    using RecordsTracedCallback = void (*)(uint32_t round, const Table& records);

    static TypeId GetTypeId();

    /// The columns and metadata of the records to come, with no rows.
    virtual Table GetSchema() const = 0;

  protected:
    void Emit(uint32_t round, const Table& records) const;

  private:
    TracedCallback<uint32_t, const Table&> m_recordsTrace;
};

/// Without the rows that have no label: those that the reported view keeps for dead sensors.
Table LivingRows(const Table& records);

} // namespace ns3::wsn

#endif // WSN_RECORD_SOURCE_H
