# SPDX-License-Identifier: GPL-2.0-or-later
"""Scores the demo's detector in both views, as means over seeds."""

from collections.abc import Iterable
from functools import cache
from statistics import fmean
from typing import Any

from common import Bar, Table, call_job, run_parts

SEEDS = range(1, 11)
LEAST_MACRO_F1 = {"true": 0.95, "reported": 0.95}  # by view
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
    fewest = min(
        one["support"]
        for runs in views
        for run in runs
        for one in run["classes"].values()
    )
    print_row(f"All test rows; no class has fewer than {fewest}", map(fmean, scores))
    print_row("The worst seed", map(min, scores))
    return [
        Bar(f"Macro-F1 in the {view} view", fmean(of_view), "at least", least)
        for (view, least), of_view in zip(LEAST_MACRO_F1.items(), scores, strict=True)
    ]


def drop_nothing() -> list[Bar]:
    """The control: grayholes that behave cannot be found."""
    idle = "--set=attack.grayhole.drop_probability=1e-9"
    worst = {
        view: max(
            detect(seed, idle, f"--set=ids.view={view}")["classes"]["grayhole"][
                "recall"
            ]
            for seed in SEEDS
        )
        for view in LEAST_MACRO_F1
    }
    print_row(
        "Recall of grayholes that drop nothing, in the worst seed", worst.values()
    )
    return [
        Bar(f"Idle grayholes found in the {view} view", recall, "at most", 0.1)
        for view, recall in worst.items()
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


PARTS = {
    "warm-up": learn_in_each_seed,
    "control": drop_nothing,
    "loaded": load_in_other_seeds,
}

if __name__ == "__main__":
    run_parts(__doc__, PARTS)
