// SPDX-License-Identifier: GPL-2.0-or-later

// A plug-in with a trust-aware election and a counter:
//   ./wsn-ids plugin examples/plugins/trust-election.cc
//   ./wsn-ids run examples/plugins/trust.toml --plugin examples/plugins/trust-election.so

#include "ns3/wsn-leach-sensor.h"
#include "ns3/wsn-plugin.h"

using namespace ns3;

/// The neighbours that seem to forward less than a quarter of what they should. Beta reputation
/// begins at a half, so a few missed packets are not enough.
static std::vector<uint32_t>
FindDistrusted(const wsn::Neighbours& neighbours)
{
    std::vector<uint32_t> distrusted;
    for (const auto& [number, seen] : neighbours)
    {
        if ((seen.forwardsHeard + 1.0) / (seen.framesWatched + 2.0) < 0.25)
        {
            distrusted.push_back(number);
        }
    }
    return distrusted;
}

/// LEACH's rotation, in which no sensor joins a head that it has learned to distrust.
class TrustElection : public wsn::ObservingElection
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid = TypeId("TrustElection")
                                      .SetParent<wsn::ObservingElection>()
                                      .AddConstructor<TrustElection>();
        return tid;
    }

    std::string GetName() const override
    {
        return "trust";
    }

    void Elect(wsn::Ballot& ballot) override
    {
        const uint32_t past = (ballot.round - 1) % GetCycleRounds(ballot.headFraction);
        for (wsn::Nominee& nominee : ballot.nominees)
        {
            m_rotation.Decide(nominee, 1 / ballot.headFraction, past);
            nominee.shunned = FindDistrusted(ObservedBy(nominee));
        }
    }

    uint32_t GetCycleRounds(double headFraction) const override
    {
        return wsn::Rotation::CycleRounds(1 / headFraction);
    }

  private:
    wsn::Rotation m_rotation;
};

NS_OBJECT_ENSURE_REGISTERED(TrustElection);

WSN_IDS_PLUGIN()
{
    wsn::Counter counter{{"distrusted", wsn::Column::Type::Integer}};
    counter.column.description = "Neighbours that the node distrusts";
    counter.reported = true;
    counter.read = [](const wsn::Sensor& sensor) {
        return FindDistrusted(dynamic_cast<const wsn::LeachSensor&>(sensor).GetNeighbours()).size();
    };
    wsn::RegisterCounter(counter);
}
