# SPDX-License-Identifier: GPL-2.0-or-later
"""Prints the lifetimes of doc/validation.md. The exit status is 1 if a bar is missed."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean

ROOT = Path(__file__).resolve().parent.parent
Lifetime = tuple[float, float]  # the rounds of the first and the last death

# By joules a sensor: direct in the paper, LEACH in the paper, and LEACH by a sum of energies.
PUBLISHED: dict[float, tuple[Lifetime, Lifetime, Lifetime]] = {
    0.25: ((55, 117), (394, 665), (488, 622)),
    0.5: ((109, 234), (932, 1312), (981, 1231)),
    1: ((217, 468), (1848, 2608), (1992, 2438)),
}


def measure(seeds: int, *settings: str) -> Lifetime:
    runs = []
    with tempfile.TemporaryDirectory() as out:
        command = [str(ROOT / "build" / "wsn-ids"), "run", "heinzelman-2000", "--json"]
        command += [
            "--no-report",
            "--out",
            out,
            "--force",
            *(f"--set={text}" for text in settings),
        ]
        for seed in range(1, seeds + 1):
            runs.append(
                json.loads(subprocess.check_output([*command, f"--seed={seed}"]))
            )
    return (
        mean(run["first_death_round"] for run in runs),
        mean(run["last_death_round"] for run in runs),
    )


def within(ours: Lifetime, theirs: Lifetime, share: float) -> bool:
    return all(abs(a - b) <= share * b for a, b in zip(ours, theirs, strict=True))


def print_row(name: str, *lifetimes: Lifetime) -> None:
    cells = [name, *(f"{first:.0f} / {last:.0f}" for first, last in lifetimes)]
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> int:
    met = True
    print("| J | Direct | paper | LEACH | sum of energies | paper | control charged |")
    for joules, (paper_direct, paper_leach, summed) in PUBLISHED.items():
        battery = f"energy.initial_j={joules}"
        direct = measure(10, battery, "protocol.name=direct")
        leach = measure(10, battery)
        charged = measure(10, battery, "protocol.free_control=false")
        print_row(
            str(joules), direct, paper_direct, leach, summed, paper_leach, charged
        )
        met &= within(direct, paper_direct, 0.03) and within(leach, summed, 0.05)

    print("\n| Protocol | A fifth of the sensors with three times the energy |")
    unequal = ("energy.advanced_share=0.2", "energy.advanced_extra=2")
    firsts = {}
    for name in ("direct", "leach", "leach-c", "sep", "deec"):
        lifetime = measure(
            20, "energy.initial_j=0.25", *unequal, f"protocol.name={name}"
        )
        print_row(name, lifetime)
        firsts[name] = lifetime[0]
    met &= min(firsts["sep"], firsts["deec"]) > firsts["leach"]
    print("Every bar is met." if met else "A bar is MISSED.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
