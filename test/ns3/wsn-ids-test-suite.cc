// SPDX-License-Identifier: GPL-2.0-or-later

// System tests for ns-3's own runner: ./test.py -s wsn-ids. The full suite is ./wsn-ids test.

#include "ns3/wsn-leach-sensor.h"
#include "ns3/wsn-output.h"
#include "ns3/wsn-run-job.h"
#include "ns3/wsn-simulation.h"
#include "ns3/wsn-table-io.h"

#include "ns3/config.h"
#include "ns3/double.h"
#include "ns3/test.h"

#include <fstream>

namespace ns3::wsn
{
namespace
{

constexpr const char* ATTACKED = R"(
rounds = 16
field.nodes = 40
energy.initial_j = 4
protocol.round_s = 20
attack = [{type = "blackhole", head_probability = 0.3}, {type = "grayhole", head_probability = 0.3},
          {type = "flooding", head_probability = 0.3}, {type = "scheduling", head_probability = 0.3},
          {type = "dos", share = 0.05}]
ids = {warmup_rounds = 10, params.trees = 20}
)";

class ScenarioCase : public TestCase
{
  public:
    explicit ScenarioCase(const std::string& name)
        : TestCase(name)
    {
    }

  protected:
    std::string WriteScenario(const std::string& toml)
    {
        std::string path = CreateTempDirFilename("scenario.toml");
        std::ofstream(path) << toml;
        return path;
    }

    Notes m_notes;
};

class MainJobCase : public ScenarioCase
{
  public:
    MainJobCase()
        : ScenarioCase(
              "An attacked run conserves readings and energy, and its attacks are detected")
    {
    }

  private:
    void DoRun() override
    {
        const RunJob::Outcome run =
            RunJob{WriteScenario(ATTACKED), {}, CreateTempDirFilename("out"), true}.Run(m_notes);
        const Ledger& readings = run.readings;
        const auto figure = [&](const char* name) {
            return FindFigure(run.figures, name).value_or(0);
        };
        NS_TEST_EXPECT_MSG_EQ(readings.sensed.All(),
                              readings.delivered.All() + readings.AllLost().All() +
                                  readings.pending.All(),
                              "readings");
        NS_TEST_EXPECT_MSG_EQ_TOL(figure("energy_spent_j") + figure("energy_left_j"),
                                  160,
                                  1e-9,
                                  "energy");
        NS_TEST_EXPECT_MSG_EQ(run.labels.size(), 6, "labels");
        NS_TEST_EXPECT_MSG_EQ(ReadTable(run.folder / "records.h5", {}, m_notes).Rows(),
                              static_cast<std::size_t>(figure("records")),
                              "rows in the file");
        NS_TEST_ASSERT_MSG_EQ(run.detections.size(), 1, "detectors");
        NS_TEST_EXPECT_MSG_GT(run.detections.front().tests.front().scores.macroF1, 0.7, "macro-F1");
    }
};

class RepeatCase : public ScenarioCase
{
  public:
    RepeatCase()
        : ScenarioCase("Simulations in one process do not affect each other")
    {
    }

  private:
    std::vector<double> EnergyByRound(const std::string& seed)
    {
        Simulation simulation(ReadScenario(WriteScenario(ATTACKED), {"rounds=3", seed}, m_notes),
                              m_notes);
        std::vector<double> spentJ;
        while (simulation.Step())
        {
            for (const Ptr<LeachSensor>& sensor : simulation.GetNetwork()->GetSensors())
            {
                spentJ.push_back(sensor->GetRoundEnergyJ());
            }
        }
        return spentJ;
    }

    void DoRun() override
    {
        const std::vector<double> first = EnergyByRound("seed=1");
        NS_TEST_EXPECT_MSG_EQ((EnergyByRound("seed=2") == first), false, "another seed");
        NS_TEST_EXPECT_MSG_EQ((EnergyByRound("seed=1") == first), true, "the same seed");
    }
};

class ConfigCase : public ScenarioCase
{
  public:
    ConfigCase()
        : ScenarioCase(
              "Config sets defaults and reaches trace sources; each node leads once a cycle")
    {
    }

  private:
    void OnElected(uint32_t /*round*/)
    {
        ++m_elections;
    }

    void DoRun() override
    {
        Config::SetDefault("ns3::wsn::LeachNetwork::HeadFraction", DoubleValue(0.25));
        Simulation simulation(
            ReadScenario(WriteScenario("rounds = 8\nfield.nodes = 10\nprotocol.round_s = 5"),
                         {},
                         m_notes),
            m_notes);
        Config::ConnectWithoutContext(
            "/NodeList/*/ApplicationList/*/$ns3::wsn::LeachSensor/Elected",
            MakeCallback(&ConfigCase::OnElected, this));
        simulation.Run();
        NS_TEST_EXPECT_MSG_EQ(m_elections, 20, "ten nodes in two cycles");
    }

    void DoTeardown() override
    {
        Config::Reset();
    }

    int m_elections{0};
};

class BadValueCase : public ScenarioCase
{
  public:
    BadValueCase()
        : ScenarioCase("A bad value of each attribute type is an error, not an abort")
    {
    }

  private:
    void DoRun() override
    {
        for (const std::string setting : {"rounds=0",
                                          "energy.initial_j=-1",
                                          "protocol.round_s=4000",
                                          "protocol.election=x",
                                          "ids.context=3"})
        {
            std::string message;
            try
            {
                ReadScenario(WriteScenario(""), {setting}, m_notes);
            }
            catch (const Error& error)
            {
                message = error.what();
            }
            NS_TEST_EXPECT_MSG_NE(message.find(setting.substr(0, setting.find('='))),
                                  std::string::npos,
                                  setting);
        }
    }
};

class WsnIdsTestSuite : public TestSuite
{
  public:
    WsnIdsTestSuite()
        : TestSuite("wsn-ids", Type::SYSTEM)
    {
        AddTestCase(new MainJobCase);
        AddTestCase(new RepeatCase);
        AddTestCase(new ConfigCase);
        AddTestCase(new BadValueCase);
    }
};

WsnIdsTestSuite g_suite;

} // namespace
} // namespace ns3::wsn
