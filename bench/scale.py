# SPDX-License-Identifier: GPL-2.0-or-later
"""Sets a long run beside a short one, and 10,000 sensors beside 100."""

import json
from functools import cache
from typing import NamedTuple

import h5py
from common import MIB, PROGRAM, Bar, Table, as_options, measure, run_parts

ONE_TILE = "field.tiles=[1,1]", "energy.initial_j=10000"
SHORT = *ONE_TILE, "rounds=60"
LONG = *ONE_TILE, "rounds=600"
TABLE = Table(
    "Sensors",
    "Rounds",
    "Members that joined a head",
    "Delivery",
    "Processor time a frame",
    "Peak memory",
)


class Run(NamedTuple):
    joined: float  # of the sensors that are not head
    delivery: float
    frame_us: float
    peak_mib: float


@cache
def run(*settings: str) -> Run:
    options = "--json", "--no-report", "--force", "--out=out", *as_options(*settings)
    usage = measure(PROGRAM, "run", "large", *options)
    outcome = json.loads(usage.output)
    with h5py.File("out/records.h5") as file:
        heads = file["records/head_id"][:][file["records/is_head"][:] == 0]
    result = Run(
        float((heads >= 0).mean()),
        outcome["delivery_ratio"],
        usage.processor_s / outcome["frames_sent"] * 1e6,
        usage.peak_bytes / MIB,
    )
    TABLE.row(
        f"{outcome['nodes']:,}",
        outcome["rounds"],
        f"{result.joined:.1%}",
        f"{result.delivery:.3f}",
        f"{result.frame_us:.2f} µs",
        f"{result.peak_mib:.0f} MiB",
    )
    return result


def add_rounds() -> list[Bar]:
    short, long = run(*SHORT), run(*LONG)
    growth = long.peak_mib / short.peak_mib
    return [Bar("Memory for ten times the rounds", growth, "at most", 1.1, "×")]


def add_sensors() -> list[Bar]:
    long, large = run(*LONG), run()
    slowing = large.frame_us / long.frame_us
    return [
        Bar("Large field, members that joined", large.joined, "at least", 0.95),
        Bar("Large field, delivery", large.delivery, "at least", 0.97),
        Bar("Large field, time a frame over one tile's", slowing, "at most", 3, "×"),
        Bar("Large field, peak memory", large.peak_mib, "under", 1024, " MiB"),
    ]


if __name__ == "__main__":
    run_parts(__doc__, {"rounds": add_rounds, "sensors": add_sensors})
