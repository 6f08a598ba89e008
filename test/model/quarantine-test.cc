// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/simulation.h"

#include "ns3/wsn-quarantine.h"
#include "ns3/wsn-simulation.h"

#include "ns3/double.h"
#include "ns3/object-factory.h"
#include "ns3/uinteger.h"

#include <cmath>
#include <set>

namespace ns3::wsn::test
{
namespace
{

using testing::ElementsAre;
using testing::Pair;

/// Node 0 alone is head, in every round.
constexpr const char* LONE_BLACKHOLE = R"(
rounds = 16
field.nodes = 6
protocol = {head_fraction = 1e-6, round_s = 5}
attack = [{type = "blackhole", nodes = [0], head_probability = 1}]
)";

struct Accused
{
    Simulated run;
    std::vector<std::pair<uint32_t, uint32_t>> bans; ///< the round of listing, and the ban's last
};

Accused
Accuse(uint32_t node,
       const std::set<uint32_t>& rounds,
       double halfLifeRounds,
       const std::vector<std::string>& overrides = {})
{
    Accused accused;
    accused.run = Simulate(LONE_BLACKHOLE, overrides, [&](Simulation& simulation) {
        const auto quarantine = CreateObjectWithAttributes<Quarantine>("BanRounds",
                                                                       UintegerValue(3),
                                                                       "EvidenceHalfLifeRounds",
                                                                       DoubleValue(halfLifeRounds));
        quarantine->Guard(simulation.GetNetwork());
        Connect<uint32_t, uint32_t, uint32_t>(quarantine,
                                              "Listed",
                                              [&](uint32_t, uint32_t round, uint32_t last) {
                                                  accused.bans.emplace_back(round, last);
                                              });
        Connect<uint32_t>(simulation.GetNetwork(),
                          "RoundEnd",
                          [&, judge = PeekPointer(quarantine)](uint32_t round) {
                              if (rounds.count(round) > 0)
                              {
                                  judge->Accuse(node, 1);
                              }
                          });
    });
    return accused;
}

TEST(Quarantine, EvidenceAddsUpAndBansExpireButLengthen)
{
    const Accused accused = Accuse(0, {1, 3, 8}, 60);
    EXPECT_THAT(accused.bans, ElementsAre(Pair(3, 6), Pair(8, 14)));
    EXPECT_THAT(accused.run.Where("node", 0).Get("join_received").values,
                ElementsAre(5, 5, 5, 0, 0, 0, 5, 5, 0, 0, 0, 0, 0, 0, 5, 5));
}

TEST(Quarantine, OldEvidenceFades)
{
    EXPECT_THAT(Accuse(0, {1, 5, 9}, 1).bans, testing::IsEmpty());
}

/// The sensors that are listed if `judge` is called as each round ends.
std::set<uint32_t>
ListBy(const std::function<void(Quarantine&, uint32_t round)>& judge, Notes& notes)
{
    std::set<uint32_t> listed;
    const auto quarantine =
        CreateObjectWithAttributes<Quarantine>("EvidenceHalfLifeRounds", DoubleValue(1));
    Simulate(LONE_BLACKHOLE, {}, [&](Simulation& simulation) {
        quarantine->Guard(simulation.GetNetwork());
        Connect<uint32_t, uint32_t, uint32_t>(
            quarantine,
            "Listed",
            [&](uint32_t node, uint32_t, uint32_t) { listed.insert(node); });
        Connect<uint32_t>(simulation.GetNetwork(), "RoundEnd", [&](uint32_t round) {
            judge(*quarantine, round);
        });
    });
    notes = quarantine->GetNotes();
    EXPECT_EQ(quarantine->GetSuspendedRounds(), notes.empty() ? 0U : 16U);
    return listed;
}

TEST(Quarantine, EvidenceAgainstAHeadFadesOnlyWithItsBlamelessTurns)
{
    Notes notes;
    const auto judge = [](Quarantine& quarantine, uint32_t round) {
        for (const uint32_t node : {1, 2})
        {
            if (round == 1 || round == 15)
            {
                quarantine.NoteHead(node);
                quarantine.Accuse(node, 1);
            }
        }
        if (round == 8)
        {
            quarantine.NoteHead(2);
        }
    };
    EXPECT_THAT(ListBy(judge, notes), ElementsAre(1));
}

TEST(Quarantine, NobodyIsListedWhileMostSensorsAreSuspects)
{
    for (const uint32_t suspects : {3, 4})
    {
        Notes notes;
        const auto judge = [&](Quarantine& quarantine, uint32_t /*round*/) {
            for (uint32_t node = 0; node < suspects; ++node)
            {
                quarantine.Accuse(node, 1);
            }
        };
        EXPECT_EQ(ListBy(judge, notes).size(), suspects == 3 ? 3U : 0U);
        EXPECT_EQ(notes.size(), suspects == 3 ? 0U : 1U);
    }
}

TEST(Quarantine, TheBlacklistTravelsByRadio)
{
    // Half of the frames are lost, so some sensors miss both copies, and still try to join.
    const Accused accused =
        Accuse(0,
               {1, 2},
               60,
               {"field.nodes=200", "radio.loss_rate=0.5", "rounds=3", "protocol.round_s=10"});
    EXPECT_NEAR(Sum(accused.run.Where("round", 3), "join_sent"),
                199 * 0.25 * 0.5,
                4 * std::sqrt(199 * 0.125 * 0.875));
}

TEST(Quarantine, AnHonestHeadTurnsAwayAListedMemberAndAnAttackerDoesNot)
{
    const Accused byAttacker = Accuse(1, {1, 2}, 60, {"rounds=3"});
    EXPECT_EQ(Sum(byAttacker.run.Where("round", 3), "join_received"), 5);

    const Accused byHonest =
        Accuse(1,
               {1, 2},
               60,
               {"rounds=5", "attack=[]", "field.nodes=40", "protocol.head_fraction=0.05"});
    const Table listed = byHonest.run.Where("node", 1);
    EXPECT_EQ(Sum(listed.Select({0, 1}), "schedule_received"), 2);
    EXPECT_THAT(listed.Select({2, 3, 4}).Get("head_id").values,
                testing::Each(testing::AnyOf(-1, 1)));
}

} // namespace
} // namespace ns3::wsn::test
