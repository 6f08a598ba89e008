// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DOS_ATTACK_H
#define WSN_DOS_ATTACK_H

#include "ns3/wsn-attack.h"

namespace ns3::wsn
{

/// As member, floods its head with data outside its slot, which collides and drains the head.
class DosAttack : public Attack
{
  public:
    static TypeId GetTypeId();

    std::string GetLabel() const override;
    void OnSteadyState() override;

  private:
    void ScheduleNext();
    void Flood();

    double m_packetsPerSecond{0};
    Time m_periodStart;
    Time m_end;
};

} // namespace ns3::wsn

#endif // WSN_DOS_ATTACK_H
