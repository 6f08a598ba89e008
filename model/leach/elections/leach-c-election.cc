// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/leach/elections/medoids.h"

#include "ns3/wsn-election.h"

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{

/// Heinzelman et al. 2002: the base station picks the heads among the sensors of at least average
/// energy, for the least sum of squared distances.
class LeachCElection : public Election
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid = TypeId("ns3::wsn::LeachCElection")
                                      .SetParent<Election>()
                                      .SetGroupName("WsnIds")
                                      .AddConstructor<LeachCElection>();
        return tid;
    }

    std::string GetName() const override
    {
        return "leach-c";
    }

    void Elect(Ballot& ballot) override
    {
        constexpr double ROUNDING =
            1 - 1e-12; // the mean of equal batteries may come out above them
        const double leastJ = ballot.MeanLeftJ() * ROUNDING;
        std::vector<Vector> positions;
        std::vector<std::size_t> eligible;
        for (const Nominee& nominee : ballot.nominees)
        {
            if (nominee.leftJ >= leastJ && !nominee.listed)
            {
                eligible.push_back(positions.size());
            }
            positions.push_back(nominee.positionM);
        }
        const auto heads = static_cast<std::size_t>(
            std::max(1.0, std::round(ballot.headFraction * ballot.sensors)));
        for (const std::size_t head : AnnealMedoids(positions, eligible, heads, *m_random))
        {
            ballot.nominees[head].elected = true;
        }
    }

    bool NeedsReports() const override
    {
        return true;
    }

    int64_t AssignStreams(int64_t stream) override
    {
        m_random->SetStream(stream);
        return 1;
    }

  private:
    Ptr<UniformRandomVariable> m_random{CreateObject<UniformRandomVariable>()};
};

NS_OBJECT_ENSURE_REGISTERED(LeachCElection);

} // namespace ns3::wsn
