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
    CodeChoice(CodeRule rule, RadioAddress self, uint32_t round, uint8_t lastCode)
        : m_rule(rule),
          m_self(self),
          m_lastCode(lastCode)
    {
        // Heads prefer different codes as far as the codes last, so a missed advert seldom matters.
        // All preferences move on in each round, so that a code does not name its head.
        constexpr uint32_t STEP = 97;
        m_preferred = static_cast<uint8_t>((self + round * STEP) % lastCode + 1);
    }

    /// Its own advert has gone out, after which others no longer count as earlier.
    void NoteOwnAdvert()
    {
        m_advertised = true;
    }

    void HearAdvert(RadioAddress head, uint8_t code)
    {
        m_taken.set(code);
        if (code == m_claimed && head < m_self)
        {
            m_claimed = COMMON_CODE;
        }
        if (!m_advertised && std::count(m_earlierHeads.begin(), m_earlierHeads.end(), head) == 0)
        {
            m_earlierHeads.push_back(head);
        }
    }

    /// The code to put in its advert, and in its schedule. It changes only if a head with a lower
    /// address has claimed the same one.
    uint8_t Claim()
    {
        if (m_rule == ADVERT_ORDER_CODE)
        {
            return static_cast<uint8_t>(m_earlierHeads.size() % m_lastCode + 1);
        }
        if (m_claimed == COMMON_CODE)
        {
            // If all are taken, the search comes round to the preferred one.
            m_claimed = m_preferred;
            for (int tried = 0; tried < m_lastCode && m_taken[m_claimed]; ++tried)
            {
                m_claimed = static_cast<uint8_t>(m_claimed % m_lastCode + 1);
            }
        }
        return m_claimed;
    }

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
