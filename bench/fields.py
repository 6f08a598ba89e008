# SPDX-License-Identifier: GPL-2.0-or-later
"""Delivery with no attacker, on fields other than the default one."""

import os
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from statistics import fmean
from typing import Any

from common import Bar, Table, as_options, call_job, remark, run_parts

# As shares of the field's side. A second base station mirrors the first.
PLACES = {
    "Centre": ((0.5, 0.5), (0.25, 0.25)),
    "Edge": ((0.5, 1), (0.5, 0)),
    "Corner": ((0, 0), (1, 1)),
    "Outside": ((0.5, 1.75), (0.5, -0.75)),
}
# The least delivery that each should have, if any.
CHANGES = {
    "seed=1": 0.97,
    "field.tiles=[2,1]": 0.97,
    "field.nodes=500": 0.95,
    "field.nodes=1000": None,
    "radio.shadowing_db=4": 0.95,
    "radio.loss_rate=0.05": 0.88,
    "field.speed_mps=0.1": None,
    "field.speed_mps=1": None,
    "field.speed_mps=10": None,
}
LOADS = (
    "seed=1",
    "field.nodes=30",
    "field.nodes=200",
    "protocol.head_fraction=0.1",
    "protocol.data_bytes=100",
    "protocol.round_s=20",
)


def simulate(settings: Iterable[Sequence[str]], seeds: int) -> list[Any]:
    def run(keys: Sequence[str], seed: int) -> Any:
        options = as_options(*keys, f"seed={seed}")
        return call_job("run", "clean", *options) | {"keys": [*keys, seed]}

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = [
            pool.submit(run, *job) for job in product(settings, range(1, seeds + 1))
        ]
    return [job.result() for job in jobs]


def lost(runs: list[Any], cause: str) -> float:
    readings = [run["readings"] for run in runs]
    return fmean(r["lost_by_cause"][cause] / r["sensed"] for r in readings)


def vary_layout(seeds: int) -> list[Bar]:
    table = Table("Base station", "Runs", "Mean delivery", "Least delivery")
    bars = []
    for name, shares in PLACES.items():
        settings = [
            (
                f"field.size_m=[{side},{side}]",
                f"field.base_station_m={[[x * side, y * side] for x, y in shares[:count]]}",
                f"field.nodes={nodes}",
                f"protocol.head_fraction={fraction}",
            )
            for side, count, nodes, fraction in product(
                (50, 100, 200), (1, 2), (30, 100, 200), (0.05, 0.1)
            )
        ]
        runs = simulate(settings, seeds)
        worst = min(runs, key=lambda run: run["delivery_ratio"])
        least, mean = worst["delivery_ratio"], fmean(r["delivery_ratio"] for r in runs)
        table.row(name, len(runs), f"{mean:.3f}", f"{least:.3f}")
        remark(f"{name}, the worst run: {worst['keys']}")
        bars.append(Bar(f"{name}, least delivery", least, "at least", 0.97))
    return bars


def vary_one_key(seeds: int) -> list[Bar]:
    table = Table("`--set`", "Delivery", "Lost to `collision`", "Lost `out_of_range`")
    bars = []
    for change, limit in CHANGES.items():
        runs = simulate([[change]], seeds)
        ratios = [run["delivery_ratio"] for run in runs]
        figures = fmean(ratios), lost(runs, "collision"), lost(runs, "out_of_range")
        name = "Nothing" if change == "seed=1" else f"`{change}`"
        table.row(name, *(f"{figure:.3f}" for figure in figures))
        if limit:
            bars.append(
                Bar(f"{change}, least delivery", min(ratios), "at least", limit)
            )
        if "loss_rate" in change:
            bars.append(Bar(f"{change}, collisions", figures[1], "under", 0.01))
    return bars


def compare_loads(seeds: int) -> list[Bar]:
    bars = []
    for change in LOADS:
        leach, direct = (
            fmean(r["packets_offered"] for r in simulate([[change, protocol]], seeds))
            for protocol in ("protocol.name=leach", "protocol.name=direct")
        )
        gap = 100 * (direct / leach - 1)
        bars.append(
            Bar(f"{change}, direct's load over LEACH's", gap, "within", 15, "%")
        )
    return bars


if __name__ == "__main__":
    parts = {"layouts": vary_layout, "keys": vary_one_key, "loads": compare_loads}
    run_parts(__doc__, parts, seeds=(5, "runs for each setting"))
