// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_FIELD_LOG_H
#define WSN_FIELD_LOG_H

#include "ids/explain/peers.h"
#include "results/result-store.h"

#include "ns3/wsn-detector.h"
#include "ns3/wsn-sensor-network.h"

#include <set>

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
    struct Reason
    {
        uint32_t round;
        uint32_t node;
        std::string sentence;
        bool lasting; ///< it is kept in any round: a node's first, or one on an honest node
    };

    void OnRecords(uint32_t round, const Table& records);
    void KeepEvents(const Table& records);
    bool IsHonest(double node) const;
    void Thin();
    void OnJudged(const RecordSource* source, const Table& records, const Answers& answers);
    /// The flagged rows that there is room and time to explain.
    std::vector<std::size_t> ChooseRows(const Table& records, const Answers& answers) const;

    Ptr<SensorNetwork> m_network;
    Ptr<Detector> m_detector;
    uint32_t m_stride{1};
    Table m_records;
    Table m_events;            ///< of every round: the heads, and the sensors that attacked
    uint32_t m_eventsUntil{0}; ///< the last round that those cover
    HonestRecords m_honest;    ///< as the detector saw them
    std::vector<Reason> m_reasons;
    std::set<double> m_explainedNodes;
};

} // namespace ns3::wsn

#endif // WSN_FIELD_LOG_H
