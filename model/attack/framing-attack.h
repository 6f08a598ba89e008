// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_FRAMING_ATTACK_H
#define WSN_FRAMING_ATTACK_H

#include "ns3/wsn-attack.h"

namespace ns3::wsn
{

/// Does nothing wrong but accuse honest heads in its reports, in step with the other liars.
class FramingAttack : public HeadAttack
{
  public:
    static TypeId GetTypeId();

    std::string GetLabel() const override;
    std::vector<IdleKeys> FindIdleKeys() const override;
    bool ShouldReport(Report& report) override;

  private:
    bool NeedsReports() const override;
};

} // namespace ns3::wsn

#endif // WSN_FRAMING_ATTACK_H
