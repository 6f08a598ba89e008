// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-election.h"

namespace ns3::wsn
{

/// No clusters: every sensor sends straight to the base station.
class DirectElection : public Election
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid = TypeId("ns3::wsn::DirectElection")
                                      .SetParent<Election>()
                                      .SetGroupName("WsnIds")
                                      .AddConstructor<DirectElection>();
        return tid;
    }

    std::string GetName() const override
    {
        return "direct";
    }

    void Elect(Ballot& /*ballot*/) override
    {
    }

    bool FormsClusters() const override
    {
        return false;
    }
};

NS_OBJECT_ENSURE_REGISTERED(DirectElection);

} // namespace ns3::wsn
