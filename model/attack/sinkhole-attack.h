// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SINKHOLE_ATTACK_H
#define WSN_SINKHOLE_ATTACK_H

#include "ns3/wsn-attack.h"

namespace ns3::wsn
{

/// Is head in every round, with an advert so loud that it draws in most of the field.
class SinkholeAttack : public HeadAttack
{
  public:
    static TypeId GetTypeId();

    std::string GetLabel() const override;
    std::vector<IdleKeys> FindIdleKeys() const override;
    bool ShouldLead(bool elected) override;
    void PlanAdverts(AdvertPlan& plan) override;
    bool ShouldForward() override;

  private:
    double m_powerGainDb{0};
    double m_dropProbability{0};
};

} // namespace ns3::wsn

#endif // WSN_SINKHOLE_ATTACK_H
