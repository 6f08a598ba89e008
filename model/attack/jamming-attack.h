// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_JAMMING_ATTACK_H
#define WSN_JAMMING_ATTACK_H

#include "ns3/wsn-attack.h"

namespace ns3::wsn
{

/// Sends noise on one code, in every phase of a round, as loud as an advert.
class JammingAttack : public Attack
{
  public:
    enum Mode
    {
        CONSTANT,
        RANDOM,
        REACTIVE,
    };

    static TypeId GetTypeId();

    std::string GetLabel() const override;
    std::vector<IdleKeys> FindIdleKeys() const override;

  private:
    void RequireFit(const Radio& radio) const override;
    void OnActiveRound() override;
    void Step();

    Mode m_mode{CONSTANT};
    uint32_t m_code{0};
    double m_dutyCycle{0};
    Time m_roundEnd;
};

} // namespace ns3::wsn

#endif // WSN_JAMMING_ATTACK_H
