# SPDX-License-Identifier: GPL-2.0-or-later
"""What the benchmarks of the defence share: the attacks, the saved model, and means over seeds.

The defence was tuned on seeds 1 to 10 and from 101 up.
"""

import os
import statistics
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, NamedTuple

from common import as_options, call_job

SEEDS = {"seed": (21, "the first seed"), "seeds": (20, "their number")}
ALWAYS = "share=0.2, head_probability=1"
LIARS = "{type='framing', share=0.1}"
ROUTING_ATTACKS = [
    "blackhole",
    "grayhole",
    "sinkhole",
    "wormhole",
    "sybil",
    "clone",
    "version",
    "dis-flood",
    "worst-parent",
]

# The attack blocks of each case, and any other settings.
CASES: dict[str, tuple[str, ...]] = {
    "Blackholes, always head": (f"{{type='blackhole', {ALWAYS}}}",),
    "Grayholes at 0.5, always head": (f"{{type='grayhole', {ALWAYS}}}",),
    "Schedulers, always head": (f"{{type='scheduling', {ALWAYS}}}",),
    "Blackholes": ("{type='blackhole', share=0.2}",),
    "Grayholes at 0.5": ("{type='grayhole', share=0.2}",),
    "Schedulers": ("{type='scheduling', share=0.2}",),
    "No attacker": ("",),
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
    "One adaptive jammer": (
        "{type='jamming', share=0.01, mode='random', adaptive=true}",
    ),
    "Blackholes, and a faint jammer": (
        "{type='blackhole', share=0.2}, {type='jamming', share=0.01, mode='random', duty_cycle=0.02}",
    ),
}


class Outcome(NamedTuple):
    """The comparisons of one case, one a seed. None stands for an undefined figure."""

    seeds: list[Any]

    def values(self, arm: str, key: str) -> list[Any]:
        return [seed[arm][key] for seed in self.seeds]

    def mean(self, arm: str, key: str) -> float | None:
        """Undefined if it is for any seed, since the other seeds are a biased sample."""
        values = self.values(arm, key)
        return None if None in values else statistics.fmean(values)

    def delivery(self) -> float:
        ratios: list[float] = self.values("defended", "delivery_ratio")
        return statistics.fmean(ratios)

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


def settings_of(case: str) -> list[str]:
    attacks, *others = CASES[case]
    return [f"attack=[{attacks}]", *others]


@cache
def train(*settings: str) -> str:
    """Saves the detector of the scenario defence, and gives the setting that loads it."""
    model = f"model-{train.cache_info().misses}.h5"
    options = as_options("rounds=1", *settings)
    call_job("run", "defence", f"--save-model={model}", *options)
    return f"ids.load={model}"


def run_seeds(
    seeds: range, *settings: str, compare: bool = False, scenario: str = "defence"
) -> Outcome:
    """Without `compare`, the outcome has the arm "defended" alone."""

    def run(seed: int) -> Any:
        options = [f"--seed={seed}", *as_options(*settings), "--threads=1"]
        if compare:
            return call_job("run", scenario, "--compare", *options)["comparison"]
        return {"defended": call_job("run", scenario, *options)}

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return Outcome(list(pool.map(run, seeds)))
