// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-feed.h"

#include "ns3/wsn-records.h"

#include <algorithm>
#include <iterator>

namespace ns3::wsn
{
namespace
{

Table
WithoutTruth(const Table& records)
{
    Table blind{{}, records.metadata, records.source};
    blind.metadata.erase("scenario"); // it names the attackers
    std::copy_if(records.columns.begin(),
                 records.columns.end(),
                 std::back_inserter(blind.columns),
                 [](const Column& column) { return column.role != Role::Truth; });
    return blind;
}

} // namespace

Feed::Feed(Ptr<RecordSource> source)
    : m_source(source)
{
}

Table
Feed::GetSchema() const
{
    return WithoutTruth(m_source->GetSchema());
}

void
Feed::Listen(Teaching teaching, std::function<void(const Delivery&)> listener)
{
    m_teaching = teaching;
    m_listener = std::move(listener);
    m_source->TraceConnectWithoutContext("Records", MakeCallback(&Feed::OnRecords, this));
}

void
Feed::OnRecords(uint32_t round, const Table& records)
{
    Delivery delivery{round, WithoutTruth(records), {}};
    if (round >= 1 && round <= m_teaching.warmupRounds)
    {
        delivery.labels[round] = records.Get(LABEL_COLUMN);
    }
    else if (m_teaching.laterDelay)
    {
        m_withheld[round] = records.Get(LABEL_COLUMN);
        while (!m_withheld.empty() && m_withheld.begin()->first + *m_teaching.laterDelay <= round)
        {
            delivery.labels.insert(m_withheld.extract(m_withheld.begin()));
        }
    }
    m_truth = &records;
    m_listener(delivery);
    m_truth = nullptr;
}

} // namespace ns3::wsn
