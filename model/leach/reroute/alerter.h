// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ALERTER_H
#define WSN_ALERTER_H

#include "ns3/wsn-leach-network.h"

#include <deque>
#include <map>

namespace ns3::wsn
{

/**
 * The base stations' part in rerouting. At each check they vouch for the heads whose packets arrive
 * about as well as is usual here, and say how to evade a jammer. A head that they have never heard
 * is thus left out too. They keep quiet if they have nothing new to say.
 */
class Alerter
{
  public:
    explicit Alerter(const LeachNetwork& network);

    /// The steady phase begins.
    void StartChecks();
    /// A head's packet, with its tally, has arrived at that station.
    void HearFused(uint32_t station, const LeachHeader& header);
    /// As RadioUser::OnNoise.
    void HearNoise(uint8_t code, double neededGain);

    const Evasion& GetEvasion() const;
    /// Whether there was noise in this round or in the last.
    bool IsJammed() const;

  private:
    /// What has come from one head in this round.
    struct Account
    {
        uint32_t station{0};
        uint32_t members{0};
        uint32_t packets{0};
        uint32_t fused{0}; ///< its members' packets in those
        uint32_t due{0};   ///< packets, by the last check at which it was judged
        bool failed{false};
    };

    /// The shares that the latest heads reached.
    struct Record
    {
        void Add(double share);
        /// Their median, kept within bounds.
        double GetUsual(double most) const;

        std::deque<double> shares;
    };

    void Check(uint32_t check);
    bool FallsShort(const Account& account) const;
    /// True if the sensors must hear of the evasion.
    bool Evade();
    std::vector<RadioAddress> ListVouched(uint32_t station) const;

    const LeachNetwork& m_network;
    std::map<RadioAddress, Account> m_accounts;
    std::vector<std::vector<RadioAddress>> m_vouched; ///< by station: what it last sent
    Record m_forwarded;                               ///< of the packets that were due
    Record m_fused;                                   ///< of the members, in a packet that arrived

    Evasion m_evasion;
    bool m_codeJammed{false}; ///< since the last check, and so is the gain
    double m_neededGain{0};
    uint32_t m_jammedUntil{0}; ///< a round
};

} // namespace ns3::wsn

#endif // WSN_ALERTER_H
