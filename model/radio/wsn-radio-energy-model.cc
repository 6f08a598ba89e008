// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-radio-energy-model.h"

#include "ns3/wsn-error.h"

#include "ns3/double.h"

#include <algorithm>

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(RadioEnergyModel);

TypeId
RadioEnergyModel::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::RadioEnergyModel")
            .SetParent<DeviceEnergyModel>()
            .SetGroupName("WsnIds")
            .AddAttribute("FusionJPerBit",
                          "To fuse one bit of one signal.",
                          DoubleValue(5e-9),
                          MakeDoubleAccessor(&RadioEnergyModel::m_fusionJPerBit),
                          MakeDoubleChecker<double>(0, 1e-3));
    return tid;
}

void
RadioEnergyModel::Spend(double energyJ)
{
    // Booked first, so that whoever hears of the depletion finds the account whole.
    m_spentJ += std::min(energyJ, GetLeftJ());
    if (m_battery)
    {
        m_battery->Draw(energyJ);
    }
}

void
RadioEnergyModel::SetDepletionCallback(Callback<void> callback)
{
    m_onDepletion = callback;
}

void
RadioEnergyModel::SetEnergySource(Ptr<EnergySource> source)
{
    m_battery = DynamicCast<Battery>(source);
    if (!m_battery)
    {
        throw Error("a radio's energy model draws joules, not a current. Give it an "
                    "ns3::wsn::Battery.");
    }
}

double
RadioEnergyModel::GetTotalEnergyConsumption() const
{
    return m_spentJ;
}

void
RadioEnergyModel::HandleEnergyDepletion()
{
    if (!m_onDepletion.IsNull())
    {
        m_onDepletion();
    }
}

void
RadioEnergyModel::DoDispose()
{
    m_battery = nullptr;
    m_onDepletion.Nullify();
    DeviceEnergyModel::DoDispose();
}

} // namespace ns3::wsn
