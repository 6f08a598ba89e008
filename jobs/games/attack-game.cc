// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/names.h"
#include "ids/provenance/provenance.h"
#include "jobs/games/game.h"

#include "ns3/wsn-attack.h"
#include "ns3/wsn-judges.h"

#include "ns3/node.h"
#include "ns3/uinteger.h"

#include <fmt/format.h>

#include <algorithm>
#include <cfloat>

namespace ns3::wsn
{
namespace
{

/// What a sensor knows at the end of a round, by the columns' names.
std::vector<std::pair<std::string, double>>
KnowledgeOf(const RoundCounters& counters, bool listed, std::size_t listSize, double energyLeftJ)
{
    return {{"alive", 1},
            {"blacklisted", listed},
            {"blacklist_size", listSize},
            {"is_head", counters.isHead},
            {"adv_received", counters.advertsReceived},
            {"join_received", counters.joinsReceived},
            {"schedule_received", counters.schedulesReceived},
            {"data_sent", counters.dataSent},
            {"data_received", counters.dataReceived},
            {"data_sent_to_bs", counters.dataSentToBaseStation},
            {ENERGY_LEFT_COLUMN, std::min<double>(energyLeftJ, FLT_MAX)}};
}

class AttackGame : public Game
{
  public:
    AttackGame(const std::string& scenario, const std::vector<std::string>& overrides, Notes& notes)
        : Game(scenario, overrides, notes)
    {
        for (const Scenario::Attackers& attackers : m_scenario.attacks)
        {
            m_spaces.players += attackers.nodes.size() + attackers.drawn;
        }
        for (const auto& [name, value] : KnowledgeOf({}, false, 0, 0))
        {
            m_spaces.columns.push_back(name);
        }
        m_spaces.choices = static_cast<int32_t>(Attack::Order::Seize) + 1;

        if (m_spaces.players == 0 || !m_scenario.detection)
        {
            Refuse("needs attackers to steer, and a detector. Add [[attack]] and [ids].");
        }
        Scenario::Detection& detection = *m_scenario.detection;
        detection.models.resize(1);
        detection.tests = {""};
        m_scenario.defence.isolates = true;
        m_scenario.defence.reroutes = false; // which would leave the attackers nothing to win

        const ModelChoice& model = detection.models.front();
        const bool judge = !model.name.empty() && IsJudge(model.name);
        if ((judge && CreateJudge({model.name, model.params})->Learns()) ||
            dynamic_cast<const UintegerValue&>(*detection.settings.at("RetrainEvery")).Get() > 0)
        {
            Refuse(
                "needs a detector that is the same in every episode. Choose a classifier without "
                "retrain_every, or a judge that does not learn.");
        }
        if (judge)
        {
            detection.settings["WarmupRounds"] = Create<UintegerValue>(0);
        }
        m_untrained = !judge;
    }

  private:
    [[noreturn]] void Refuse(const char* problem) const
    {
        throw Error(fmt::format("{}: the attacker's game {}", m_scenario.source, problem));
    }

    /// Fits the detector once, as a run of the scenario would, whatever the episodes' seeds are.
    void Train(Scenario::Detection& detection, Notes& notes)
    {
        Simulation simulation(m_scenario, notes);
        const Detector& detector = *simulation.GetDetectors().front();
        for (uint32_t round = 0; round < std::max(1U, detector.GetWarmupRounds()); ++round)
        {
            simulation.Step();
        }
        if (detector.GetJudge().GetPipeline() == nullptr)
        {
            Refuse("could not train its detector. Let an attack act in the warm-up, and let the "
                   "run outlast that.");
        }
        detection.fitted = *detector.GetJudge().GetPipeline();
        detection.simulations.clear();
        detection.datasets.clear();
        m_untrained = false;
    }

    Scenario Prepare(uint64_t seed, Notes& notes) override
    {
        if (m_untrained && m_scenario.detection)
        {
            Train(*m_scenario.detection, notes);
        }
        Scenario episode = m_scenario;
        // The detector never meets a network that it learned from.
        const bool known =
            episode.detection && episode.detection->fitted &&
            IsAmong(std::to_string(seed), episode.detection->fitted->GetProvenance().seeds);
        episode.seed = known ? MAX_SEED - seed : seed;
        return episode;
    }

    void Attach(LeachNetwork& network) override
    {
        m_attackers.clear();
        for (const Ptr<LeachSensor>& sensor : network.GetSensors())
        {
            if (sensor->IsCompromised())
            {
                m_attackers.push_back(sensor->GetId());
            }
        }
    }

    void Apply(const std::vector<double>& action, LeachNetwork& network) override
    {
        for (std::size_t i = 0; i < m_attackers.size(); ++i)
        {
            network.GetSensors()[m_attackers[i]]->GetNode()->GetObject<Attack>()->Steer(
                static_cast<Attack::Order>(static_cast<int>(action[i])));
        }
    }

    Turn Observe(const LeachNetwork& network, double delivery) const override
    {
        Matrix view(m_spaces.players, m_spaces.columns.size());
        for (std::size_t i = 0; i < view.rows; ++i)
        {
            const LeachSensor& sensor = *network.GetSensors()[m_attackers[i]];
            const std::vector<RadioAddress>& list = sensor.GetHeardBlacklist();
            const Radio& radio = sensor.GetRadio();
            const bool listed =
                std::binary_search(list.begin(), list.end(), radio.GetRadioAddress());
            float* cell = view.Row(i);
            for (const auto& [name, value] :
                 KnowledgeOf(sensor.GetCounters(), listed, list.size(), radio.GetEnergyLeftJ()))
            {
                *cell++ = sensor.IsAlive() ? static_cast<float>(value) : 0;
            }
        }
        return {std::move(view), 1 - delivery};
    }

    bool m_untrained{false};
    std::vector<uint32_t> m_attackers; ///< in the order of their numbers
};

} // namespace

std::unique_ptr<Game>
MakeAttackGame(const std::string& scenario, const std::vector<std::string>& overrides, Notes& notes)
{
    return std::make_unique<AttackGame>(scenario, overrides, notes);
}

} // namespace ns3::wsn
