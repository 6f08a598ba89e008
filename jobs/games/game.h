// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_GAME_H
#define WSN_GAME_H

#include "ns3/wsn-simulation.h"

#include <memory>

namespace ns3::wsn
{

/// A scenario in which an agent plays one side, one step a round.
class Game
{
  public:
    /// An observation has a row for each player, and an action has a choice for each.
    struct Spaces
    {
        std::size_t players;
        std::vector<std::string> columns;
        int32_t choices; ///< numbered from 0
    };

    /// The outcome of one round.
    struct Turn
    {
        Matrix observation; ///< [players][columns], all finite
        double reward{0};
        std::map<std::string, double> info{};
        bool died{false}; ///< too few sensors are left
        bool last{false}; ///< the episode is over, for that reason or because the rounds are
    };

    virtual ~Game() = default;

    /// They need no simulator, so a game can be described while another is played.
    const Spaces& GetSpaces() const;

    /// Begins an episode on the network of that seed, and plays its first round with the choice 0.
    Turn Reset(int64_t seed, Notes& notes);
    /// Plays one round. An episode gives the simulator back when it is over, or if this throws.
    Turn Step(const std::vector<double>& action);
    /// Ends the episode, if there is one.
    void Close();

  protected:
    /// `scenario` is a file, or the name of a shipped one.
    Game(const std::string& scenario, const std::vector<std::string>& overrides, Notes& notes);

    /// The scenario of an episode. No simulation is alive when it is called.
    virtual Scenario Prepare(uint64_t seed, Notes& notes) = 0;
    /// Meets the episode's network before its first round.
    virtual void Attach(LeachNetwork& network) = 0;
    virtual void Apply(const std::vector<double>& action, LeachNetwork& network) = 0;
    /// `delivery` is the round's delivered readings as a share of its sensed ones.
    virtual Turn Observe(const LeachNetwork& network, double delivery) const = 0;

    Scenario m_scenario;
    Spaces m_spaces{}; ///< a subclass sets them when it is made

  private:
    Turn Play(const std::vector<double>& action);

    std::unique_ptr<Simulation> m_simulation;
    uint64_t m_seed{0};
};

/// The agent takes the detector's place: it sees the reported view, and writes the blacklist. Its
/// reward is the delivery, less `falseAlarmCost` times the share of honest sensors on the list.
std::unique_ptr<Game> MakeDefenceGame(const std::string& scenario,
                                      const std::vector<std::string>& overrides,
                                      double falseAlarmCost,
                                      Notes& notes);

/// The agent gives each attacker an Attack::Order, and sees what the attackers know. The scenario's
/// first detector defends the network. The reward is the share of readings that are not delivered.
std::unique_ptr<Game> MakeAttackGame(const std::string& scenario,
                                     const std::vector<std::string>& overrides,
                                     Notes& notes);

} // namespace ns3::wsn

#endif // WSN_GAME_H
