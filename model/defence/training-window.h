// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TRAINING_WINDOW_H
#define WSN_TRAINING_WINDOW_H

#include "datasets/table/lists.h"

#include "ns3/wsn-detector.h"

#include <deque>
#include <set>

namespace ns3::wsn
{

/// The rows that a detector may learn from: its datasets, and the latest rounds whose labels have
/// come.
class TrainingWindow
{
  public:
    /// `fixed` has the datasets' rows, in the columns to learn from. Unless it is `labelled`, the
    /// network's rows all pass for normal.
    TrainingWindow(const TrainingSchedule& schedule, Table fixed, bool labelled)
        : m_schedule(schedule),
          m_fixed(std::move(fixed)),
          m_labelled(labelled)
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
        std::set<double> heads;
        for (const Table& round : m_rounds)
        {
            rows.Append(m_labelled ? round : WithoutLabels(round, heads));
        }
        if (!m_labelled && !m_rounds.empty())
        {
            rows.metadata[UNLABELLED_KEY] = "1";
        }
        return rows;
    }

  private:
    /// A node that is among the `heads` has no further turn learned from. Or else a few attackers
    /// that always lead would be most of the heads, and so what is usual.
    static Table WithoutLabels(const Table& round, std::set<double>& heads)
    {
        const Column* isHead = round.Find("is_head");
        const std::vector<double>& nodes = round.Get("node").values;
        Table rows = round.Select(RowsWhere(round.Rows(), [&](std::size_t row) {
            return isHead == nullptr || isHead->values[row] != 1 || heads.insert(nodes[row]).second;
        }));
        Column& labels = rows.Get(LABEL_COLUMN);
        labels.categories = {NORMAL_LABEL};
        labels.values.assign(labels.values.size(), 0);
        return rows;
    }

    TrainingSchedule m_schedule;
    Table m_fixed;
    bool m_labelled;
    std::deque<Table> m_rounds;  ///< oldest first
    std::deque<Table> m_delayed; ///< those whose labels have yet to come
};

} // namespace ns3::wsn

#endif // WSN_TRAINING_WINDOW_H
