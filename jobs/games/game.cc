// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/games/game.h"

#include "helper/scenario/shipped-scenarios.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{

Game::Game(const std::string& scenario, const std::vector<std::string>& overrides, Notes& notes)
    : m_scenario(ReadScenario(FindScenario(scenario), overrides, notes))
{
}

const Game::Spaces&
Game::GetSpaces() const
{
    return m_spaces;
}

Game::Turn
Game::Reset(int64_t seed, Notes& notes)
{
    if (seed < 0 || seed > MAX_SEED)
    {
        throw Error(fmt::format("the seed is {}. Give one from 0 to {}.", seed, MAX_SEED));
    }
    Close();
    const Scenario scenario = Prepare(seed, notes);
    m_seed = scenario.seed;
    m_simulation = std::make_unique<Simulation>(scenario, notes);
    Turn first = Play(std::vector<double>(m_spaces.players));
    if (first.last)
    {
        throw Error(fmt::format("{}: the network ends with its first round, and an episode needs "
                                "two. Give it more rounds, or more energy.",
                                m_scenario.source));
    }
    return first;
}

Game::Turn
Game::Step(const std::vector<double>& action)
{
    if (!m_simulation)
    {
        throw Error("no episode is under way. Call reset first.");
    }
    const auto isChoice = [choices = m_spaces.choices](double choice) {
        return choice >= 0 && choice < choices && choice == std::floor(choice);
    };
    if (action.size() != m_spaces.players || !std::all_of(action.begin(), action.end(), isChoice))
    {
        throw Error(fmt::format("an action is {} whole numbers, each from 0 to {}.",
                                m_spaces.players,
                                m_spaces.choices - 1));
    }
    return Play(action);
}

Game::Turn
Game::Play(const std::vector<double>& action)
{
    // If the round is broken off, the simulation ends with this function.
    std::unique_ptr<Simulation> simulation = std::move(m_simulation);
    LeachNetwork& network = *simulation->GetNetwork();
    if (network.GetRound() == 0)
    {
        Attach(network);
    }
    Apply(action, network);
    const Ledger before = network.GetLedger();
    simulation->Step();
    const Ledger after = network.GetLedger();

    const auto sensed = static_cast<double>(after.sensed.honest - before.sensed.honest);
    const double delivery =
        sensed > 0 ? (after.delivered.honest - before.delivered.honest) / sensed : 0;
    Turn turn = Observe(network, delivery);
    turn.info.insert({{"seed", m_seed}, {"round", network.GetRound()}, {"delivery", delivery}});
    turn.died = network.HasDied();
    turn.last = network.IsLastRound();
    if (!turn.last)
    {
        m_simulation = std::move(simulation);
    }
    return turn;
}

void
Game::Close()
{
    m_simulation.reset();
}

} // namespace ns3::wsn
