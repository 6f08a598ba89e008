# SPDX-License-Identifier: GPL-2.0-or-later
"""Times every verb, model, protocol and radio on a small input, and on one ten times as large.

Each job runs through the program and through Python, and beside its peer if it has one. Start it
with `./wsn-ids python`.
"""

import logging
import warnings
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import python_route
import wsn_ids
from common import Bar, Table, call, run_parts, timed
from peers import in_seconds, speed_bar
from shapes import SHAPES, write_table

SIZES = 1, 10
MOST_GROWTH = 15
# They compare every pair of rows, unless the columns are few.
QUADRATIC = "knn", "svm", "resample", "default"
WRAPPED = "lightgbm", "svm", "xgboost"
NETWORKS = "dcnn-sa", "dcnn", "gru", "cnn-gru", "cnn-transformer"
PROTOCOLS = "leach", "leach-c", "sep", "deec", "direct"
EXPLAINED_ROWS = 200
LEAST_TIMED_S = 0.5  # a quicker job is repeated, and its best time counts


class Job(NamedTuple):
    what: str
    verb: str
    inputs: list[object]
    options: Mapping[str, Any]
    peer: Callable[[], object] | None = None

    def run_program(self) -> None:
        words = []
        for name, value in self.options.items():
            option = "--" + name.replace("_", "-")
            if isinstance(value, dict):
                words += [f"{option}={key}={one}" for key, one in value.items()]
            else:
                words.append(option if value is True else f"{option}={value}")
        call(self.verb, *self.inputs, *words)

    def run_python(self) -> None:
        getattr(wsn_ids, self.verb)(*self.inputs, **self.options)


class Times(NamedTuple):
    program_s: float
    python_s: float
    peer_s: float | None


def time_best(work: Callable[[], object]) -> float:
    times = [timed(work)[0]]
    while sum(times) < LEAST_TIMED_S and len(times) < 3:
        times.append(timed(work)[0])
    return min(times)


def time_job(job: Job, *, with_peer: bool) -> Times:
    peer_s = time_best(job.peer) if job.peer and with_peer else None
    return Times(time_best(job.run_program), time_best(job.run_python), peer_s)


def write_to(name: str, **options: Any) -> dict[str, Any]:
    return {"out": name, "force": True, **options}


def list_model_jobs(path: Path, model: str) -> Iterator[Job]:
    params: dict[str, object] = {}
    if model == "mlp":
        params = {"epochs": python_route.MLP_EPOCHS}
    elif model == "svm":
        params = {"max_rows": python_route.SVM_ROWS}
    elif model in NETWORKS:
        params = {"epochs": 1, "epoch_rows": "all"}
    train = predict = None
    if model in python_route.MODELS:
        train = partial(python_route.train, path, model)
        predict = partial(python_route.predict, path)
    options = write_to("model.h5", model=model, resample="none", param=params)
    yield Job(f"train {model}", "train", [path], options, train)
    used = ["model.h5", path]
    yield Job(f"predict {model}", "predict", [*used], write_to("v.csv"), predict)
    if model == "lightgbm":
        rows = EXPLAINED_ROWS
        options = write_to("explained", rows=rows, no_report=True)
        explain = partial(python_route.explain, path, rows)
        yield Job(f"explain {model}", "explain", [*used], options, explain)
        yield Job(f"export {model}", "export", ["model.h5"], write_to("model.c"))


def list_table_jobs(shape: str, size: int) -> Iterator[Job]:
    path = write_table(shape, size)
    force = {"force": True}
    route = python_route
    yield Job("inspect", "inspect", [path], {}, partial(route.inspect, path))
    yield Job(
        "convert", "convert", [path, "o.csv"], force, partial(route.convert, path)
    )
    balance = partial(route.resample, path)
    yield Job("resample", "resample", [path, "o.csv"], force, balance)
    train = partial(route.train, path, "random-forest", resample=True)
    yield Job("train default", "train", [path], write_to("model.h5"), train)
    options = write_to("scores", model="decision-tree", resample="none", no_report=True)
    evaluate = partial(route.evaluate, path, "decision-tree")
    yield Job("evaluate decision-tree", "evaluate", [path], options, evaluate)
    yield Job("report", "report", ["scores"], force)
    # sequence_networks.py sets these beside their peer.
    networks = NETWORKS if shape == "many classes" else ()
    for model in (*route.MODELS, "anomaly", "hybrid", *networks):
        yield from list_model_jobs(path, model)


def list_simulations(size: int) -> Iterator[Job]:
    def run(what: str, scenario: str, settings: Mapping[str, object]) -> Job:
        options = write_to("run", no_report=True, set={"ids": "false", **settings})
        return Job(what, "run", [scenario], options)

    tiles = {"field.tiles": f"[{size}, 1]"}
    for protocol in PROTOCOLS:
        settings = {"protocol.name": protocol, "rounds": 5, **tiles}
        yield run(f"{protocol}, by sensors", "clean", settings)
    yield run(
        "shadowing, by sensors",
        "clean",
        {"radio.shadowing_db": 4, "rounds": 5, **tiles},
    )
    yield run(
        "lr-wpan, by sensors",
        "lr-wpan",
        {"rounds": 4, "field.nodes": 20 * size, "attack": "[]"},
    )
    yield run("RPL, by sensors", "rpl", {"rounds": 3, **tiles})
    rounds = {"rounds": 10 * size, "energy.initial_j": 1000}
    for scenario in "demo", "lr-wpan", "rpl", "heinzelman-2000":
        yield run(f"{scenario}, by rounds", scenario, rounds)
    yield Job(
        "demo with its page, by rounds",
        "run",
        ["demo"],
        write_to("run", set={**rounds, "rounds": 65 * size}),
    )
    options = write_to(
        "run",
        model="reputation",
        no_report=True,
        set={"ids.warmup_rounds": 5, **rounds},
    )
    yield Job("reputation live, by rounds", "run", ["grayhole"], options)
    seeds = {"sweep.seeds": 2 * size, "rounds": 5}
    yield Job("sweep, by seeds", "sweep", ["clean"], write_to("sweep", set=seeds))


def list_bars(what: str, small: Times, large: Times) -> list[Bar]:
    words = what.replace(",", "").split()
    growth = large.python_s / small.python_s
    most = MOST_GROWTH
    if set(words) & set(QUADRATIC) and "tall" not in words:
        most = SIZES[1] ** 2
    bars = [Bar(f"{what}, growth", growth, "at most", most, "×")]
    if large.peer_s is not None:
        least = 0.9 if "train" in words and set(words) & set(WRAPPED) else 2
        bars.append(speed_bar(f"{what}, speed", large.python_s, large.peer_s, least))
    return bars


def survey(name: str, list_jobs: Callable[[int], Iterator[Job]]) -> list[Bar]:
    """Prints the worst first. Ratios and growth are the package's, since like the peers it has
    already been loaded.
    """
    small, large = (
        {job.what: time_job(job, with_peer=size > 1) for job in list_jobs(size)}
        for size in SIZES
    )
    bars = {
        what: list_bars(f"{name}, {what}", small[what], large[what]) for what in large
    }
    table = Table(name.capitalize(), "Program", "Python", "Peer", "Ratio", "Growth")
    for what in sorted(bars, key=lambda one: min(bar.margin for bar in bars[one])):
        growth, *speed = bars[what]
        table.row(
            what,
            *(in_seconds(seconds) if seconds else "" for seconds in large[what]),
            f"{speed[0].figure:.1f}×" if speed else "",
            f"{growth.figure:.1f}×",
        )
    return [bar for own in bars.values() for bar in own]


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    logging.getLogger("wsn_ids").setLevel(logging.ERROR)
    lists: dict[str, Callable[[int], Iterator[Job]]] = {
        **{shape: partial(list_table_jobs, shape) for shape in SHAPES},
        "simulations": list_simulations,
    }
    run_parts(
        __doc__, {name: partial(survey, name, jobs) for name, jobs in lists.items()}
    )
