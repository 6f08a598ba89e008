# SPDX-License-Identifier: GPL-2.0-or-later
"""The two Gymnasium environments. doc/guides/environments.md describes their spaces and rewards."""

import os
import sys
import weakref
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, TypeVar

import gymnasium
import numpy as np
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from . import _core
from ._lock import library
from ._models import Models
from ._words import Path, Settings, assignments, each

Array = NDArray[Any]
Turn = tuple[Array, float, bool, bool, dict[str, Any]]
T = TypeVar("T")


def with_whole_numbers(turn: Turn) -> Turn:
    turn[4].update(seed=int(turn[4]["seed"]), round=int(turn[4]["round"]))
    return turn


class GameEnv(gymnasium.Env[Array, Array], EzPickle):
    """One step is one round.

    Attributes:
        columns: The names of an observation's columns.
    """

    metadata = {"render_modes": []}  # noqa: RUF012

    # The process and the environment of the latest episode.
    _latest: ClassVar[tuple[int, "weakref.ref[GameEnv]"] | None] = None

    def __init__(
        self,
        make: Callable[[], _core.Game],
        models: Models,
        plugin: Any,
        render_mode: None,
    ) -> None:
        self.render_mode = render_mode
        self._models = models
        self._plugins = [os.path.abspath(file) for file in each(plugin)]
        self._game = self._with_user_code(make)
        self._players, self.columns, self._choices = self._game.spaces()
        most = float(np.finfo(np.float32).max)
        shape = (self._players, len(self.columns))
        self.observation_space = gymnasium.spaces.Box(-most, most, shape, np.float32)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Plays round 1 on the network of that seed, or else of a seed that it draws."""
        super().reset(seed=seed)
        network = int(self.np_random.integers(2**40)) if seed is None else seed
        with library:
            self._end_inherited_episode()
            turn = self._with_user_code(
                lambda: self._game.reset(min(network, sys.maxsize))
            )
            GameEnv._latest = (os.getpid(), weakref.ref(self))
        return turn[0], with_whole_numbers(turn)[4]

    def step(self, action: Array) -> Turn:
        with library:
            return with_whole_numbers(self._game.step(action))

    def close(self) -> None:
        """Ends the episode, so that another simulation can begin in this process."""
        with library:
            self._game.close()

    def _with_user_code(self, work: Callable[[], T]) -> T:
        """Once a network is assembled, it needs the registries no more."""

        def register_and_work() -> T:
            self._models.register(self._plugins)
            return work()

        with library:
            return _core.with_registrations(register_and_work)

    @staticmethod
    def _end_inherited_episode() -> None:
        """A forked process, as of AsyncVectorEnv, has a copy of its parent's."""
        process, latest = GameEnv._latest or (os.getpid(), lambda: None)
        if process != os.getpid() and (inherited := latest()) is not None:
            inherited.close()


class DefendEnv(GameEnv):
    """The agent sees the reported view, and says who is on the next round's blacklist."""

    def __init__(
        self,
        scenario: Path = "defence",
        set: Settings | None = None,
        false_alarm_cost: float = 1,
        plugin: Path | Iterable[Path] | None = None,
        render_mode: None = None,
    ) -> None:
        def make() -> _core.Game:
            overrides = list(assignments(set))
            return _core.defence_game(
                os.fsencode(scenario), overrides, false_alarm_cost
            )

        EzPickle.__init__(self, scenario, set, false_alarm_cost, plugin)
        super().__init__(make, Models(None), plugin, render_mode)
        self.action_space = gymnasium.spaces.MultiBinary(self._players)


class AttackEnv(GameEnv):
    """The agent has each attacker behave (0), attack (1), or also seize the lead (2)."""

    def __init__(
        self,
        scenario: Path = "defence",
        set: Settings | None = None,
        model: Any = None,
        plugin: Path | Iterable[Path] | None = None,
        render_mode: None = None,
    ) -> None:
        models = Models(model)

        def make() -> _core.Game:
            chosen = {"ids.model": models.names} if models.names else {}
            overrides = [*assignments(set), *assignments(chosen)]
            return _core.attack_game(os.fsencode(scenario), overrides)

        EzPickle.__init__(self, scenario, set, model, plugin)
        super().__init__(make, models, plugin, render_mode)
        self.action_space = gymnasium.spaces.MultiDiscrete(
            [self._choices] * self._players
        )
