// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_FIRST_ORDER_ENERGY_MODEL_H
#define WSN_FIRST_ORDER_ENERGY_MODEL_H

#include "ns3/wsn-radio-energy-model.h"

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{

/**
 * Heinzelman's first-order radio: electronics cost a fixed energy a bit, and the amplifier one that
 * grows with d^2, then with d^4. Idle listening and sleep are free.
 */
class FirstOrderEnergyModel : public RadioEnergyModel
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

    /// The inverse of GetAmplifierJPerBit.
    double GetReachSquaredM2(double amplifierJPerBit) const
    {
        return std::min(amplifierJPerBit / m_freeSpaceJPerBitM2,
                        std::sqrt(amplifierJPerBit / m_multipathJPerBitM4));
    }

  private:
    double m_electronicsJPerBit{0};
    double m_freeSpaceJPerBitM2{0};
    double m_multipathJPerBitM4{0};
};

} // namespace ns3::wsn

#endif // WSN_FIRST_ORDER_ENERGY_MODEL_H
