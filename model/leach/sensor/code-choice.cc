// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/leach/sensor/code-choice.h"

namespace ns3::wsn
{

CodeChoice::CodeChoice(CodeRule rule, RadioAddress self, uint32_t round, uint8_t lastCode)
    : m_rule(rule),
      m_self(self),
      m_lastCode(lastCode)
{
    // Heads prefer different codes as far as the codes last, so a missed advert seldom matters. All
    // preferences move on in each round, so that a code does not name its head.
    constexpr uint32_t STEP = 97;
    m_preferred = static_cast<uint8_t>((self + round * STEP) % lastCode + 1);
}

void
CodeChoice::NoteOwnAdvert()
{
    m_advertised = true;
}

void
CodeChoice::HearAdvert(RadioAddress head, uint8_t code)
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

uint8_t
CodeChoice::Claim()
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

} // namespace ns3::wsn
