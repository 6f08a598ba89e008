# SPDX-License-Identifier: GPL-2.0-or-later
"""This build's speed beside another's, such as one for this processor alone.

WSN_IDS_OTHER_BUILD names the other build folder, which must have the benchmarks.
"""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from common import (
    BUILD,
    Bar,
    Table,
    bench_program,
    execute,
    fail,
    find_data,
    run_parts,
    timed,
)
from peers import in_seconds, run_ours, usual_split

MOST_RATIO = 1.05
TABLE = Table("Work", "This build", "The other", "Ratio")
ONE_EPOCH = {"epochs": "1", "epoch_rows": "all"}
# A model, its settings, and its numbers of training and test rows.
MODELS: list[tuple[str, dict[str, str], int, int]] = [
    ("random-forest", {"trees": "30"}, 200_000, 70_000),
    ("xgboost", {"trees": "20"}, 100_000, 70_000),
    ("knn", {}, 300_000, 70_000),
    ("svm", {}, 10_000, 50_000),
    ("mlp", {"epochs": "4"}, 300_000, 70_000),
    ("dcnn", ONE_EPOCH, 10_000, 10_000),
    ("dcnn-sa", ONE_EPOCH, 10_000, 10_000),
    ("gru", ONE_EPOCH, 10_000, 10_000),
    ("cnn-transformer", ONE_EPOCH, 5_000, 5_000),
]
COMMANDS = [
    "run demo",
    "run large --set rounds=3 --no-report",
    "run textbook",
    "run lr-wpan --set rounds=2",
    "sweep energy-heads --set sweep.seeds=1 --set rounds=20 --jobs 1",
    "evaluate DATA --model decision-tree --resample none --context",
]

Times = dict[str, float]


def compare(what: str, work: Callable[[Path], Times], turns: int) -> list[Bar]:
    """The builds take turns, and the fastest time of each counts."""
    other = os.environ.get("WSN_IDS_OTHER_BUILD") or fail(str(__doc__))
    runs = [(work(BUILD), work(Path(other))) for _ in range(turns)]
    bars = []
    for step in runs[0][0]:
        ours, theirs = (min(run[side][step] for run in runs) for side in (0, 1))
        name = f"{what} {step}".strip()
        TABLE.row(name, in_seconds(ours), in_seconds(theirs), f"{ours / theirs:.2f}")
        bars.append(Bar(name, ours / theirs, "at most", MOST_RATIO, "×"))
    return bars


def take_steps(
    steps: str, model: str, params: dict[str, str], rows: int, tests: int, build: Path
) -> Times:
    training, test = usual_split()
    figures = run_ours(
        steps,
        training.first(rows),
        test.first(tests),
        model=model,
        params=params,
        threads=1,
        turns=2,
        build=build,
    )
    return {step: figures[f"{step}_s"] for step in steps.split()}


def compare_learning(turns: int) -> list[Bar]:
    works = {
        "SMOTETomek": partial(take_steps, "resample", "knn", {}, 100_000, 1),
        "TreeSHAP, with 100 rounds of `xgboost`": partial(
            take_steps, "fit explain", "xgboost", {}, 10_000, 10_000
        ),
    }
    for task in MODELS:
        works[f"`{task[0]}`"] = partial(take_steps, "fit predict", *task)
    return [bar for what, work in works.items() for bar in compare(what, work, turns)]


def call_verb(command: str, build: Path) -> Times:
    words = [find_data() if word == "DATA" else word for word in command.split()]
    options = ["--threads=1", "--json", "--force", "--out=out"]
    return {"": timed(lambda: execute(build / "wsn-ids", *words, *options))[0]}


def read_table(build: Path) -> Times:
    output = execute(bench_program("reading", build), find_data())
    return {"": float(output.split()[0])}


def compare_commands(turns: int) -> list[Bar]:
    bars = compare("Reading WSN-DS", read_table, turns)
    for command in COMMANDS:
        bars += compare(f"`{command}`", partial(call_verb, command), turns)
    return bars


if __name__ == "__main__":
    run_parts(
        str(__doc__),
        {"learning": compare_learning, "commands": compare_commands},
        turns=(5, "how often each build does each piece of work"),
    )
