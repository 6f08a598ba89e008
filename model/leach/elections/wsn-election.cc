// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-election.h"

#include "model/network/named-types.h"

#include "ns3/uinteger.h"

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

NS_OBJECT_ENSURE_REGISTERED(ObservingElection);

TypeId
ObservingElection::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::ObservingElection")
            .SetParent<Election>()
            .SetGroupName("WsnIds")
            .AddAttribute("WatchedFrames",
                          "In so many of a round's first TDMA frames, a member listens for its "
                          "head's packet to the base station.",
                          UintegerValue(5),
                          MakeUintegerAccessor(&ObservingElection::m_watchedFrames),
                          MakeUintegerChecker<uint32_t>(0, 1000000));
    return tid;
}

uint32_t
ObservingElection::GetWatchedFrames() const
{
    return m_watchedFrames;
}

void
ObservingElection::AddObserver(const Neighbours& observed)
{
    m_observed.push_back(&observed);
}

const Neighbours&
ObservingElection::ObservedBy(const Nominee& nominee) const
{
    return *m_observed.at(nominee.sensor);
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
