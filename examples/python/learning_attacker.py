# SPDX-License-Identifier: GPL-2.0-or-later
"""Blackholes learn by trial how many of them should strike in a round.

Attacking all at once gets them all blacklisted. The learner is the cross-entropy method.
"""

from typing import Any

import gymnasium
import numpy as np
import wsn_ids  # noqa: F401 (it registers the environments)
from numpy.typing import NDArray

ROUNDS = 20
BEHAVE, SEIZE = 0, 2

env = gymnasium.make(
    "wsn_ids/Attack-v0", scenario="defence", set={"rounds": ROUNDS, "field.nodes": 50}
)
blacklisted = env.get_wrapper_attr("columns").index("blacklisted")


def play(share: float, seed: int) -> float:
    """In each round, that share of the attackers strikes, of those that are not blacklisted."""
    seen, _ = env.reset(seed=seed)
    harm, over = 0.0, False
    while not over:
        free = np.flatnonzero(seen[:, blacklisted] == 0)
        action: NDArray[Any] = np.full(len(seen), BEHAVE)
        action[free[: round(share * len(seen))]] = SEIZE
        seen, reward, died, ended, _ = env.step(action)
        harm, over = harm + float(reward), died or ended
    return harm / (ROUNDS - 1)


random = np.random.default_rng(1)
mean, spread = 0.7, 0.4
for generation in range(5):
    shares = np.clip(random.normal(mean, spread, 12), 0, 1)
    harms = [play(share, seed=generation) for share in shares]
    best = shares[np.argsort(harms)[-4:]]
    mean, spread = best.mean(), best.std() + 0.05

unseen = range(100, 110)
print(f"Learned share: {mean:.2f}")
print(f"Readings lost, all at once: {np.mean([play(1, seed) for seed in unseen]):.3f}")
print(
    f"Readings lost, as learned: {np.mean([play(mean, seed) for seed in unseen]):.3f}"
)
