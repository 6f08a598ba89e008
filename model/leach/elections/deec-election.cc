// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-election.h"

#include <cmath>

namespace ns3::wsn
{

/// Qing et al. 2006: a sensor leads in proportion to the energy that it has left, and to the energy
/// that it started with, each over its mean. The paper estimates the first mean; here it is the
/// true one, of the living.
class DeecElection : public Election
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid = TypeId("ns3::wsn::DeecElection")
                                      .SetParent<Election>()
                                      .SetGroupName("WsnIds")
                                      .AddConstructor<DeecElection>();
        return tid;
    }

    std::string GetName() const override
    {
        return "deec";
    }

    void Elect(Ballot& ballot) override
    {
        m_past.resize(ballot.sensors);
        const double meanJ = ballot.MeanLeftJ();
        for (Nominee& nominee : ballot.nominees)
        {
            const double share = ballot.headFraction * (nominee.leftJ / meanJ) *
                                 (nominee.initialJ / ballot.meanInitialJ);
            // To the nearest round: cycles that were all rounded up would give too few heads.
            const double turns = std::round(1 / share);
            uint32_t& past = m_past[nominee.sensor];
            m_rotation.Decide(nominee, turns, past);
            past = past + 1 < Rotation::CycleRounds(turns) ? past + 1 : 0;
        }
    }

  private:
    std::vector<uint32_t> m_past; ///< rounds into each sensor's own cycle, whose length changes
    Rotation m_rotation;
};

NS_OBJECT_ENSURE_REGISTERED(DeecElection);

} // namespace ns3::wsn
