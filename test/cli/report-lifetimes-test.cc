// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/cli/report-audit.h"

#include "ns3/wsn-statistics.h"

#include <fmt/format.h>

#include <algorithm>

namespace ns3::wsn::test
{
namespace
{

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Twenty sensors, which die within about 250 rounds.
const std::string MORTAL = R"(rounds = 2000
field = { nodes = 20, base_station_m = [50, 50] }
energy.initial_j = 0.05
traffic.packets_per_round = 1
protocol = { head_fraction = 0.1, free_control = true }
radio.spreading_factor = 1
)";

class Lifetimes : public ReportAudit
{
  protected:
    struct Point
    {
        int round;
        double mean;
        double low;
        double high;
    };

    Json Sweep(const std::string& sweep, const std::string& options = "") const
    {
        m_scratch.Write("mortal.toml", MORTAL + "[sweep]\n" + sweep);
        return Succeed("sweep mortal.toml --out out " + options);
    }

    Texts Figures() const
    {
        return Between(Between(Page("out"), "<section", "</section>").at(0),
                       "<figure class=\"plot\" id=\"",
                       "\"");
    }

    /// As the figure's file has it.
    std::vector<Point> Line(const std::string& figure, const std::string& series) const
    {
        std::vector<Point> points;
        for (const std::string& row :
             Between(File("out", figure + ".csv"), "\n" + series + ",", "\n"))
        {
            const Texts cells = Between("," + row, ",", ",");
            const auto number = [&](std::size_t i) {
                return cells.at(i).empty() ? NAN : std::stod(cells[i]);
            };
            points.push_back({std::stoi(cells.at(0)), number(1), number(2), number(3)});
        }
        return points;
    }

    Point End(const std::string& series) const
    {
        const std::vector<Point> line = Line("living-sensors", series);
        return line.at(line.size() - 1);
    }

    int Whole(const std::string& sql) const
    {
        return std::stoi(Ask("out", sql));
    }

    /// Checks the point of a setting with three seeds against the sensors' own rounds of death.
    void ExpectTrue(const Point& point, int setting) const
    {
        SCOPED_TRACE(point.round);
        std::vector<double> alive;
        for (const std::string& count :
             Query("out",
                   fmt::format("SELECT sum(death_round = 0 OR death_round > {}) FROM nodes JOIN "
                               "runs USING (run) WHERE setting = {} GROUP BY run",
                               point.round,
                               setting)))
        {
            alive.push_back(std::stod(count));
        }
        ASSERT_EQ(alive.size(), 3);
        const MeanEstimate estimate = EstimateMean(alive, {0, 20});
        EXPECT_NEAR(point.mean, (alive[0] + alive[1] + alive[2]) / 3, 1e-9);
        EXPECT_NEAR(point.low, estimate.low.value_or(NAN), 1e-9);
        EXPECT_NEAR(point.high, estimate.high.value_or(NAN), 1e-9);
    }
};

TEST_F(Lifetimes, ADeadNetworkCountsAsZeroUntilTheLastHasDied)
{
    Sweep("seeds = 3\nprotocol.name = ['direct', 'leach']");
    ExpectSound("out", {"half-death-round-by-protocol-name", "packets-to-sink-by-protocol-name"});
    EXPECT_THAT(Figures(), ElementsAre("living-sensors"));
    for (const auto& [setting, name] : {std::pair{0, "direct"}, {1, "leach"}})
    {
        const std::string runs = fmt::format(" FROM runs WHERE setting = {}", setting);
        const int last = Whole("SELECT max(last_death_round)" + runs);
        ASSERT_LT(Whole("SELECT min(last_death_round)" + runs), last - 2);
        const std::vector<Point> line = Line("living-sensors", name);
        ASSERT_GE(line.size(), 50);
        EXPECT_EQ(line.front().round, 0);
        EXPECT_EQ(line.back().round, last);
        for (const Point& point : line)
        {
            ExpectTrue(point, setting);
        }
    }
    const Texts bands = Between(File("out", "living-sensors.svg"), "<polygon fill = '", "'");
    EXPECT_EQ(std::set(bands.begin(), bands.end()).size(), 2);
}

TEST_F(Lifetimes, ALineEndsWithTheFirstRunThatWasStoppedAlive)
{
    Sweep(R"(seeds = 3
case = [{ name = "few", protocol.min_alive = 10 }, { name = "short", rounds = 120 }])");
    const int stop = Whole("SELECT min(rounds) FROM runs WHERE setting = 0");
    ASSERT_LT(stop, Whole("SELECT max(rounds) FROM runs WHERE setting = 0"));
    const Point few = End("few");
    EXPECT_EQ(few.round, stop);
    EXPECT_GT(few.mean, 0);
    ExpectTrue(few, 0);
    const Point cut = End("short");
    EXPECT_EQ(cut.round, 120);
    EXPECT_GT(cut.mean, 0);
    ExpectTrue(cut, 1);
}

TEST_F(Lifetimes, ARunThatDiedBeforeOthersWereStoppedStaysInTheMean)
{
    Sweep("seeds = 3");
    const int stop = Whole("SELECT max(last_death_round) - 1 FROM runs");
    Sweep("seeds = 3", fmt::format("--force --set rounds={}", stop));
    ASSERT_LT(Whole("SELECT min(last_death_round) FROM runs"), stop);
    const Point end = End("alive");
    EXPECT_EQ(end.round, stop);
    ExpectTrue(end, 0);
}

TEST_F(Lifetimes, ARunThatEndsBeforeADeathIsCensored)
{
    Sweep("seeds = 5", "--no-report");
    const int stop = Whole("SELECT first_death_round FROM runs ORDER BY 1 LIMIT 1 OFFSET 1");
    const int later = Whole(fmt::format("SELECT sum(first_death_round > {}) FROM runs", stop));
    const double restricted = std::stod(
        Ask("out", fmt::format("SELECT avg(min(first_death_round, {})) FROM runs", stop)));
    ASSERT_GT(later, 0);
    ASSERT_LT(restricted, stop);

    const std::string options = fmt::format("--force --set rounds={}", stop);
    const Json means = Sweep("seeds = 5", options)["settings"][0]["means"];
    const Json& first = means["first_death_round"];
    EXPECT_DOUBLE_EQ(first["mean"], restricted);
    EXPECT_EQ(first["runs"], 5);
    EXPECT_EQ(first["censored"], later);
    EXPECT_LT(first["high"], stop);
    EXPECT_FALSE(means.contains("last_death_round"));
    EXPECT_EQ(Whole("SELECT censored FROM means WHERE figure = 'first_death_round'"), later);
    ExpectSound("out", {"means"});
    EXPECT_THAT(Page("out"), HasSubstr(fmt::format("was at least {}", restricted)));
    EXPECT_THAT(Printed("sweep mortal.toml --out out " + options),
                HasSubstr(fmt::format("at least {:.1f} ({} of 5 censored)", restricted, later)));
}

TEST_F(Lifetimes, SurvivorsDoNotStretchTheAxis)
{
    Sweep("case = [{ name = 'small' }, { name = 'large', energy.initial_j = 100 }]");
    ASSERT_EQ(Whole("SELECT rounds FROM runs WHERE alive = 20"), 2000);
    const int last = Whole("SELECT max(last_death_round) FROM runs");
    const Point end = End("large");
    EXPECT_GT(end.round, last);
    EXPECT_LT(end.round, 1.2 * last);
    EXPECT_EQ(end.mean, 20);
    EXPECT_TRUE(std::isnan(end.low)); // one seed
    EXPECT_THAT(Page("out"), HasSubstr(fmt::format("level after round {};", last)));
}

TEST_F(Lifetimes, EachLineIsThinnedByItsOwnLength)
{
    Sweep("case = [{ name = 'brief', energy.initial_j = 0.01 }, "
          "{ name = 'long', energy.initial_j = 0.4 }]");
    const int brief = Whole("SELECT last_death_round FROM runs WHERE setting = 0");
    const int longer = Whole("SELECT last_death_round FROM runs WHERE setting = 1");
    ASSERT_GT(longer, 800);
    EXPECT_EQ(Line("living-sensors", "brief").size(), brief + 1);
    EXPECT_LE(Line("living-sensors", "long").size(), 201);
    EXPECT_EQ(End("long").round, longer);
    EXPECT_EQ(Whole("SELECT count(*) FROM alive_means"), brief + longer + 2);
}

TEST_F(Lifetimes, ProtocolsShareAFigureForEachValueOfTheOtherAxes)
{
    Sweep("protocol.name = ['direct', 'leach']\nfield.nodes = [10, 15, 30]");
    ASSERT_THAT(Figures(),
                ElementsAre("living-sensors-field-nodes-10",
                            "living-sensors-field-nodes-15",
                            "living-sensors-field-nodes-30"));
    const std::vector<Point> line = Line("living-sensors-field-nodes-15", "leach");
    EXPECT_EQ(line.at(0).mean, 15);
    EXPECT_EQ(line.back().round, Whole("SELECT last_death_round FROM runs WHERE setting = 4"));
}

TEST_F(Lifetimes, TooManySettingsAreThinnedAndThePageSaysSo)
{
    Sweep("field.nodes = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]");
    EXPECT_FALSE(Line("living-sensors", "'11").empty());
    EXPECT_TRUE(Line("living-sensors", "'12").empty());
    EXPECT_THAT(Page("out"), HasSubstr("Thinned to 10 settings"));
}

TEST_F(Lifetimes, ASweepWithoutDeathsOrWithoutTheirMeansHasNoSuchFigure)
{
    Sweep("seeds = 2", "--set rounds=3");
    EXPECT_THAT(Page("out"), Not(HasSubstr("living-sensors")));

    Sweep("seeds = 2", "--force");
    EXPECT_THAT(Page("out"), HasSubstr("living-sensors"));
    Change("out", "UPDATE alive_means SET mean = 'many' WHERE round = 3");
    ExpectRefusal("report out --force", "'mean' is not a number");
    Change("out", "DELETE FROM alive_means");
    ExpectRefusal("report out --force", "which table 'alive_means' lacks");
    Change("out", "DROP TABLE alive_means");
    Succeed("report out --force");
    EXPECT_THAT(Page("out"), AllOf(Not(HasSubstr("living-sensors")), HasSubstr("Last death")));
}

TEST_F(Lifetimes, ARunsPageHasItsDeathsAndPackets)
{
    m_scratch.Write("mortal.toml", MORTAL);
    const Json run = Succeed("run mortal.toml --out out");
    ExpectSound("out", {"lifetime", "packets"});
    EXPECT_THAT(File("out", "lifetime.csv"),
                HasSubstr(fmt::format("\n{},{},{},{},{}\n",
                                      Whole("SELECT min(round) FROM rounds WHERE alive < 20"),
                                      Whole("SELECT min(round) FROM rounds WHERE alive <= 10"),
                                      Whole("SELECT min(round) FROM rounds WHERE alive = 0"),
                                      run["packets_offered"].get<int>(),
                                      run["packets_to_sink"].get<int>())));
    EXPECT_THAT(File("out", "packets.csv"),
                AllOf(HasSubstr("\n1,offered,20\n"),
                      HasSubstr(fmt::format("\n1,received by the base station,{}\n",
                                            Whole("SELECT packets_to_sink FROM rounds")))));
}

} // namespace
} // namespace ns3::wsn::test
