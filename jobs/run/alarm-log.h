// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ALARM_LOG_H
#define WSN_ALARM_LOG_H

#include "ids/explain/peers.h"
#include "results/result-store.h"

#include "ns3/wsn-detector.h"
#include "ns3/wsn-sensor-network.h"

#include <set>

namespace ns3::wsn
{

/// Keeps the reasons for a detector's alarms, up to a fixed number. It must outlive the run.
class AlarmLog
{
  public:
    /// Without a detector, it keeps nothing.
    AlarmLog(Ptr<SensorNetwork> network, Ptr<Detector> detector);
    AlarmLog(const AlarmLog&) = delete;
    AlarmLog& operator=(const AlarmLog&) = delete;

    void Store(ResultStore& store) const;

  private:
    struct Reason
    {
        uint32_t round;
        uint32_t node;
        std::string sentence;
    };

    bool IsHonest(double node) const;
    void OnJudged(const RecordSource* source, const Table& records, const Answers& answers);

    Ptr<SensorNetwork> m_network;
    Ptr<Detector> m_detector;
    HonestRecords m_honest; ///< as the detector saw them
    std::vector<Reason> m_reasons;
    std::set<double> m_flaggedNodes; ///< those with reasons
    std::size_t m_laterOnHonest{0};
    std::size_t m_laterOnAttackers{0};
};

} // namespace ns3::wsn

#endif // WSN_ALARM_LOG_H
