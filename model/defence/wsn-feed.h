// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_FEED_H
#define WSN_FEED_H

#include "ns3/wsn-record-source.h"

#include <functional>
#include <optional>

namespace ns3::wsn
{

/// A record source as a detector may know it: no truth gets through but the labels to learn from.
class Feed : public SimpleRefCount<Feed>
{
  public:
    /// Which rounds' labels get through, and when.
    struct Teaching
    {
        uint32_t warmupRounds{0};           ///< these at once
        std::optional<uint32_t> laterDelay; ///< each later one this many rounds on; none if empty
    };

    struct Delivery
    {
        uint32_t round;
        Table records;                     ///< keys and features
        std::map<uint32_t, Column> labels; ///< by round; NaN in the rows of dead sensors
    };

    explicit Feed(Ptr<RecordSource> source);

    /// Keys and features, with no rows.
    Table GetSchema() const;
    /// Call it once. The feed must outlive the run.
    void Listen(Teaching teaching, std::function<void(const Delivery&)> listener);

  private:
    friend class Scorekeeper;

    void OnRecords(uint32_t round, const Table& records);

    Ptr<RecordSource> m_source;
    Teaching m_teaching;
    std::function<void(const Delivery&)> m_listener;
    std::map<uint32_t, Column> m_withheld;
    const Table* m_truth{nullptr}; ///< of the round being delivered
};

} // namespace ns3::wsn

#endif // WSN_FEED_H
