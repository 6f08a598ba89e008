# SPDX-License-Identifier: GPL-2.0-or-later
"""The defence against every attack, as means over seeds. A part is a row of the table.

The defence was tuned on seeds from 101 up.
"""

import statistics
from functools import cache, partial
from typing import Any, NamedTuple

from common import Bar, Table, as_options, call_job, run_parts

ALWAYS = "share=0.2, head_probability=1"
LIARS = "{type='framing', share=0.1}"

# The attack blocks of each case, and any other settings.
CASES: dict[str, tuple[str, ...]] = {
    "Blackholes, always head": (f"{{type='blackhole', {ALWAYS}}}",),
    "Grayholes at 0.5, always head": (f"{{type='grayhole', {ALWAYS}}}",),
    "Schedulers, always head": (f"{{type='scheduling', {ALWAYS}}}",),
    "Blackholes": ("{type='blackhole', share=0.2}",),
    "Grayholes at 0.5": ("{type='grayhole', share=0.2}",),
    "Schedulers": ("{type='scheduling', share=0.2}",),
    "No attacker, 5% loss": ("", "radio.loss_rate=0.05"),
    "10% liars": (LIARS,),
    "10% liars, and blackholes": (LIARS + ", {type='blackhole', share=0.2}",),
    "10% liars, and blackholes always head": (
        f"{LIARS}, {{type='blackhole', {ALWAYS}}}",
    ),
    "Grayholes at 0.2": ("{type='grayhole', share=0.2, drop_probability=0.2}",),
    "Grayholes at 0.5, 15% loss": (
        "{type='grayhole', share=0.2}",
        "radio.loss_rate=0.15",
    ),
    "Grayholes at 0.5, on for 2 rounds and off for 2": (
        "{type='grayhole', share=0.2, on_rounds=2, off_rounds=2}",
    ),
    "Grayholes at 0.5 that lie about themselves": (
        "{type='grayhole', share=0.2, lies='self'}",
    ),
    "Schedulers in pairs that lie about themselves": (
        "{type='scheduling', share=0.2, members_per_slot=2, lies='self'}",
    ),
    "Flooders": ("{type='flooding', share=0.2}",),
    "Denial of sleep": ("{type='denial-of-sleep', share=0.2}",),
    "2% sinkholes that drop half": (
        "{type='sinkhole', share=0.02, drop_probability=0.5}",
    ),
    "5% DoS": ("{type='dos', share=0.05, packets_per_second=5}",),
    "5% DoS that lie about themselves": (
        "{type='dos', share=0.05, packets_per_second=5, lies='self'}",
    ),
    "One constant jammer": ("{type='jamming', share=0.01}",),
    "One random jammer": ("{type='jamming', share=0.01, mode='random'}",),
    "One reactive jammer": ("{type='jamming', share=0.01, mode='reactive'}",),
}
ELECTED = ["Blackholes", "Grayholes at 0.5", "Schedulers"]
ALWAYS_HEAD = [f"{name}, always head" for name in ELECTED]
LYING = [name for name in CASES if name.startswith("10% liars")]
LOSSY = "No attacker, 5% loss"
WEAK = "Grayholes at 0.2"
TABLE = Table(
    "Attack",
    "Delivery: clean / attacked / defended",
    "Recovery: detector / watchdog / oracle",
    "Harmful attackers isolated, %: detector / watchdog",
    "Harmful rounds until then",
    "Honest sensors isolated, %: detector / watchdog",
    "Energy, %",
)


class Outcome(NamedTuple):
    """The comparisons of one case, one a seed. None stands for an undefined figure."""

    seeds: list[Any]

    def values(self, arm: str, key: str) -> list[Any]:
        return [seed[arm][key] for seed in self.seeds]

    def mean(self, arm: str, key: str) -> float | None:
        """Undefined if it is for any seed, since the other seeds are a biased sample."""
        values = self.values(arm, key)
        return None if None in values else statistics.fmean(values)

    def caught(self, arm: str = "defended") -> float | None:
        harmful: int = sum(self.values(arm, "harmful_attackers"))
        isolated: int = sum(self.values(arm, "harmful_attackers_isolated"))
        return 100 * isolated / harmful if harmful else None

    def turns(self) -> float | None:
        """The mean of the seeds' medians. A seed with no median counts with its lower bound."""
        keys = "harmful_rounds_to_detection", "harmful_rounds_undetected"
        times = [time for key in keys for time in self.values("defended", key)]
        known = [time for time in times if time is not None]
        return statistics.fmean(known) if known else None

    def is_censored(self) -> bool:
        bounds = self.values("defended", "harmful_rounds_undetected")
        return any(bound is not None for bound in bounds)

    def wronged(self, arm: str = "defended") -> float:
        nodes: int = sum(self.values(arm, "nodes"))
        attackers: int = sum(self.values(arm, "attackers"))
        isolated: int = sum(self.values(arm, "honest_nodes_isolated"))
        return 100 * isolated / (nodes - attackers)

    def energy(self) -> float:
        return 100 * statistics.fmean(self.values("defended", "defence_energy_share"))


def cell(digits: int, *figures: float | None) -> str:
    return " / ".join("-" if one is None else f"{one:z.{digits}f}" for one in figures)


def describe(outcome: Outcome) -> list[str]:
    arms = ("clean", "attacked", "defended")
    judges = ("defended", "watchdog")
    return [
        cell(2, *(outcome.mean(arm, "delivery_ratio") for arm in arms)),
        cell(2, *(outcome.mean(arm, "recovery") for arm in (*judges, "oracle"))),
        cell(1, *map(outcome.caught, judges)),
        ("at least " if outcome.is_censored() else "") + cell(1, outcome.turns()),
        cell(2, *map(outcome.wronged, judges)),
        cell(2, outcome.energy()),
    ]


def list_bars(case: str, outcome: Outcome) -> list[Bar]:
    bars = []
    if case in ALWAYS_HEAD:
        bars.append(
            Bar("recovery", outcome.mean("defended", "recovery"), "at least", 0.9)
        )
    if case in ALWAYS_HEAD + ELECTED:
        bars.append(
            Bar("harmful attackers isolated", outcome.caught(), "at least", 95, "%")
        )
        bars.append(Bar("harmful rounds until then", outcome.turns(), "at most", 2))
    if case in [*ALWAYS_HEAD, *ELECTED, LOSSY, *LYING]:
        most = 3 if case in LYING else 1
        bars.append(
            Bar("honest sensors isolated", outcome.wronged(), "at most", most, "%")
        )
    if case == WEAK:
        lead = (outcome.caught() or 0) - (outcome.caught("watchdog") or 0)
        bars.append(Bar("points isolated beyond the watchdog", lead, "at least", 1))
    bars.append(Bar("energy of the defence", outcome.energy(), "at most", 2, "%"))
    return [bar._replace(what=f"{case}, {bar.what}") for bar in bars]


def run(*options: str) -> Any:
    return call_job("run", "defence", "--threads", 1, *options)


@cache
def train() -> str:
    """The one detector that serves every case."""
    run("--set=rounds=1", "--save-model=model.h5")
    return "model.h5"


def defend(case: str, seed: int, seeds: int) -> list[Bar]:
    attacks, *others = CASES[case]
    options = as_options(f"ids.load={train()}", f"attack=[{attacks}]", *others)
    runs = [run("--compare", f"--seed={seed + i}", *options) for i in range(seeds)]
    outcome = Outcome([one["comparison"] for one in runs])
    TABLE.row(case, *describe(outcome))
    return list_bars(case, outcome)


if __name__ == "__main__":
    parts = {case: partial(defend, case) for case in CASES}
    run_parts(__doc__, parts, seed=(21, "the first seed"), seeds=(20, "their number"))
