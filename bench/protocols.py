# SPDX-License-Identifier: GPL-2.0-or-later
"""The protocols' lifetimes, beside those of Heinzelman et al. 2000 and of sums of energies."""

from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from common import Bar, Table, as_options, call_job, run_parts
from energy_sum import sum_lifetime


class Lifetime(NamedTuple):
    """The rounds of the first and the last death."""

    first: float
    last: float

    def __str__(self) -> str:
        return f"{self.first:.0f} / {self.last:.0f}"

    def percent_from(self, other: "Lifetime") -> float:
        return 100 * max(abs(a / b - 1) for a, b in zip(self, other, strict=True))


# By joules a sensor: direct, and LEACH.
PUBLISHED = {
    0.25: (Lifetime(55, 117), Lifetime(394, 665)),
    0.5: (Lifetime(109, 234), Lifetime(932, 1312)),
    1: (Lifetime(217, 468), Lifetime(1848, 2608)),
}
# By protocol and share of double batteries: means of a sum of energies over 20 layouts.
TEXTBOOK = {
    ("direct", 0): (1325, 1898, 2486, 192_260),
    ("leach", 0): (989, 1165, 1394, 12_175),
    ("leach", 0.2): (992, 1210, 2483, 16_909),
    ("sep", 0.2): (1082, 1319, 2304, 15_961),
    ("deec", 0.2): (1289, 1412, 1592, 15_402),
}
FIGURES = "first_death_round", "half_death_round", "last_death_round", "packets_to_sink"
SEEDS = range(1, 11)
MORE_SEEDS = range(1, 21)
SUMMED_SEEDS = range(1, 101)  # their layouts are not the simulator's


def average(lifetimes: Iterable[tuple[float, float]]) -> Lifetime:
    return Lifetime(*map(fmean, zip(*lifetimes, strict=True)))


def simulate(seeds: range, *settings: str) -> Lifetime:
    options = as_options(*settings)
    runs = (call_job("run", "heinzelman-2000", "--seed", s, *options) for s in seeds)
    return average((run["first_death_round"], run["last_death_round"]) for run in runs)


def compare_with_paper() -> list[Bar]:
    table = Table(
        "J a sensor",
        "Direct",
        "Direct in the paper",
        "LEACH",
        "LEACH by the sum",
        "LEACH in the paper",
        "LEACH, control charged",
    )
    bars = []
    for joules, (paper_direct, paper_leach) in PUBLISHED.items():
        battery = f"energy.initial_j={joules}"
        direct = simulate(SEEDS, battery, "protocol.name=direct")
        leach = simulate(SEEDS, battery)
        charged = simulate(SEEDS, battery, "protocol.free_control=false")
        summed = average(sum_lifetime(joules, seed) for seed in SUMMED_SEEDS)
        table.row(joules, direct, paper_direct, leach, summed, paper_leach, charged)
        gaps = direct.percent_from(paper_direct), leach.percent_from(summed)
        bars += [
            Bar(f"{joules} J, direct from the paper", gaps[0], "within", 3, "%"),
            Bar(f"{joules} J, LEACH from the sum", gaps[1], "within", 5, "%"),
        ]
    return bars


def compare_with_textbook() -> list[Bar]:
    table = Table(
        "Batteries",
        "Protocol",
        "First death",
        "Half dead",
        "Last death",
        "Packets to the base station",
    )
    bars = []
    for (name, share), sums in TEXTBOOK.items():
        options = as_options(f"protocol.name={name}", f"energy.advanced_share={share}")
        runs = [call_job("run", "textbook", "--seed", s, *options) for s in MORE_SEEDS]
        means = [fmean(run[figure] for run in runs) for figure in FIGURES]
        pairs = list(zip(means, sums, strict=True))
        batteries = "A fifth double" if share else "Equal"
        table.row(batteries, f"`{name}`", *(f"{a:,.0f} ({b:,})" for a, b in pairs))
        gap = 100 * max(abs(a / b - 1) for a, b in pairs)
        bars.append(Bar(f"{batteries}, {name} from the sum", gap, "within", 4, "%"))
    return bars


def compare_on_unequal_batteries() -> list[Bar]:
    """A fifth of the sensors have three times the energy."""
    batteries = (
        "energy.initial_j=0.25",
        "energy.advanced_share=0.2",
        "energy.advanced_extra=2",
    )
    lives = {
        name: simulate(MORE_SEEDS, *batteries, f"protocol.name={name}")
        for name in ("direct", "leach", "sep", "deec", "leach-c")
    }
    Table(*(f"`{name}`" for name in lives)).row(*lives.values())
    leads = {name: lives[name].first - lives["leach"].first for name in ("sep", "deec")}
    return [
        Bar(f"{name}'s first death after LEACH's", lead, "over", 0, " rounds")
        for name, lead in leads.items()
    ]


PARTS = {
    "textbook": compare_with_textbook,
    "paper": compare_with_paper,
    "unequal": compare_on_unequal_batteries,
}

if __name__ == "__main__":
    run_parts(__doc__, PARTS)
