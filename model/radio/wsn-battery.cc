// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-battery.h"

#include "ns3/double.h"

#include <algorithm>

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(Battery);

TypeId
Battery::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::wsn::Battery")
                                  .SetParent<EnergySource>()
                                  .SetGroupName("WsnIds")
                                  .AddConstructor<Battery>()
                                  .AddAttribute("InitialJ",
                                                "The energy at the start, in joules.",
                                                DoubleValue(50),
                                                MakeDoubleAccessor(&Battery::SetInitialEnergy,
                                                                   &Battery::GetInitialEnergy),
                                                MakeDoubleChecker<double>(1e-9, MAX_J))
                                  .AddTraceSource("RemainingEnergy",
                                                  "The energy left, in joules.",
                                                  MakeTraceSourceAccessor(&Battery::m_leftJ),
                                                  "ns3::TracedValueCallback::Double");
    return tid;
}

double
Battery::Draw(double energyJ)
{
    const double drawnJ = std::min(energyJ, m_leftJ.Get());
    m_leftJ -= drawnJ;
    if (drawnJ > 0 && m_leftJ.Get() <= 0)
    {
        NotifyEnergyDrained();
    }
    return drawnJ;
}

double
Battery::GetSupplyVoltage() const
{
    constexpr double TWO_AA_CELLS_V = 3; // nominal: nothing here depends on it
    return TWO_AA_CELLS_V;
}

double
Battery::GetInitialEnergy() const
{
    return m_initialJ;
}

double
Battery::GetRemainingEnergy()
{
    return m_leftJ;
}

double
Battery::GetEnergyFraction()
{
    return m_leftJ.Get() / m_initialJ;
}

void
Battery::UpdateEnergySource()
{
    // Nothing flows between draws, so the level is always current.
}

void
Battery::DoDispose()
{
    BreakDeviceEnergyModelRefCycle();
}

void
Battery::SetInitialEnergy(double energyJ)
{
    m_initialJ = energyJ;
    m_leftJ = energyJ;
}

} // namespace ns3::wsn
