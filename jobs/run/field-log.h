// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_FIELD_LOG_H
#define WSN_FIELD_LOG_H

#include "jobs/run/alarm-log.h"

namespace ns3::wsn
{

/**
 * Keeps what a page needs to show the field round by round: each sensor's place and record, and
 * why a detector flagged it. It must outlive the run.
 *
 * So that a long or large run costs no more than a short one, it keeps only the rounds that are
 * multiples of a stride, which doubles whenever there are too many.
 */
class FieldLog
{
  public:
    /// The reasons are those of the first detector, if there is one.
    FieldLog(Ptr<SensorNetwork> network, const std::vector<Ptr<Detector>>& detectors);
    FieldLog(const FieldLog&) = delete;
    FieldLog& operator=(const FieldLog&) = delete;

    void Store(ResultStore& store) const;

  private:
    void OnRecords(uint32_t round, const Table& records);
    void KeepEvents(const Table& records);
    void Thin();

    Ptr<SensorNetwork> m_network;
    AlarmLog m_alarms;
    uint32_t m_stride{1};
    Table m_records;
    Table m_events;            ///< of every round: the heads, and the sensors that attacked
    uint32_t m_eventsUntil{0}; ///< the last round that those cover
};

} // namespace ns3::wsn

#endif // WSN_FIELD_LOG_H
