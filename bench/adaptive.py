# SPDX-License-Identifier: GPL-2.0-or-later
"""The worst dropper that a search finds against each defence. A part is a defence.

A fifth of the sensors attack. The search tries every strength with every timing on two seeds, and
its few best on eight. The figure comes from other seeds.
"""

import itertools
from functools import partial

from attacks import SEEDS, Outcome, cell, run_seeds, train
from common import Bar, Table, run_parts

SEARCH_SEED = 201
FINALISTS = 4
STRENGTHS = [0.02, 0.05, 0.1, 0.2, 0.4, 1]
TIMINGS = [
    "type='grayhole'",
    "type='grayhole', on_rounds=20, off_rounds=20",
    "type='grayhole', head_probability=0.15",
    "type='grayhole', head_probability=1",
    "type='sinkhole', head_probability=0.05",
    "type='sinkhole'",
]
ISOLATE = "ids.response=isolate"
DEFENCES = {
    "The detector, with rerouting": [],
    "The detector, blacklist alone": [ISOLATE],
    "The watchdog, with rerouting": ["ids.model=watchdog"],
    "The watchdog, blacklist alone": ["ids.model=watchdog", ISOLATE],
}
TABLE = Table(
    "Defence",
    "Delivery lost, in percentage points",
    "Harmful attackers blacklisted, %",
    "The worst attack",
)


def attack(block: str, seeds: range, defence: list[str]) -> Outcome:
    return run_seeds(seeds, f"attack=[{{share=0.2, {block}}}]", *defence)


def search(defence: list[str]) -> str:
    blocks = [
        f"{timing}, drop_probability={strength}, adaptive={adaptive}"
        for timing, strength, adaptive in itertools.product(
            TIMINGS, STRENGTHS, ["true", "false"]
        )
    ]

    def measure(seeds: int, block: str) -> float:
        return attack(
            block, range(SEARCH_SEED, SEARCH_SEED + seeds), defence
        ).delivery()

    finalists = sorted(blocks, key=partial(measure, 2))[:FINALISTS]
    return min(finalists, key=partial(measure, 8))


def withstand(name: str, seed: int, seeds: int) -> list[Bar]:
    start = "ids.warmup_rounds=0" if "watchdog" in name else train()
    defence = [start, *DEFENCES[name]]
    worst = search(defence)
    numbers = range(seed, seed + seeds)
    attacked = attack(worst, numbers, defence)
    idle = attack("type='grayhole', drop_probability=0", numbers, defence)
    lost = 100 * (idle.delivery() - attacked.delivery())
    TABLE.row(name, cell(1, lost), cell(0, attacked.caught()), f"`{worst}`")
    return (
        [] if DEFENCES[name] else [Bar("points of delivery lost", lost, "at most", 3)]
    )


if __name__ == "__main__":
    run_parts(__doc__, {name: partial(withstand, name) for name in DEFENCES}, **SEEDS)
