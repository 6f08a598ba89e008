// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/leach/reroute/alerter.h"

#include "model/leach/timetable.h"

#include "ns3/wsn-leach-base-station.h"
#include "ns3/wsn-statistics.h"

#include "ns3/simulator.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ns3::wsn
{

void
Alerter::Record::Add(double share)
{
    constexpr std::size_t KEPT = 40;
    shares.push_back(share);
    if (shares.size() > KEPT)
    {
        shares.pop_front();
    }
}

double
Alerter::Record::GetUsual(double most) const
{
    constexpr double AT_FIRST = 0.9;
    constexpr double LEAST = 0.7; // or attackers that led most clusters would set the standard
    return shares.empty()
               ? AT_FIRST
               : std::clamp(ValueAtShare({shares.begin(), shares.end()}, 0.5), LEAST, most);
}

Alerter::Alerter(const LeachNetwork& network)
    : m_network(network)
{
}

void
Alerter::StartChecks()
{
    for (const auto& [head, account] : std::exchange(m_accounts, {}))
    {
        if (account.due > 0 && !IsJammed())
        {
            m_forwarded.Add(1.0 * account.packets / account.due);
            m_fused.Add(1.0 * account.fused / account.packets / account.members);
        }
    }
    m_vouched.assign(m_network.GetStations().size(), {});
    const Checks& checks = m_network.GetTimetable().GetChecks();
    for (uint32_t check = 0; check < checks.turns.count; ++check)
    {
        Simulator::Schedule(checks.GetStart(check), &Alerter::Check, this, check);
    }
}

void
Alerter::HearFused(uint32_t station, const LeachHeader& header)
{
    Account& account = m_accounts[header.sender];
    if (!account.failed)
    {
        account.station = station;
        account.members = header.members;
        ++account.packets;
        account.fused += header.fused;
    }
}

void
Alerter::HearNoise(uint8_t code, double neededGain)
{
    // Noise on one cluster's code, or on one lane, is no reason to move all the others.
    const SitePlan& plan = m_network.GetSitePlan();
    m_codeJammed = m_codeJammed || code == m_evasion.Shift(COMMON_CODE, plan.lastCode);
    for (uint32_t station = 0; station < plan.areas.size(); ++station)
    {
        m_codeJammed =
            m_codeJammed || code == m_evasion.Shift(plan.GetStationCode(station), plan.lastCode);
    }
    m_neededGain = std::max(m_neededGain, neededGain);
    m_jammedUntil = m_network.GetRound() + 1;
}

bool
Alerter::FallsShort(const Account& account) const
{
    constexpr double ALERT_SCORE = 2.7;
    // Members also die, or miss their schedule. One that is silent stays so, which makes its later
    // packets weak evidence.
    constexpr double MOST_FORWARDED = 0.99;
    constexpr double MOST_FUSED = 0.93;
    constexpr double WEIGHED_PACKETS = 3;

    const double fused = m_fused.GetUsual(MOST_FUSED);
    const double hasData = 1 - std::pow(1 - m_fused.GetUsual(1), account.members);
    const double weighed = std::min<double>(account.packets, WEIGHED_PACKETS);
    return ShortfallScore(account.packets,
                          account.due,
                          m_forwarded.GetUsual(MOST_FORWARDED) * hasData) > ALERT_SCORE ||
           ShortfallScore(weighed * account.fused / account.packets,
                          weighed * account.members,
                          fused) > ALERT_SCORE;
}

bool
Alerter::Evade()
{
    constexpr uint8_t STEP = 101; // it comes round to every code, of 16 or of 256
    constexpr double MOST_BOOST_DB = 20;

    const Radio& radio = m_network.GetSink().GetRadio();
    const Evasion before = m_evasion;
    if (std::exchange(m_codeJammed, false))
    {
        m_evasion.codeShift = m_evasion.Shift(STEP, radio.GetLastCode());
    }
    // A boost lasts until a whole round has been quiet. A sensor with a limited range has none.
    const double neededDb =
        std::ceil(10 * std::log10(std::max(1.0, std::exchange(m_neededGain, 0))));
    const bool boosts = radio.GetRangeM() == 0 && IsJammed();
    m_evasion.boostDb = static_cast<uint8_t>(
        boosts ? std::clamp<double>(neededDb, before.boostDb, MOST_BOOST_DB) : 0);
    return m_evasion.codeShift != before.codeShift || m_evasion.boostDb + before.boostDb > 0;
}

std::vector<RadioAddress>
Alerter::ListVouched(uint32_t station) const
{
    const SitePlan& plan = m_network.GetSitePlan();
    const SitePlan::Area& here = plan.areas[station];
    std::multimap<double, RadioAddress> byDistanceM;
    for (const auto& [head, account] : m_accounts)
    {
        const SitePlan::Area& there = plan.areas[account.station];
        const double distanceM = CalculateDistance(here.positionM, there.positionM);
        if (!account.failed && distanceM <= here.rangeM + plan.controlRangeM + there.rangeM)
        {
            byDistanceM.emplace(distanceM, head);
        }
    }
    std::vector<RadioAddress> heads;
    for (const auto& [distanceM, head] : byDistanceM)
    {
        heads.push_back(head);
    }
    heads.resize(std::min(heads.size(), m_network.GetTimetable().CountVouchable()));
    return heads;
}

void
Alerter::Check(uint32_t check)
{
    for (auto& [head, account] : m_accounts)
    {
        if (!account.failed)
        {
            account.due = m_network.GetTimetable().CountDue(head, account.members, check);
            account.failed = FallsShort(account);
        }
    }
    const bool evades = Evade() || (check == 0 && m_evasion.codeShift > 0);
    for (uint32_t station = 0; station < m_vouched.size(); ++station)
    {
        LeachHeader alert;
        alert.type = LeachHeader::Type::Alert;
        alert.evasion = m_evasion;
        alert.listed = ListVouched(station);
        if (std::exchange(m_vouched[station], alert.listed) != alert.listed || evades ||
            (check == 0 && m_network.GetElection()->FormsClusters()))
        {
            static_cast<LeachBaseStation&>(*m_network.GetStations()[station]).Alert(alert, check);
        }
    }
}

bool
Alerter::IsJammed() const
{
    return m_network.GetRound() <= m_jammedUntil;
}

const Evasion&
Alerter::GetEvasion() const
{
    return m_evasion;
}

} // namespace ns3::wsn
