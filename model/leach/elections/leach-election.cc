// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-compat.h"
#include "ns3/wsn-election.h"

#include <cmath>

namespace ns3::wsn
{

/// Heinzelman et al. 2000: each sensor elects itself.
class LeachElection : public Election
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid =
            TypeId("ns3::wsn::LeachElection")
                .SetParent<Election>()
                .SetGroupName("WsnIds")
                .AddConstructor<LeachElection>()
                .AddAttribute("Election",
                              "classic: all lead once in ceil(1/P) rounds. mit: as many heads are "
                              "sought however few sensors live.",
                              EnumValue(CLASSIC),
                              MakeEnumMemberAccessor(&LeachElection::m_rule),
                              MakeEnumChecker(CLASSIC, "classic", MIT, "mit"));
        return tid;
    }

    std::string GetName() const override
    {
        return "leach";
    }

    void Elect(Ballot& ballot) override
    {
        // The rounds that it takes for all to have led: 1/P, or N/k with N the living.
        const double turns = m_rule == CLASSIC
                                 ? 1 / ballot.headFraction
                                 : ballot.nominees.size() / (ballot.headFraction * ballot.sensors);
        const uint32_t cycle =
            Rotation::CycleRounds(m_rule == CLASSIC ? turns : std::floor(turns + 1e-9));
        for (Nominee& nominee : ballot.nominees)
        {
            m_rotation.Decide(nominee, turns, (ballot.round - 1) % cycle);
        }
    }

    uint32_t GetCycleRounds(double headFraction) const override
    {
        return m_rule == CLASSIC ? Rotation::CycleRounds(1 / headFraction) : 0;
    }

  private:
    enum Rule
    {
        CLASSIC,
        MIT, ///< as in WSN-DS
    };

    Rule m_rule{CLASSIC};
    Rotation m_rotation;
};

NS_OBJECT_ENSURE_REGISTERED(LeachElection);

} // namespace ns3::wsn
