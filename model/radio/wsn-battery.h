// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_BATTERY_H
#define WSN_BATTERY_H

#include "ns3/wsn-compat.h"

#include "ns3/traced-value.h"

namespace ns3::wsn
{

/**
 * An ideal store of energy that is drawn in joules, down to exactly nothing. ns-3's
 * BasicEnergySource gives up with a tenth left, and asserts when overdrawn.
 */
class Battery : public EnergySource
{
  public:
    static constexpr double MAX_J = 1e6;

    static TypeId GetTypeId();

    /// Takes that much, or what is left, and returns what it took. The draw that empties the
    /// battery tells its device models.
    double Draw(double energyJ);

    double GetLeftJ() const
    {
        return m_leftJ;
    }

    [[gnu::always_inline]] void Prefetch() const
    {
        __builtin_prefetch(&m_leftJ);
        __builtin_prefetch(reinterpret_cast<const char*>(&m_leftJ + 1) - 1);
    }

    double GetSupplyVoltage() const override;
    double GetInitialEnergy() const override;
    double GetRemainingEnergy() override;
    double GetEnergyFraction() override;
    void UpdateEnergySource() override;

  private:
    void DoDispose() override;
    void SetInitialEnergy(double energyJ);

    double m_initialJ{0};
    TracedValue<double> m_leftJ;
};

} // namespace ns3::wsn

#endif // WSN_BATTERY_H
