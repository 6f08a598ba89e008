// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TRAINING_WINDOW_H
#define WSN_TRAINING_WINDOW_H

#include "ns3/wsn-detector.h"

#include <deque>

namespace ns3::wsn
{

/// The rows that a detector may learn from: its datasets, and the latest rounds whose labels have
/// come.
class TrainingWindow
{
  public:
    /// `fixed` has the datasets' rows, in the columns to learn from.
    TrainingWindow(const TrainingSchedule& schedule, Table fixed)
        : m_schedule(schedule),
          m_fixed(std::move(fixed))
    {
    }

    /// Takes a round's labelled rows. True if it is time to train.
    bool Add(uint32_t round, Table rows)
    {
        const auto [warmupRounds, retrainEvery, retrainWindow, labelDelay] = m_schedule;
        if (round <= warmupRounds)
        {
            m_rounds.push_back(std::move(rows));
            return round == warmupRounds;
        }
        m_delayed.push_back(std::move(rows));
        if (m_delayed.size() > labelDelay)
        {
            m_rounds.push_back(std::move(m_delayed.front()));
            m_delayed.pop_front();
        }
        while (m_rounds.size() > retrainWindow)
        {
            m_rounds.pop_front();
        }
        return retrainEvery > 0 && (round - warmupRounds) % retrainEvery == 0;
    }

    Table GetRows() const
    {
        Table rows = m_fixed;
        for (const Table& round : m_rounds)
        {
            rows.Append(round);
        }
        return rows;
    }

  private:
    TrainingSchedule m_schedule;
    Table m_fixed;
    std::deque<Table> m_rounds;  ///< oldest first
    std::deque<Table> m_delayed; ///< those whose labels have yet to come
};

} // namespace ns3::wsn

#endif // WSN_TRAINING_WINDOW_H
