// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPLAY_SOURCE_H
#define WSN_REPLAY_SOURCE_H

#include "ns3/wsn-record-source.h"

#include "ns3/nstime.h"

namespace ns3::wsn
{

/// Plays a recorded dataset on the simulation clock: one round at a time, run after run.
class ReplaySource : public RecordSource
{
  public:
    /// Data without rounds is played in batches of this many rows, which get `round` and `node`.
    static constexpr std::size_t BATCH_ROWS = 100;

    explicit ReplaySource(Table records);

    /// The first round is given one `period` after `start`.
    void Play(Time start, Time period);
    Table GetSchema() const override;

  private:
    void GiveRound();

    Table m_records;
    std::vector<std::vector<std::size_t>> m_rounds; ///< the rows of each, in the order of playing
    std::size_t m_played{0};
    Time m_period;
};

} // namespace ns3::wsn

#endif // WSN_REPLAY_SOURCE_H
