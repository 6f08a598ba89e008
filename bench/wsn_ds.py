# SPDX-License-Identifier: GPL-2.0-or-later
"""Regenerates WSN-DS, trains on the simulated rows alone, and tests on the real file.

Prints the tables of doc/wsn-ds.md. The exit status is 1 if a bar is missed.
The campaign was calibrated on the file's even-numbered runs.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import pandas as pd
from sklearn.metrics import f1_score

ROOT = Path(__file__).resolve().parent.parent
CLASSES = ["normal", "grayhole", "blackhole", "scheduling", "flooding"]
LEAST_MACRO_F1 = 0.90
MOST_MEDIAN_GAP = 0.15
MEDIANS = {
    "members with a head": ["dist_to_head_m", "data_sent", "energy_spent_j"],
    "heads with members": ["data_sent_to_bs", "energy_spent_j"],
}


class Program:
    def __init__(self, path: Path, folder: Path, threads: list[str]) -> None:
        self.path = path.resolve()
        self.folder = folder
        self.threads = threads

    def __call__(self, *arguments: object) -> Any:
        command = [str(self.path), *map(str, arguments), "--json", *self.threads]
        return json.loads(subprocess.check_output(command, cwd=self.folder))


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |")


def print_header(*cells: str) -> None:
    print()
    print_row(*cells)
    print("|---" * len(cells) + "|")


def compare(program: Program, real: Path) -> bool:
    """Prints the classes' rows and the honest rows' quartiles. Returns whether the medians agree."""
    groups = program("inspect", "made/records.h5", "--against", real)["against"]
    print_header("Class", "Regenerated", "WSN-DS")
    for group in groups:
        if group["part"] == "all":
            print_row(group["class"], f"{group['rows']:,}", f"{group['other_rows']:,}")

    print_header("Honest rows", "Column", "Regenerated", "WSN-DS", "Median")
    honest = {g["part"]: g["columns"] for g in groups if g["class"] == "normal"}
    gaps = []
    for part, names in MEDIANS.items():
        for name in names:
            both = [honest[part][name][key] for key in ("quartiles", "other_quartiles")]
            gaps.append(both[0][1] / both[1][1] - 1)
            shown = (", ".join(f"{value:.3g}" for value in three) for three in both)
            print_row(part, f"`{name}`", *shown, f"{gaps[-1]:+.0%}")
    return all(abs(gap) <= MOST_MEDIAN_GAP for gap in gaps)


def transfer(program: Program, real: Path, resample: str) -> bool:
    """Prints the scores of one detector. Returns whether the odd runs and the whole reach the bar."""
    program("train", "made.csv", "--resample", resample, "--out", "model.h5", "--force")
    program("predict", "model.h5", real, "--out", "verdicts.csv", "--force")
    rows = pd.read_csv(program.folder / "verdicts.csv")
    heads = pd.read_csv(program.folder / "real.csv").eval(
        "is_head > 0 and join_received > 0"
    )
    odd = rows["run"] % 2 == 1

    print_header(f"`--resample {resample}`", "Rows", "Macro-F1", *CLASSES)
    scores = {}
    for name, part in {
        "Odd runs": rows[odd],
        "Even runs": rows[~odd],
        "The whole file": rows,
        "Heads with members": rows[heads],
        "Heads with members, odd runs": rows[heads & odd],
    }.items():
        f1 = f1_score(part["label"], part["predicted"], labels=CLASSES, average=None)
        scores[name] = f1.mean()
        print_row(name, f"{len(part):,}", *(f"{x:.3f}" for x in (f1.mean(), *f1)))
    return bool(min(scores["Odd runs"], scores["The whole file"]) >= LEAST_MACRO_F1)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="WSN-DS.csv, in its published order")
    parser.add_argument("--program", type=Path, default=ROOT / "wsn-ids")
    parser.add_argument("--seed", type=int, default=1, help="the campaign's first")
    parser.add_argument("--threads")
    options = parser.parse_args()
    real = options.data.resolve()
    threads = ["--threads", options.threads] if options.threads else []

    with tempfile.TemporaryDirectory() as folder:
        program = Program(options.program, Path(folder), threads)
        program("sweep", "wsn-ds", "--seed", options.seed, "--out", "made")
        # In the published layout, the rows have just the features that the real file has.
        program("convert", "made/records.h5", "made.csv", "--layout", "wsn-ds")
        program("convert", real, "real.csv")
        met = [compare(program, real)]
        met += [transfer(program, real, name) for name in ("smote-tomek", "none")]
    print("\nEvery bar is met." if all(met) else "\nA bar is missed.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
