// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/leach/elections/clustering.h"
#include "model/leach/elections/medoids.h"
#include "test/harness/simulation.h"

#include "ns3/wsn-compat.h"
#include "ns3/wsn-election.h"

#include "ns3/object-factory.h"
#include "ns3/string.h"

#include <cmath>
#include <random>

namespace ns3::wsn::test
{
namespace
{

using testing::Each;

TEST(Election, AMoveCostsWhatANewClusteringDoes)
{
    std::mt19937 random(1);
    const auto draw = [&] { return Vector(random() % 1000, random() % 300, 0); };
    for (const std::size_t count : {1, 2, 25})
    {
        std::vector<Vector> points(300);
        std::vector<Vector> centres(count);
        std::generate(points.begin(), points.end(), draw);
        std::generate(centres.begin(), centres.end(), draw);
        Clustering clustering(points, centres);
        for (std::size_t step = 0; step < 200; ++step)
        {
            const Vector to = centres[step % count] = draw();
            const double expectedM2 = Clustering(points, centres).GetCostM2();
            ASSERT_EQ(clustering.GetCostM2() + clustering.PriceMoveM2(step % count, to),
                      expectedM2);
            clustering.Move(step % count, to);
        }
    }
}

/// Whether the first of `alive` equal sensors is elected in round 11 with that draw, not having
/// led.
bool
ElectsInRoundEleven(const std::string& rule, uint32_t alive, double draw)
{
    ObjectFactory factory("ns3::wsn::LeachElection");
    factory.Set("Election", StringValue(rule));
    Ballot ballot{11, 0.05, 100, 1, {}};
    for (uint32_t sensor = 0; sensor < alive; ++sensor)
    {
        ballot.nominees.push_back({sensor, draw, {}, 1, 1});
    }
    factory.Create<Election>()->Elect(ballot);
    return ballot.nominees.front().elected;
}

/// Turns as head of the sensors that began with more energy than the least, and of the others.
std::pair<double, double>
CountTurns(const Simulated& run, double leastJ)
{
    std::pair<double, double> turns;
    const Table heads = run.Where("is_head", 1);
    for (const double node : heads.Get("node").values)
    {
        const auto row = static_cast<std::size_t>(node);
        const double initialJ = run.nodes.Get("energy_spent_j").values[row] +
                                run.nodes.Get("energy_left_j").values[row];
        ++(initialJ > 1.01 * leastJ ? turns.first : turns.second);
    }
    return turns;
}

constexpr const char* UNEQUAL =
    "field.nodes = 40\nprotocol.round_s = 2\nprotocol.head_fraction = 0.1\n"
    "[energy]\ninitial_j = 1000\nadvanced_share = 0.25\nadvanced_extra = 2";

} // namespace

TEST(Election, EachNodeIsHeadOnceInEveryCycle)
{
    for (const auto& [fraction, cycle] : {std::pair{"0.05", 20}, {"0.3", 4}, {"1", 1}})
    {
        const Simulated run = Simulate("field.nodes = 40\nprotocol.round_s = 5",
                                       {std::string("protocol.head_fraction=") + fraction,
                                        "rounds=" + std::to_string(3 * cycle)});
        const Table heads = run.Where("is_head", 1);
        std::map<std::pair<int, double>, int> turns;
        for (std::size_t row = 0; row < heads.Rows(); ++row)
        {
            ++turns[{(static_cast<int>(heads.Get("round").values[row]) - 1) / cycle,
                     heads.Get("node").values[row]}];
        }
        EXPECT_EQ(turns.size(), 3 * 40) << fraction;
        EXPECT_EQ(heads.Rows(), 3 * 40) << fraction;
    }
}

TEST(Election, TheThresholdsAreThePublishedOnes)
{
    // Round 11 is r = 10. Classic: 0.05 / (1 - 0.05 x 10). MIT with 60 alive: 5 / (60 - 5 x 10).
    EXPECT_TRUE(ElectsInRoundEleven("classic", 60, 0.0999));
    EXPECT_FALSE(ElectsInRoundEleven("classic", 60, 0.1001));
    EXPECT_TRUE(ElectsInRoundEleven("mit", 60, 0.4999));
    EXPECT_FALSE(ElectsInRoundEleven("mit", 60, 0.5001));
    EXPECT_TRUE(ElectsInRoundEleven("mit", 3, 0.9999));
}

TEST(Election, AnAttackedRunSharesLayoutAndElectionsWithItsCleanTwin)
{
    const std::string field = "rounds = 25\nprotocol.round_s = 5\n";
    const Simulated clean = Simulate(field);
    const Simulated attacked =
        Simulate(field + "[[attack]]\ntype = 'grayhole'\n[[attack]]\ntype = 'flooding'");
    EXPECT_EQ(clean.nodes.Get("x_m").values, attacked.nodes.Get("x_m").values);
    EXPECT_EQ(clean.records.Get("is_head").values, attacked.records.Get("is_head").values);
    EXPECT_NE(clean.records.Get("is_head").values,
              Simulate(field, {"seed=2"}).records.Get("is_head").values);
}

TEST(Election, DirectHasNoHeadsAndADosAttackerFloodsTheBaseStation)
{
    const Simulated run = Simulate("rounds = 3\nfield.nodes = 20\nprotocol.name = 'direct'\n"
                                   "traffic.packets_per_round = 13\n"
                                   "[[attack]]\ntype = 'dos'\nnodes = [0]\npackets_per_second = 2");
    EXPECT_EQ(Sum(run.records, "is_head") + Sum(run.records, "adv_received"), 0);
    EXPECT_THAT(run.Labelled("normal").Get("data_sent_to_bs").values, Each(13));
    EXPECT_THAT(run.Labelled("dos").Get("data_sent_to_bs").values,
                testing::AllOf(testing::SizeIs(3), Each(testing::Gt(100))));
}

TEST(Election, SepLetsSensorsLeadInProportionToTheirBatteries)
{
    // m = 0.25 and a = 2: the rest lead once in (1 + am) / P = 15 rounds, the advanced once in 5.
    const Simulated run = Simulate(UNEQUAL, {"protocol.name=sep", "rounds=30"});
    EXPECT_EQ(CountTurns(run, 1000), std::pair(10 * 6.0, 30 * 2.0));
}

TEST(Election, DeecFollowsTheEnergyThatIsLeft)
{
    const auto turnsOfFirst = [](double leftJ) {
        const Ptr<Election> deec = ObjectFactory("ns3::wsn::DeecElection").Create<Election>();
        int turns = 0;
        for (uint32_t round = 1; round <= 120; ++round)
        {
            Ballot ballot{round, 0.1, 2, 2, {{0, 0.5, {}, 2, leftJ}, {1, 0.5, {}, 2, 2 - leftJ}}};
            deec->Elect(ballot);
            turns += ballot.nominees.front().elected ? 1 : 0;
        }
        return turns;
    };
    EXPECT_EQ(turnsOfFirst(1), 12);
    EXPECT_EQ(turnsOfFirst(0.5), 6);
    EXPECT_EQ(turnsOfFirst(1.25), 15);
    EXPECT_NEAR(turnsOfFirst(1.8), 120 * 0.18, 1); // cycles of 5.6 rounds
}

TEST(Election, DeecWeighsASensorByTheEnergyThatItBeganWith)
{
    // Both have 1 J left, of 1 J and 3 J. Their shares are P/2 and 3P/2: once in 24 and 8 rounds.
    const Ptr<Election> deec = ObjectFactory("ns3::wsn::DeecElection").Create<Election>();
    std::array<int, 2> turns{};
    for (uint32_t round = 1; round <= 120; ++round)
    {
        Ballot ballot{round, 1.0 / 12, 2, 2, {{0, 0.5, {}, 1, 1}, {1, 0.5, {}, 3, 1}}};
        deec->Elect(ballot);
        for (const Nominee& nominee : ballot.nominees)
        {
            turns.at(nominee.sensor) += nominee.elected ? 1 : 0;
        }
    }
    EXPECT_THAT(turns, testing::ElementsAre(5, 15));
}

TEST(Election, LeachCPicksKHeadsOfAtLeastAverageEnergy)
{
    const Simulated run = Simulate("rounds = 40\nprotocol.name = 'leach-c'\nprotocol.round_s = 5\n"
                                   "energy.initial_j = 3.3");
    EXPECT_THAT(run.rounds.Get("heads").values, testing::AllOf(testing::SizeIs(40), Each(5)));
    for (int round = 2; round <= 40; ++round)
    {
        const Table before = run.Where("round", round - 1);
        const Table now = run.Where("round", round);
        for (std::size_t node = 0; node < now.Rows(); ++node)
        {
            // All pay alike for listening, between the last record and the election.
            if (now.Get("is_head").values[node] == 1)
            {
                EXPECT_GE(before.Get("energy_left_j").values[node],
                          Sum(before, "energy_left_j") / 100 - 1e-9);
            }
        }
    }
}

TEST(Election, UnderLeachCASensorLeadsOnlyIfItHearsItsAppointment)
{
    // Both copies of the list are lost in a quarter of the cases: 200 x 0.75, with a deviation
    // of 6.
    const Simulated run = Simulate(
        "rounds = 40\nprotocol.name = 'leach-c'\nprotocol.round_s = 5\nradio.loss_rate = 0.5");
    EXPECT_NEAR(Sum(run.rounds, "heads"), 150, 24);
}

TEST(Election, AnnealingComesCloseToTheBestHeads)
{
    const Ptr<UniformRandomVariable> random = CreateObject<UniformRandomVariable>();
    random->SetStream(1);
    constexpr std::size_t POINTS = 30;
    std::vector<Vector> points;
    std::vector<std::size_t> all;
    while (points.size() < POINTS)
    {
        all.push_back(points.size());
        const double x = random->GetValue(0, 100);
        points.emplace_back(x, random->GetValue(0, 100), 0);
    }
    const auto cost = [&](const std::vector<std::size_t>& heads) {
        double sum = 0;
        for (const Vector& point : points)
        {
            double least = INFINITY;
            for (const std::size_t head : heads)
            {
                least = std::min(least, DistanceSquaredM2(point, points[head]));
            }
            sum += least;
        }
        return sum;
    };
    double best = INFINITY;
    for (std::size_t i = 0; i < POINTS * POINTS * POINTS; ++i)
    {
        best = std::min(best, cost({i % POINTS, i / POINTS % POINTS, i / POINTS / POINTS}));
    }
    EXPECT_LE(cost(AnnealMedoids(points, all, 3, *random)), 1.02 * best);
}

TEST(Election, EveryProtocolWithHeadsIsOpenToTheAttacksOnHeads)
{
    for (const std::string protocol : {"leach-c", "sep", "deec"})
    {
        const Simulated run = Simulate(
            "rounds = 20\nfield.nodes = 40\nprotocol.round_s = 3\nprotocol.head_fraction = 0.1\n"
            "[[attack]]\ntype = 'blackhole'\nshare = 0.2\n"
            "[[attack]]\ntype = 'flooding'\nshare = 0.2\n"
            "[[attack]]\ntype = 'scheduling'\nshare = 0.2",
            {"protocol.name=" + protocol});
        for (const char* label : {"blackhole", "flooding", "scheduling"})
        {
            EXPECT_GT(run.Labelled(label).Rows(), 0) << protocol << ' ' << label;
        }
        EXPECT_GT(run.Lost(LossCause::Dropped), 0) << protocol;
    }
}

} // namespace ns3::wsn::test
