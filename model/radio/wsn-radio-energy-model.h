// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RADIO_ENERGY_MODEL_H
#define WSN_RADIO_ENERGY_MODEL_H

#include "ns3/wsn-battery.h"

#include <limits>

namespace ns3::wsn
{

/// A radio's account with its Battery. Without an energy source the radio is on mains power.
class RadioEnergyModel : public DeviceEnergyModel
{
  public:
    static TypeId GetTypeId();

    double GetFusionJPerBit() const
    {
        return m_fusionJPerBit;
    }

    double GetLeftJ() const
    {
        return m_battery ? m_battery->GetLeftJ() : std::numeric_limits<double>::infinity();
    }

    /// Null on mains power.
    const Battery* GetBattery() const
    {
        return PeekPointer(m_battery);
    }

    /// Asks the processor for the battery's charge, which is about to be drawn on.
    [[gnu::always_inline]] void PrefetchBattery() const
    {
        if (m_battery)
        {
            m_battery->Prefetch();
        }
    }

    void Spend(double energyJ);
    void SetDepletionCallback(Callback<void> callback);

    /// The source must be a Battery.
    void SetEnergySource(Ptr<EnergySource> source) override;
    double GetTotalEnergyConsumption() const override;
    void HandleEnergyDepletion() override;

    // The radio says what it spends, and a Battery never refills: these have nothing to do.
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

    double m_fusionJPerBit{0};
    double m_spentJ{0};
    Ptr<Battery> m_battery;
    Callback<void> m_onDepletion;
};

} // namespace ns3::wsn

#endif // WSN_RADIO_ENERGY_MODEL_H
