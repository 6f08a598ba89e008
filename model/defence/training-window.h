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
    TrainingWindow(const TrainingSchedule& schedule, Table fixed);

    /// Takes a round's labelled rows. True if it is time to train.
    bool Add(uint32_t round, Table rows);
    Table GetRows() const;

  private:
    TrainingSchedule m_schedule;
    Table m_fixed;
    std::deque<Table> m_rounds;  ///< oldest first
    std::deque<Table> m_delayed; ///< those whose labels have yet to come
};

} // namespace ns3::wsn

#endif // WSN_TRAINING_WINDOW_H
