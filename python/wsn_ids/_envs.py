# SPDX-License-Identifier: GPL-2.0-or-later
"""The two Gymnasium environments. doc/environments.md describes their spaces and rewards."""

import os
import weakref
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, TypeVar

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import _core
from ._lock import library
from ._models import Models
from ._words import Path, Settings, assignments, each

Array = NDArray[Any]
Turn = tuple[Array, float, bool, bool, dict[str, Any]]
T = TypeVar("T")


class GameEnv(gymnasium.Env[Array, Array]):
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
        self._registrations = _core.Registrations()
        with library:
            try:
                self._game = self._with_user_code(make)
            finally:
                self._registrations.undo()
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
            self.close()
            self._end_inherited_episode()
            turn = self._play(
                lambda: self._with_user_code(lambda: self._game.reset(network))
            )
            GameEnv._latest = (os.getpid(), weakref.ref(self))
        return turn[0], turn[4]

    def step(self, action: Array) -> Turn:
        with library:
            return self._play(lambda: self._game.step(action))

    def close(self) -> None:
        """Ends the episode, so that another simulation can begin in this process."""
        with library:
            self._game.close()
            self._registrations.undo()

    def _with_user_code(self, work: Callable[[], T]) -> T:
        def register_and_work() -> T:
            self._models.register(self._plugins)
            return work()

        return self._registrations.collect(register_and_work)

    def _play(self, play: Callable[[], Turn]) -> Turn:
        try:
            turn = play()
        finally:
            if not self._game.is_playing():
                self._registrations.undo()
        turn[4].update(seed=int(turn[4]["seed"]), round=int(turn[4]["round"]))
        return turn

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

        super().__init__(make, models, plugin, render_mode)
        self.action_space = gymnasium.spaces.MultiDiscrete(
            [self._choices] * self._players
        )
