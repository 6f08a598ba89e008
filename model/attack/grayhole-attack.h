// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_GRAYHOLE_ATTACK_H
#define WSN_GRAYHOLE_ATTACK_H

#include "ns3/wsn-attack.h"

namespace ns3::wsn
{

/// As head, drops each packet for the base station at random.
class GrayholeAttack : public HeadAttack
{
  public:
    static TypeId GetTypeId();

    std::string GetLabel() const override;
    void PlanAdverts(AdvertPlan& plan) override;
    bool ShouldForward() override;

  private:
    double m_dropProbability{0};
    bool m_stallsAlone{false};
    bool m_stalled{false}; ///< for the rest of this round
};

} // namespace ns3::wsn

#endif // WSN_GRAYHOLE_ATTACK_H
