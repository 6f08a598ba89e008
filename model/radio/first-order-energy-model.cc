// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/radio/first-order-energy-model.h"

#include "ns3/double.h"

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(FirstOrderEnergyModel);

TypeId
FirstOrderEnergyModel::GetTypeId()
{
    using Self = FirstOrderEnergyModel;
    static const TypeId tid =
        TypeId("ns3::wsn::FirstOrderEnergyModel")
            .SetParent<RadioEnergyModel>()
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
                MakeDoubleChecker<double>(0, 1e-3));
    return tid;
}

} // namespace ns3::wsn
