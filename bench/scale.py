# SPDX-License-Identifier: GPL-2.0-or-later
"""How time and memory grow with the rounds, the sensors and the load, and how soon limits are told."""

import json
import subprocess
from functools import cache, partial
from typing import NamedTuple

import h5py
from common import (
    MIB,
    PROGRAM,
    Bar,
    Table,
    as_options,
    measure,
    rounded,
    run_parts,
    timed,
)

ONE_TILE = "field.tiles=[1,1]", "energy.initial_j=10000"
SHORT = *ONE_TILE, "rounds=60"
LONG = *ONE_TILE, "rounds=600"
OPTIONS = "--json", "--no-report", "--force", "--out=out"
BAD_INPUT = 2
TENFOLD = "field.tiles=[1,1]", "field.tiles=[5,2]"
# The scenario, the settings of both runs, that of each, and the most that the time may grow.
PAIRS: dict[str, tuple[str, list[str], str, str, float]] = {
    "Ten times the sensors, with shadowing": (
        "large",
        ["radio.shadowing_db=4", "rounds=40"],
        *TENFOLD,
        15,
    ),
    "Ten times the sensors, under LEACH-C": (
        "large",
        ["protocol.name=leach-c", "rounds=40"],
        *TENFOLD,
        15,
    ),
    "Eight times the sensors in one field, over lr-wpan": (
        "lr-wpan",
        ["attack=[]", "rounds=10"],
        "field.nodes=25",
        "field.nodes=200",
        12,
    ),
    "A DoS at 1,000 packets a second, against 100": (
        "dos",
        ["rounds=20"],
        "attack.packets_per_second=100",
        "attack.packets_per_second=1000",
        1.2,
    ),
}
TOO_LARGE = {
    "60,000 sensors with reports": ["field.nodes=60000"],
    "40,000 sensors over lr-wpan": ["field.nodes=40000", "radio.model=lr-wpan"],
}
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
    usage = measure(PROGRAM, "run", "large", *OPTIONS, *as_options(*settings))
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
        Bar("Large field, time a frame over one tile's", slowing, "at most", 2, "×"),
        Bar("Large field, peak memory", large.peak_mib, "under", 1024, " MiB"),
    ]


def time_frames(scenario: str, *settings: str) -> tuple[float, int]:
    """The least processor time of three runs, and their frames."""
    options = *OPTIONS, *as_options("ids=false", *settings)
    usages = [measure(PROGRAM, "run", scenario, *options) for _ in range(3)]
    frames = json.loads(usages[0].output)["frames_sent"]
    return min(usage.processor_s for usage in usages), frames


def compare_pairs() -> list[Bar]:
    table = Table(
        "Second run, against the first", "Time", "Frames", "Target for the time"
    )
    bars = []
    for what, (scenario, shared, first, second, most) in PAIRS.items():
        before_s, before = time_frames(scenario, *shared, first)
        after_s, after = time_frames(scenario, *shared, second)
        bars.append(Bar(what, after_s / before_s, "at most", most, "×"))
        table.row(
            what, f"{bars[-1].figure:.1f}×", f"{after / before:.1f}×", bars[-1].target
        )
    return bars


def live_long() -> list[Bar]:
    table = Table("Run", "Frames a second")
    rates = []
    for scenario, setting in (
        ("clean", "rounds=300"),
        ("heinzelman-2000", "rounds=5000"),
    ):
        seconds, frames = time_frames(scenario, setting)
        rates.append(frames / seconds)
        table.row(f"`{scenario}`", rounded(rates[-1]))
    return [Bar("A lifetime run's rate", rates[1] / rates[0], "at least", 0.5, "×")]


def refuse() -> list[Bar]:
    bars = []
    for what, settings in TOO_LARGE.items():
        command = [str(PROGRAM), "run", "clean", *OPTIONS, *as_options(*settings)]
        seconds, done = timed(partial(subprocess.run, command, capture_output=True))
        figure = seconds if done.returncode == BAD_INPUT else None
        bars.append(Bar(f"Refusing {what}", figure, "under", 0.5, " s"))
    return bars


PARTS = {
    "rounds": add_rounds,
    "sensors": add_sensors,
    "pairs": compare_pairs,
    "lifetime": live_long,
    "refusals": refuse,
}

if __name__ == "__main__":
    run_parts(__doc__, PARTS)
