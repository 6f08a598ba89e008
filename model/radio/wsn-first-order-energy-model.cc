// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-first-order-energy-model.h"

#include "ns3/wsn-error.h"

#include "ns3/double.h"

#include <algorithm>

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(FirstOrderEnergyModel);

TypeId
FirstOrderEnergyModel::GetTypeId()
{
    using Self = FirstOrderEnergyModel;
    static const TypeId tid =
        TypeId("ns3::wsn::FirstOrderEnergyModel")
            .SetParent<DeviceEnergyModel>()
            .SetGroupName("WsnIds")
            .AddConstructor<Self>()
            .AddAttribute(
                "ElectronicsJPerBit",
                "To send or receive a bit; paid once for each chip of the spreading code.",
                DoubleValue(50e-9),
                MakeDoubleAccessor(&Self::m_electronicsJPerBit),
                MakeDoubleChecker<double>(0, 1e-3))
            .AddAttribute("FreeSpaceJPerBitM2",
                          "The amplifier's energy below the crossover distance.",
                          DoubleValue(10e-12),
                          MakeDoubleAccessor(&Self::m_freeSpaceJPerBitM2),
                          MakeDoubleChecker<double>(1e-18, 1e-3))
            .AddAttribute(
                "MultipathJPerBitM4",
                "The amplifier's energy beyond the crossover; 0 for free space everywhere.",
                DoubleValue(0.0013e-12),
                MakeDoubleAccessor(&Self::m_multipathJPerBitM4),
                MakeDoubleChecker<double>(0, 1e-3))
            .AddAttribute("FusionJPerBit",
                          "To fuse one bit of one signal.",
                          DoubleValue(5e-9),
                          MakeDoubleAccessor(&Self::m_fusionJPerBit),
                          MakeDoubleChecker<double>(0, 1e-3));
    return tid;
}

void
FirstOrderEnergyModel::Spend(double energyJ)
{
    // Booked first, so that whoever hears of the depletion finds the account whole.
    m_spentJ += std::min(energyJ, GetLeftJ());
    if (m_battery)
    {
        m_battery->Draw(energyJ);
    }
}

void
FirstOrderEnergyModel::SetDepletionCallback(Callback<void> callback)
{
    m_onDepletion = callback;
}

void
FirstOrderEnergyModel::SetEnergySource(Ptr<EnergySource> source)
{
    m_battery = DynamicCast<Battery>(source);
    if (!m_battery)
    {
        throw Error("the first-order energy model draws joules, not a current. Give it an "
                    "ns3::wsn::Battery.");
    }
}

double
FirstOrderEnergyModel::GetTotalEnergyConsumption() const
{
    return m_spentJ;
}

void
FirstOrderEnergyModel::HandleEnergyDepletion()
{
    if (!m_onDepletion.IsNull())
    {
        m_onDepletion();
    }
}

void
FirstOrderEnergyModel::DoDispose()
{
    m_battery = nullptr;
    m_onDepletion.Nullify();
    DeviceEnergyModel::DoDispose();
}

} // namespace ns3::wsn
