# SPDX-License-Identifier: GPL-2.0-or-later
"""The defence against every attack, as means over seeds. A part is a row of the table, or `load`."""

from functools import partial

from attacks import CASES, SEEDS, Outcome, cell, run_seeds, settings_of, train
from common import Bar, Table, remark, run_parts

ELECTED = ["Blackholes", "Grayholes at 0.5", "Schedulers"]
ALWAYS_HEAD = [f"{name}, always head" for name in ELECTED]
LOSSY = "No attacker, 5% loss"
WEAK = "Grayholes at 0.2"
RECOVERIES = {
    **dict.fromkeys(ALWAYS_HEAD, 0.9),
    **dict.fromkeys(ELECTED, 0.85),
    "5% DoS that lie about themselves": 0.85,
    "One constant jammer": 0.8,
    "One random jammer": 0.8,
    "One reactive jammer": 0.5,
}
LOADS = {
    "Sensors always have data, as by default": [],
    "5 packets a round": ["traffic.packets_per_round=5"],
    "1 packet a round": ["traffic.packets_per_round=1"],
}
TABLE = Table(
    "Attack",
    "Delivery: clean / attacked / defended",
    "Recovery: rerouting and blacklist / blacklist alone",
    "Harmful attackers blacklisted, %: detector / watchdog",
    "Harmful rounds until then",
    "Honest sensors blacklisted, %: detector / watchdog",
    "Energy, %",
)


def describe(outcome: Outcome, isolating: Outcome) -> list[str]:
    arms = ("clean", "attacked", "defended")
    judges = ("defended", "watchdog")
    return [
        cell(2, *(outcome.mean(arm, "delivery_ratio") for arm in arms)),
        cell(2, *(one.mean("defended", "recovery") for one in (outcome, isolating))),
        cell(1, *map(outcome.caught, judges)),
        ("at least " if outcome.is_censored() else "") + cell(1, outcome.turns()),
        cell(2, *map(outcome.wronged, judges)),
        cell(2, outcome.energy()),
    ]


def list_bars(case: str, outcome: Outcome) -> list[Bar]:
    bars = []
    if case in RECOVERIES:
        recovery = outcome.mean("defended", "recovery")
        bars.append(Bar("recovery", recovery, "at least", RECOVERIES[case]))
    if case in ALWAYS_HEAD + ELECTED:
        bars.append(
            Bar("harmful attackers blacklisted", outcome.caught(), "at least", 95, "%")
        )
        bars.append(Bar("harmful rounds until then", outcome.turns(), "at most", 2))
    most = 1 if case in [*ALWAYS_HEAD, *ELECTED, LOSSY] else 2
    bars.append(
        Bar("honest sensors blacklisted", outcome.wronged(), "at most", most, "%")
    )
    if case == WEAK:
        lead = (outcome.caught() or 0) - (outcome.caught("watchdog") or 0)
        bars.append(Bar("points blacklisted beyond the watchdog", lead, "at least", 1))
    if "jammer" not in case:  # there, sensors shout over the noise
        bars.append(Bar("energy of the defence", outcome.energy(), "at most", 2, "%"))
    return [bar._replace(what=f"{case}, {bar.what}") for bar in bars]


def defend(case: str, seed: int, seeds: int) -> list[Bar]:
    numbers = range(seed, seed + seeds)
    settings = [train(), *settings_of(case)]
    outcome = run_seeds(numbers, *settings, compare=True)
    isolating = run_seeds(numbers, *settings, "ids.response=isolate", compare=True)
    TABLE.row(case, *describe(outcome, isolating))
    remark(f"{case}, blacklist alone: {isolating.wronged():.2f}% of honest sensors")
    bars = list_bars(case, outcome)
    if case.startswith("No attacker"):
        spent = [outcome.values(arm, "energy_spent_j") for arm in ("defended", "clean")]
        more = 100 * (sum(spent[0]) / sum(spent[1]) - 1)
        bars.append(
            Bar(f"{case}, energy over the clean run's", more, "at most", 2, "%")
        )
    return bars


def vary_load(seed: int, seeds: int) -> list[Bar]:
    table = Table("Load", "Energy, %")
    for load, settings in LOADS.items():
        outcome = run_seeds(range(seed, seed + seeds), train(), "attack=[]", *settings)
        table.row(load, cell(1, outcome.energy()))
    return []


if __name__ == "__main__":
    parts = {case: partial(defend, case) for case in CASES}
    run_parts(__doc__, {**parts, "load": vary_load}, **SEEDS)
