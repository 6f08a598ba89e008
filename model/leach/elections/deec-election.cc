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
        m_cycles.resize(ballot.sensors);
        const double meanJ = ballot.MeanLeftJ();
        for (Nominee& nominee : ballot.nominees)
        {
            const double share = ballot.headFraction * (nominee.leftJ / meanJ) *
                                 (nominee.initialJ / ballot.meanInitialJ);
            Cycle& cycle = m_cycles[nominee.sensor];
            const double due = std::max(1.0, 1 / share) + cycle.carried;
            const double turns = std::max(1.0, std::round(due));
            m_rotation.Decide(nominee, turns, cycle.past);
            if (++cycle.past >= turns)
            {
                cycle = {0, due - turns};
            }
        }
    }

  private:
    /// A sensor's own, whose length changes with its energy. It lasts whole rounds, and hands the
    /// rest on to the next, so that cycles of 1.3 rounds give neither too many heads nor too few.
    struct Cycle
    {
        uint32_t past{0};
        double carried{0};
    };

    std::vector<Cycle> m_cycles;
    Rotation m_rotation;
};

NS_OBJECT_ENSURE_REGISTERED(DeecElection);

} // namespace ns3::wsn
