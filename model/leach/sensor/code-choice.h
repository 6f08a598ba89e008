// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CODE_CHOICE_H
#define WSN_CODE_CHOICE_H

#include "ns3/wsn-leach-settings.h"

#include <bitset>

namespace ns3::wsn
{

/// One head's choice of its cluster's code in one round, from the adverts that it hears.
class CodeChoice
{
  public:
    CodeChoice() = default;
    /// The clusters' codes go from 1 to `lastCode`.
    CodeChoice(CodeRule rule, RadioAddress self, uint32_t round, uint8_t lastCode);

    /// Its own advert has gone out, after which others no longer count as earlier.
    void NoteOwnAdvert();
    void HearAdvert(RadioAddress head, uint8_t code);
    /// The code to put in its advert, and in its schedule. It changes only if a head with a lower
    /// address has claimed the same one.
    uint8_t Claim();

  private:
    CodeRule m_rule{FREE_CODE};
    RadioAddress m_self{0};
    uint8_t m_lastCode{1};
    uint8_t m_preferred{1};
    uint8_t m_claimed{COMMON_CODE}; ///< that one while it has none
    bool m_advertised{false};
    std::bitset<256> m_taken;
    std::vector<RadioAddress> m_earlierHeads;
};

} // namespace ns3::wsn

#endif // WSN_CODE_CHOICE_H
