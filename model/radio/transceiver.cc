// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/radio/transceiver.h"

#include "ns3/simulator.h"

#include <algorithm>

namespace ns3::wsn
{

void
EnergyMeter::Begin(double costJ, int64_t now, int64_t duration)
{
    m_costJ = costJ;
    m_start = now;
    m_duration = duration;
    WatchBattery(now);
}

void
EnergyMeter::Complete()
{
    Settle(m_costJ);
}

void
EnergyMeter::Interrupt()
{
    Settle(m_costJ * (Simulator::Now().GetTimeStep() - m_start) / m_duration);
}

void
EnergyMeter::SpendAtOnce(double energyJ)
{
    m_model->Spend(energyJ);
    if (m_costJ > 0)
    {
        WatchBattery(Simulator::Now().GetTimeStep());
    }
}

void
EnergyMeter::WatchBattery(int64_t now)
{
    const double leftJ = m_model->GetLeftJ();
    if (m_costJ <= leftJ)
    {
        return;
    }
    if (m_exhaustion)
    {
        m_exhaustion->Cancel();
    }
    const int64_t empty = m_start + static_cast<int64_t>(m_duration * leftJ / m_costJ);
    m_exhaustion = Simulator::Schedule(TimeStep(std::max<int64_t>(0, empty - now)),
                                       &EnergyMeter::Complete,
                                       this);
}

void
EnergyMeter::Settle(double energyJ)
{
    if (m_exhaustion)
    {
        m_exhaustion->Cancel();
        m_exhaustion.reset();
    }
    m_costJ = 0;
    m_model->Spend(energyJ);
}

} // namespace ns3::wsn
