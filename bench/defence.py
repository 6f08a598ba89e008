# SPDX-License-Identifier: GPL-2.0-or-later
"""The defence against every attack, and the demo in both views, as means over seeds.

Prints a Markdown table, then each bar. The exit status is 1 if one is missed.
The defence was tuned on seeds from 101 up.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
ALWAYS = "share=0.2, head_probability=1"
LIARS = "{type='framing', share=0.1}"
DEMO_SEEDS = 10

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
HEADER = [
    "Attack",
    "Delivery: clean / attacked / defended",
    "Recovery: detector / watchdog / oracle",
    "Harmful attackers isolated, %: detector / watchdog",
    "Harmful rounds until then",
    "Honest sensors isolated, %: detector / watchdog",
    "Energy, %",
]


class Program(NamedTuple):
    path: Path
    folder: Path

    def run(self, scenario: str, settings: list[str], *flags: str) -> Any:
        command = [str(self.path), "run", scenario, *flags, "--json", "--threads", "1"]
        command += ["--no-report", "--force", "--out", str(self.folder)]
        command += [word for setting in settings for word in ("--set", setting)]
        return json.loads(subprocess.check_output(command))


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
        """The mean of the seeds' medians, over the seeds in which any was isolated."""
        medians = self.values("defended", "harmful_rounds_to_detection")
        known = [median for median in medians if median is not None]
        return statistics.fmean(known) if known else None

    def wronged(self, arm: str = "defended") -> float:
        nodes: int = sum(self.values(arm, "nodes"))
        attackers: int = sum(self.values(arm, "attackers"))
        isolated: int = sum(self.values(arm, "honest_nodes_isolated"))
        return 100 * isolated / (nodes - attackers)

    def energy(self) -> float:
        return 100 * statistics.fmean(self.values("defended", "defence_energy_share"))


class Bar(NamedTuple):
    what: str
    figure: float | None
    least: float = -float("inf")
    most: float = float("inf")

    def check(self) -> bool:
        met = self.figure is not None and self.least <= self.figure <= self.most
        bar = (
            f"at least {self.least:g}" if self.least >= 0 else f"at most {self.most:g}"
        )
        print(
            f"{'ok' if met else 'MISSED':6} {self.what}: {cell(3, self.figure)} ({bar})"
        )
        return met


def cell(digits: int, *figures: float | None) -> str:
    return " / ".join("-" if one is None else f"{one:z.{digits}f}" for one in figures)


def print_row(cells: list[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def describe(outcome: Outcome) -> list[str]:
    arms = ("clean", "attacked", "defended")
    judges = ("defended", "watchdog")
    return [
        cell(2, *(outcome.mean(arm, "delivery_ratio") for arm in arms)),
        cell(2, *(outcome.mean(arm, "recovery") for arm in (*judges, "oracle"))),
        cell(1, *map(outcome.caught, judges)),
        cell(1, outcome.turns()),
        cell(2, *map(outcome.wronged, judges)),
        cell(2, outcome.energy()),
    ]


def list_bars(case: str, outcome: Outcome) -> list[Bar]:
    bars = []
    if case in ALWAYS_HEAD:
        bars.append(Bar("recovery", outcome.mean("defended", "recovery"), least=0.9))
    if case in ALWAYS_HEAD + ELECTED:
        bars.append(Bar("harmful attackers isolated, %", outcome.caught(), least=95))
        bars.append(Bar("harmful rounds until then", outcome.turns(), most=2))
    if case in [*ALWAYS_HEAD, *ELECTED, LOSSY, *LYING]:
        most = 3 if case in LYING else 1
        bars.append(Bar("honest sensors isolated, %", outcome.wronged(), most=most))
    if case == WEAK:
        lead = (outcome.caught() or 0) - (outcome.caught("watchdog") or 0)
        bars.append(Bar("points isolated beyond the watchdog", lead, least=1))
    return [bar._replace(what=f"{case}: {bar.what}") for bar in bars]


def measure_defence(program: Program, cases: list[str], seeds: range) -> list[Bar]:
    model = program.folder / "model.h5"
    program.run("defence", ["rounds=1"], "--save-model", str(model))
    print_row(HEADER)
    print_row(["---"] * len(HEADER))
    bars = []
    energies = []
    for case in cases:
        attacks, *others = CASES[case]
        settings = [f"ids.load={model}", f"attack=[{attacks}]", *others]
        runs = [
            program.run("defence", [f"seed={seed}", *settings], "--compare")
            for seed in seeds
        ]
        outcome = Outcome([run["comparison"] for run in runs])
        print_row([case, *describe(outcome)])
        bars += list_bars(case, outcome)
        energies.append(outcome.energy())
    return [*bars, Bar("Energy of the defence in any case, %", max(energies), most=2)]


def measure_demo(program: Program, view: str, least: float, seeds: range) -> Bar:
    runs = [program.run("demo", [f"seed={seed}", f"ids.view={view}"]) for seed in seeds]
    mean = statistics.fmean(run["ids"][0]["macro_f1"] for run in runs)
    return Bar(f"Demo, {view} view: macro-F1", mean, least=least)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int, nargs="?", default=1, help="the first seed")
    parser.add_argument("count", type=int, nargs="?", default=20, help="of seeds")
    parser.add_argument("cases", nargs="*", help="rows of the table; by default, all")
    parser.add_argument("--program", type=Path, default=ROOT / "wsn-ids")
    options = parser.parse_args()
    if options.count < 1 or not set(options.cases) <= set(CASES):
        parser.error(f"give at least one seed, and cases among {list(CASES)}")

    seeds = range(options.first, options.first + options.count)
    with tempfile.TemporaryDirectory() as folder:
        program = Program(options.program.resolve(), Path(folder))
        bars = measure_defence(program, options.cases or list(CASES), seeds)
        if not options.cases:
            bars.append(measure_demo(program, "reported", 0.90, seeds[:DEMO_SEEDS]))
            bars.append(measure_demo(program, "true", 0.95, seeds[:DEMO_SEEDS]))
    print()
    met = [bar.check() for bar in bars]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
