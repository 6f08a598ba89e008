// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/harness/program-fixture.h"

namespace ns3::wsn::test
{
namespace
{

using testing::HasSubstr;

class FieldDefence : public ProgramFixture
{
  protected:
    void Train(const std::string& settings = "") const
    {
        Succeed("run defence --set rounds=1 --save-model model.h5 --no-report " + settings);
    }

    Json Defend(const std::string& settings) const
    {
        return Succeed("run defence --set ids.load=model.h5 --seed 5 --no-report " + settings);
    }

    /// The detector learns from a warm-up in which the attackers already act.
    Json DefendUnlabelled(const std::string& model, const std::string& attack) const
    {
        return Succeed("run defence --no-report --set ids.train_on=warmup --set "
                       "ids.warmup_rounds=5 --set ids.signs=auto --set rounds=65 --model " +
                       model + " --set " + ShellWord("attack=[{" + attack + "}]"));
    }
};

TEST_F(FieldDefence, OneSavedModelGuardsOtherNetworksAgainstAttacksThatLie)
{
    Train();
    for (const char* network :
         {"protocol.data_bytes=100", "field.base_station_m=[50,50]", "protocol.round_s=20"})
    {
        const Json run = Defend("--set rounds=10 --set " + ShellWord(network));
        EXPECT_EQ(run["attackers_isolated"], 20) << network;
        EXPECT_EQ(run["honest_nodes_isolated"], 0) << network;
    }
    for (const char* attack : {"type='dos', share=0.05, packets_per_second=5, lies='self'",
                               "type='grayhole', share=0.2",
                               "type='jamming', share=0.01, mode='random'"})
    {
        const Json run = Defend("--set rounds=25 --compare --set " +
                                ShellWord(std::string("attack=[{") + attack + "}]"));
        EXPECT_GE(run["comparison"]["defended"]["recovery"], 0.85) << attack;
        EXPECT_EQ(run["honest_nodes_isolated"], 0) << attack;
    }
}

TEST_F(FieldDefence, HonestTroubleBlacklistsNobody)
{
    Train();
    for (const char* trouble : {"radio.range_m=150",
                                "field.tiles=[2,2]",
                                "field.speed_mps=0.2",
                                "protocol.head_fraction=0.3"})
    {
        const Json run =
            Defend("--set ids.response=isolate --set attack=[] --set " + ShellWord(trouble));
        EXPECT_LT(run["delivery_ratio"], 0.995) << trouble;
        EXPECT_EQ(run["honest_nodes_isolated"], 0) << trouble;
    }
}

TEST_F(FieldDefence, TheHeadlineSaysIfItShortensTheNetworksLife)
{
    const std::string dog =
        "run grayhole --compare --no-report --set traffic.packets_per_round=1 --set "
        "'ids={model=\"watchdog\", warmup_rounds=0, response=\"reroute\"}'";
    EXPECT_THAT(Printed(dog), testing::Not(HasSubstr("sooner")));
    EXPECT_THAT(Printed(dog + " --set energy.initial_j=0.3"), HasSubstr("sooner"));
}

TEST_F(FieldDefence, AModelWithUnitsBlacklistsNobodyOnAnotherKindOfNetworkAndSaysSo)
{
    Train("--model random-forest --set ids.signs=none --set " +
          ShellWord("ids.train_on=" + SourcePath("scenarios/training/elected.toml").string()));
    EXPECT_EQ(Defend("--set rounds=10")["attackers_isolated"], 20);

    const Json away = Defend("--set protocol.data_bytes=100");
    EXPECT_EQ(away["honest_nodes_isolated"], 0);
    EXPECT_THAT(away["notes"].dump(), HasSubstr("another kind of network"));
}

TEST_F(FieldDefence, DetectorsWithoutLabelsLearnFromAWarmUpUnderAttack)
{
    for (const char* attack : {"type='blackhole', share=0.1, head_probability=1",
                               "type='grayhole', share=0.1",
                               "type='dos', share=0.05, packets_per_second=5"})
    {
        const Json run = DefendUnlabelled("anomaly", attack);
        EXPECT_EQ(run["harmful_attackers_isolated"], run["harmful_attackers"]) << attack;
        EXPECT_GT(run["harmful_attackers"], 0) << attack;
        EXPECT_EQ(run["honest_nodes_isolated"], 0) << attack;
    }
    const Json run = DefendUnlabelled("reputation", "type='blackhole', share=0.1");
    EXPECT_EQ(run["attackers_isolated"], 10);
    EXPECT_EQ(run["honest_nodes_isolated"], 0);
}

TEST_F(FieldDefence, AnUnseenAttackIsKeptOutOfTrainingAndScoredAsFlaggedOrNot)
{
    m_scratch.Write("two.toml",
                    "rounds = 40\nattack = [{type = 'blackhole', share = 0.1}, "
                    "{type = 'flooding', share = 0.1}]");
    Succeed("run two.toml --out run --no-report");
    const std::string evaluate = "evaluate run/records.h5 --folds 2 --resample none ";
    const Json results = Succeed(
        evaluate + "--model decision-tree,hybrid,anomaly --unseen flooding --out e")["results"];
    EXPECT_EQ(results[0]["unseen"]["flooding"]["rows"], 20);
    EXPECT_EQ(results[0]["unseen"]["flooding"]["recall"], 0);
    EXPECT_EQ(results[1]["unseen"]["flooding"]["recall"], 1);
    EXPECT_EQ(results[2]["unseen"]["flooding"]["recall"], 1);
    EXPECT_EQ(results[2]["head_auc"], 1);
    EXPECT_THAT(ReadFile(m_scratch / "e/report.html"), HasSubstr("were not in training"));

    EXPECT_EQ(Succeed("evaluate run/records.h5 --model anomaly")["options"]["resample"], "none");
    EXPECT_EQ(Succeed(evaluate + "--model anomaly --unseen each")["results"][0]["unseen"].size(),
              2U);
    ExpectRefusal(evaluate + "--unseen floding", "flooding");
    ExpectRefusal(evaluate + "--signs only --features adv_sent", "Leave one out");
    ExpectRefusal("resample run/records.h5 even.csv --signs add", "whole rounds");
    ExpectRefusal(evaluate + "--unseen normal", "Name an attack");
}

TEST_F(FieldDefence, ComparisonsAndSweepsShowWhatTheThresholdCosts)
{
    // Each round gives the watchdog one accusation, and a head that is always accused has no
    // fading.
    m_scratch.Write(
        "dog.toml",
        "rounds = 8\nattack = [{type = 'blackhole', share = 0.1, head_probability = 1}]\n"
        "ids = {model = 'watchdog', warmup_rounds = 0, response = 'isolate'}\n");
    Succeed("run dog.toml --compare --out run");
    EXPECT_THAT(Query("run",
                      "SELECT evidence_threshold, CAST(rounds_to_detection AS INT) FROM thresholds "
                      "ORDER BY 1"),
                testing::ElementsAre("0.3|1", "0.6|1", "1.2|2", "2.4|3", "4.8|5"));
    EXPECT_THAT(Printed("sweep dog.toml --set 'sweep.ids.evidence_threshold=[0.5, 3]' --out sweep"),
                HasSubstr("attackers_isolated"));
    for (const char* folder : {"run", "sweep"})
    {
        EXPECT_THAT(ReadFile(m_scratch / folder / "report.html"),
                    HasSubstr("Attackers caught against honest sensors banned"));
    }
}

} // namespace
} // namespace ns3::wsn::test
