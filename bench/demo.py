# SPDX-License-Identifier: GPL-2.0-or-later
"""Scores the demo's detector in both views, as means over seeds."""

from collections.abc import Iterable
from functools import cache
from statistics import fmean
from typing import Any

from common import Bar, Table, call_job, run_parts

SEEDS = range(1, 11)
LEAST_MACRO_F1 = {"true": 0.95, "reported": 0.90}  # by view
TABLE = Table("Macro-F1 over six classes", *(f"`{view}`" for view in LEAST_MACRO_F1))


def detect(seed: int, *options: str) -> Any:
    (scores,) = call_job("run", "demo", "--seed", seed, "--threads", 1, *options)["ids"]
    return scores


@cache
def learn(view: str, seed: int) -> Any:
    """Leaves the model in the working folder."""
    return detect(seed, f"--set=ids.view={view}", f"--save-model={view}-{seed}.h5")


def print_row(what: str, scores: Iterable[float]) -> None:
    TABLE.row(what, *(f"{score:.3f}" for score in scores))


def learn_in_each_seed() -> list[Bar]:
    views = [[learn(view, seed) for seed in SEEDS] for view in LEAST_MACRO_F1]
    scores = [[run["macro_f1"] for run in runs] for runs in views]
    unseen = [[run["unseen_attackers"]["macro_f1"] for run in runs] for runs in views]
    fewest = min(
        one["support"]
        for runs in views
        for run in runs
        for one in run["classes"].values()
    )
    print_row(f"All test rows; no class has fewer than {fewest}", map(fmean, scores))
    print_row("The worst seed", map(min, scores))
    print_row("Without the attackers of the warm-up", map(fmean, unseen))
    return [
        Bar(f"Macro-F1 in the {view} view", fmean(of_view), "at least", least)
        for (view, least), of_view in zip(LEAST_MACRO_F1.items(), scores, strict=True)
    ]


def load_in_other_seeds() -> list[Bar]:
    """It has no bar."""
    first, *others = SEEDS
    means = []
    for view in LEAST_MACRO_F1:
        learn(view, first)
        load = f"--set=ids.load={view}-{first}.h5"
        means.append(fmean(detect(seed, load)["macro_f1"] for seed in others))
    seeds = f"seeds {others[0]} to {others[-1]}"
    print_row(f"Seed {first}'s model, loaded in {seeds}, all rounds", means)
    return []


if __name__ == "__main__":
    run_parts(__doc__, {"warm-up": learn_in_each_seed, "loaded": load_in_other_seeds})
