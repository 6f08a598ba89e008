# SPDX-License-Identifier: GPL-2.0-or-later
"""Times the Python package beside the same work in C++. Run it with `./wsn-ids python`."""

import statistics
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import wsn_ids
from common import MIB, Bar, Table, bench_program, execute, rounded, run_parts, timed
from peers import in_seconds, read_wsn_ds, run_ours, usual_split

TABLE = Table("Work", "From Python", "In C++", "Speed, as a share of C++'s")
TURNS = 5  # each side's best counts, and the sides take turns


def compare(what: str, python: Callable[[], float], native: Callable[[], float]) -> Bar:
    """Both functions give seconds."""
    turns = [(python(), native()) for _ in range(TURNS)]
    python_s, native_s = map(min, zip(*turns, strict=True))
    bar = Bar(what, native_s / python_s, "at least", 0.9)
    TABLE.row(what, in_seconds(python_s), in_seconds(native_s), f"{bar.figure:.2f}")
    return bar


def compare_stepping() -> list[Bar]:
    rounds = 300
    settings = [f"rounds={rounds}", "energy.initial_j=1000"]
    env = gymnasium.make("wsn_ids/Defend-v0", set=settings)
    nobody = np.zeros(100, np.int8)

    def python() -> float:
        env.reset(seed=1)
        seconds, _ = timed(lambda: [env.step(nobody) for _ in range(rounds - 1)])
        return seconds * rounds / (rounds - 1)

    def native() -> float:
        return rounds / float(execute(bench_program("stepping"), *settings))

    return [compare(f"{rounds} rounds of 100 sensors in `Defend-v0`", python, native)]


def time_resets() -> list[Bar]:
    def resident_mib() -> float:
        return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / MIB

    def time_reset(env: Any) -> float:
        return 1000 * timed(env.reset)[0]

    bars = []
    for name in ("Defend-v0", "Attack-v0"):
        with gymnasium.make(f"wsn_ids/{name}") as env:
            first_ms, *_ = (time_reset(env) for _ in range(100))
            before_mib = resident_mib()
            median_ms = statistics.median(time_reset(env) for _ in range(2000))
            growth_mib = resident_mib() - before_mib
        TABLE.row(
            f"A reset of `{name}`, median of 2,000",
            f"{rounded(median_ms)} ms; the first takes {rounded(first_ms)} ms",
        )
        bars += [
            Bar(f"{name}, a reset", median_ms, "under", 20, " ms"),
            Bar(f"{name}, growth over 2,000 resets", growth_mib, "under", 1, " MiB"),
        ]
    return bars


def compare_resampling() -> list[Bar]:
    rows = read_wsn_ds()

    def compare_on(x: Any) -> Bar:
        return compare(
            f"`SmoteTomek`, {len(x):,} rows of 18 `{x.dtype}`",
            lambda: timed(lambda: wsn_ids.SmoteTomek().fit_resample(x, rows.y))[0],
            lambda: float(run_ours("resample", rows)["resample_s"]),
        )

    return [compare_on(rows.x), compare_on(rows.x.astype(np.float64))]


def compare_forests() -> list[Bar]:
    training, test = usual_split()
    forest = wsn_ids.Classifier("random-forest")

    def native(step: str) -> float:
        figures = run_ours(
            "fit predict", training, test, model="random-forest", turns=TURNS
        )
        return float(figures[step])

    return [
        compare(
            f"The forest, fit on {len(training.y):,} rows",
            lambda: timed(lambda: forest.fit(*training))[0],
            lambda: native("fit_s"),
        ),
        compare(
            f"The forest, predicting {len(test.y):,} rows",
            lambda: min(
                timed(lambda: forest.predict_proba(test.x))[0] for _ in range(TURNS)
            ),
            lambda: native("predict_s"),
        ),
    ]


PARTS = {
    "stepping": compare_stepping,
    "resets": time_resets,
    "resample": compare_resampling,
    "forest": compare_forests,
}

if __name__ == "__main__":
    run_parts(__doc__, PARTS)
