// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/defence/training-window.h"

namespace ns3::wsn
{

TrainingWindow::TrainingWindow(const TrainingSchedule& schedule, Table fixed)
    : m_schedule(schedule),
      m_fixed(std::move(fixed))
{
}

bool
TrainingWindow::Add(uint32_t round, Table rows)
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

Table
TrainingWindow::GetRows() const
{
    Table rows = m_fixed;
    for (const Table& round : m_rounds)
    {
        rows.Append(round);
    }
    return rows;
}

} // namespace ns3::wsn
