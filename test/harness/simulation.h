// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TEST_SIMULATION_H
#define WSN_TEST_SIMULATION_H

#include "test/harness/harness.h"

#include "ns3/wsn-ledger.h"
#include "ns3/wsn-table.h"

#include "ns3/callback.h"
#include "ns3/object.h"

namespace ns3::wsn
{
class Simulation;
}

namespace ns3::wsn::test
{

struct Simulated
{
    Table records;
    Table rounds;
    Table nodes;
    Ledger ledger;

    /// The records whose column has that value.
    Table Where(const std::string& column, double value) const;
    Table Labelled(const std::string& label) const;
    uint64_t Lost(LossCause cause) const;
};

/// Runs a scenario, given as TOML, and checks that it conserves readings and energy.
/// `prepare` may connect to its trace sources first.
Simulated Simulate(const std::string& toml,
                   const std::vector<std::string>& overrides = {},
                   const std::function<void(Simulation&)>& prepare = {});

/// The scenario `rpl` without its attackers and its detector.
inline constexpr const char* CALM_RPL = "extends = 'rpl'\nids = false\nattack = []\n";

/// Of the honest readings that are no longer on their way.
double SettledDelivery(const Simulated& run);

double Sum(const Table& table, const std::string& column);
void ExpectSameColumns(const Table& a, const Table& b, const std::vector<std::string>& except = {});

/// Connects a lambda to a trace source whose arguments are `Arguments`.
template <typename... Arguments, typename Lambda>
void
Connect(Ptr<Object> object, const std::string& source, Lambda lambda)
{
    ASSERT_TRUE(object->TraceConnectWithoutContext(source, Callback<void, Arguments...>(lambda)))
        << source;
}

} // namespace ns3::wsn::test

#endif // WSN_TEST_SIMULATION_H
