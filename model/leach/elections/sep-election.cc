// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-election.h"

namespace ns3::wsn
{

/// Smaragdakis et al. 2004: a sensor leads in proportion to the energy that it started with. With a
/// share m of 1 + a times the energy, that is P / (1 + am) for the rest, and 1 + a times as much.
class SepElection : public Election
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid = TypeId("ns3::wsn::SepElection")
                                      .SetParent<Election>()
                                      .SetGroupName("WsnIds")
                                      .AddConstructor<SepElection>();
        return tid;
    }

    std::string GetName() const override
    {
        return "sep";
    }

    void Elect(Ballot& ballot) override
    {
        for (Nominee& nominee : ballot.nominees)
        {
            const double turns = ballot.meanInitialJ / (ballot.headFraction * nominee.initialJ);
            m_rotation.Decide(nominee, turns, (ballot.round - 1) % Rotation::CycleRounds(turns));
        }
    }

  private:
    Rotation m_rotation;
};

NS_OBJECT_ENSURE_REGISTERED(SepElection);

} // namespace ns3::wsn
