// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/simulation.h"

#include "model/monitor/network-history.h"

#include "ns3/wsn-battery.h"
#include "ns3/wsn-records.h"
#include "ns3/wsn-sensor-network.h"
#include "ns3/wsn-simulation.h"

#include <numeric>

namespace ns3::wsn::test
{
namespace
{

void
ExpectConserved(const SensorNetwork& network)
{
    const Ledger ledger = network.GetLedger();
    EXPECT_EQ(ledger.sensed.honest,
              ledger.delivered.honest + ledger.AllLost().honest + ledger.pending.honest);
    EXPECT_EQ(ledger.sensed.All(),
              ledger.delivered.All() + ledger.AllLost().All() + ledger.pending.All());
    for (const Ptr<Sensor>& sensor : network.GetSensors())
    {
        const Ptr<Battery> battery = sensor->GetNode()->GetObject<Battery>();
        EXPECT_NEAR(sensor->GetRadio().GetEnergySpentJ() + battery->GetRemainingEnergy(),
                    battery->GetInitialEnergy(),
                    1e-10 * battery->GetInitialEnergy());
        EXPECT_EQ(sensor->IsAlive(), battery->GetRemainingEnergy() > 0);
    }
}

} // namespace

Simulated
Simulate(const std::string& toml,
         const std::vector<std::string>& overrides,
         const std::function<void(Simulation&)>& prepare)
{
    const Scratch scratch;
    Notes notes;
    Simulation simulation(ReadScenario(scratch.Write("scenario.toml", toml), overrides, notes),
                          notes);
    const Ptr<SensorNetwork> network = simulation.GetNetwork();
    const Ptr<NetworkHistory> history = NetworkHistory::Of(network);
    Table records;
    Connect<uint32_t, const Table&>(network->GetTrueRecords(),
                                    "Records",
                                    [&](uint32_t, const Table& rows) {
                                        records.Append(rows);
                                        ExpectConserved(*network);
                                    });
    if (prepare)
    {
        prepare(simulation);
    }
    simulation.Run();
    return {records, history->GetRounds(), history->GetNodes(), history->GetLedger()};
}

Table
Simulated::Where(const std::string& column, double value) const
{
    const std::vector<double>& values = records.Get(column).values;
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < values.size(); ++row)
    {
        if (values[row] == value)
        {
            rows.push_back(row);
        }
    }
    return records.Select(rows);
}

Table
Simulated::Labelled(const std::string& label) const
{
    const std::vector<std::string>& labels = records.Get(LABEL_COLUMN).categories;
    return Where(LABEL_COLUMN, std::find(labels.begin(), labels.end(), label) - labels.begin());
}

uint64_t
Simulated::Lost(LossCause cause) const
{
    return ledger.lost[static_cast<std::size_t>(cause)].All();
}

double
SettledDelivery(const Simulated& run)
{
    const Ledger& ledger = run.ledger;
    return static_cast<double>(ledger.delivered.honest) /
           (ledger.sensed.honest - ledger.pending.honest);
}

double
Sum(const Table& table, const std::string& column)
{
    const std::vector<double>& values = table.Get(column).values;
    return std::accumulate(values.begin(), values.end(), 0.0);
}

void
ExpectSameColumns(const Table& a, const Table& b, const std::vector<std::string>& except)
{
    ASSERT_GT(a.Rows(), 0);
    for (const Column& column : a.columns)
    {
        if (std::count(except.begin(), except.end(), column.name) == 0)
        {
            EXPECT_TRUE(column.values == b.Get(column.name).values) << column.name;
        }
    }
}

} // namespace ns3::wsn::test
