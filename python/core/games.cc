// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/games/game.h"
#include "python/core/bindings.h"
#include "python/core/long-work.h"

namespace ns3::wsn::python
{
namespace
{

using Overrides = std::vector<std::string>;

/// In the order in which Gymnasium's step gives them.
py::tuple
ToTuple(Game::Turn turn)
{
    return py::make_tuple(ToArray(std::move(turn.observation)),
                          turn.reward,
                          turn.died,
                          turn.last && !turn.died,
                          turn.info);
}

} // namespace

void
BindGames(py::module_& core)
{
    py::class_<Game>(core, "Game")
        .def("spaces",
             [](const Game& game) {
                 const Game::Spaces& spaces = game.GetSpaces();
                 return py::make_tuple(spaces.players, spaces.columns, spaces.choices);
             })
        .def("reset",
             [](Game& game, int64_t seed) {
                 return ToTuple(ComputeLong([&](Notes& notes) { return game.Reset(seed, notes); }));
             })
        .def("step",
             [](Game& game, const py::object& action) {
                 const std::vector<double> choices = ToVector<double>(action);
                 return ToTuple(ComputeLong([&](Notes&) { return game.Step(choices); }));
             })
        .def("close", &Game::Close);

    core.def("defence_game", [](const std::string& scenario, const Overrides& set, double cost) {
        return ComputeLong(
            [&](Notes& notes) { return MakeDefenceGame(scenario, set, cost, notes); });
    });
    core.def("attack_game", [](const std::string& scenario, const Overrides& set) {
        return ComputeLong([&](Notes& notes) { return MakeAttackGame(scenario, set, notes); });
    });
}

} // namespace ns3::wsn::python
