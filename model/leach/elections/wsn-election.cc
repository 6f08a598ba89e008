// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-election.h"

#include "model/network/named-types.h"

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{

constexpr double ROUNDING = 1e-9;

double
Ballot::MeanLeftJ() const
{
    double sumJ = 0;
    for (const Nominee& nominee : nominees)
    {
        sumJ += nominee.leftJ;
    }
    return sumJ / nominees.size();
}

NS_OBJECT_ENSURE_REGISTERED(Election);

TypeId
Election::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::Election").SetParent<Object>().SetGroupName("WsnIds");
    return tid;
}

std::map<std::string, TypeId>
FindElectionTypes()
{
    return FindTypesByName(&Election::GetName);
}

uint32_t
Rotation::CycleRounds(double turns)
{
    return static_cast<uint32_t>(std::clamp<double>(std::ceil(turns - ROUNDING), 1, UINT32_MAX));
}

void
Rotation::Decide(Nominee& nominee, double turns, uint32_t past)
{
    m_hasLed.resize(std::max<std::size_t>(m_hasLed.size(), nominee.sensor + 1));
    const bool hasLed = past > 0 && m_hasLed[nominee.sensor];
    // P / (1 - P r) and k / (N - k r) are both 1 / (turns - r).
    const double turnsLeft = turns - past;
    nominee.elected = !hasLed && (turnsLeft <= 1 + ROUNDING || nominee.draw < 1 / turnsLeft);
    m_hasLed[nominee.sensor] = hasLed || nominee.elected;
}

} // namespace ns3::wsn
