// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_FIRST_ORDER_ENERGY_MODEL_H
#define WSN_FIRST_ORDER_ENERGY_MODEL_H

#include "ns3/wsn-battery.h"

#include <algorithm>
#include <limits>

namespace ns3::wsn
{

/**
 * Heinzelman's first-order radio: electronics cost a fixed energy a bit, and the amplifier one that
 * grows with d^2, then with d^4. Idle listening and sleep are free. Without an energy source the
 * radio is on mains power.
 */
class FirstOrderEnergyModel : public DeviceEnergyModel
{
  public:
    static TypeId GetTypeId();

    double GetElectronicsJPerBit() const
    {
        return m_electronicsJPerBit;
    }

    /// The two laws meet at the crossover distance, so the greater is the one that applies.
    double GetAmplifierJPerBit(double distanceSquaredM2) const
    {
        return distanceSquaredM2 *
               std::max(m_freeSpaceJPerBitM2, m_multipathJPerBitM4 * distanceSquaredM2);
    }

    double GetFusionJPerBit() const
    {
        return m_fusionJPerBit;
    }

    double GetLeftJ() const
    {
        return m_battery ? m_battery->GetLeftJ() : std::numeric_limits<double>::infinity();
    }

    void Spend(double energyJ);
    void SetDepletionCallback(Callback<void> callback);

    /// The source must be a Battery.
    void SetEnergySource(Ptr<EnergySource> source) override;
    double GetTotalEnergyConsumption() const override;
    void HandleEnergyDepletion() override;

    // The model is charged by the frame, and a Battery never refills: these have nothing to do.
    void ChangeState(int /*newState*/) override
    {
    }

    void HandleEnergyRecharged() override
    {
    }

    void HandleEnergyChanged() override
    {
    }

  private:
    void DoDispose() override;

    double m_electronicsJPerBit{0};
    double m_freeSpaceJPerBitM2{0};
    double m_multipathJPerBitM4{0};
    double m_fusionJPerBit{0};
    double m_spentJ{0};
    Ptr<Battery> m_battery;
    Callback<void> m_onDepletion;
};

} // namespace ns3::wsn

#endif // WSN_FIRST_ORDER_ENERGY_MODEL_H
