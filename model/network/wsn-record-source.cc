// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-record-source.h"

#include "ns3/wsn-records.h"

#include <cmath>

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(RecordSource);

TypeId
RecordSource::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::RecordSource")
            .SetParent<Object>()
            .SetGroupName("WsnIds")
            .AddTraceSource("Records",
                            "The records of one round.",
                            MakeTraceSourceAccessor(&RecordSource::m_recordsTrace),
                            "ns3::wsn::RecordSource::RecordsTracedCallback");
    return tid;
}

void
RecordSource::Emit(uint32_t round, const Table& records) const
{
    m_recordsTrace(round, records);
}

Table
LivingRows(const Table& records)
{
    const std::vector<double>& labels = records.Get(LABEL_COLUMN).values;
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < labels.size(); ++row)
    {
        if (!std::isnan(labels[row]))
        {
            rows.push_back(row);
        }
    }
    return records.Select(rows);
}

} // namespace ns3::wsn
