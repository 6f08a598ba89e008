# SPDX-License-Identifier: GPL-2.0-or-later
"""Regenerates WSN-DS, trains on the simulated rows alone, and tests on the real file.

The campaign was calibrated on the file's even-numbered runs.
"""

import math
from functools import cache
from typing import Any

import pandas as pd
from common import Bar, Table, call, find_data, run_parts
from sklearn.metrics import f1_score

CLASSES = ["normal", "grayhole", "blackhole", "scheduling", "flooding"]
MEDIANS = {
    "members with a head": ["dist_to_head_m", "data_sent", "energy_spent_j"],
    "heads with members": ["data_sent_to_bs", "energy_spent_j"],
}


@cache
def regenerate(seed: int) -> str:
    call("sweep", "wsn-ds", "--seed", seed, "--no-report", "--out", "made")
    return "made/records.h5"


def score(resample: str, heads: Any) -> dict[str, tuple[int, Any]]:
    """For each part of the real file, its rows and the classes' F1."""
    call("train", "made.csv", "--resample", resample, "--out", "model.h5", "--force")
    call("predict", "model.h5", find_data(), "--out", "verdicts.csv", "--force")
    rows = pd.read_csv("verdicts.csv")
    odd = rows["run"] % 2 == 1
    parts = {
        "Odd runs": rows[odd],
        "Even runs": rows[~odd],
        "The whole file": rows,
        "Heads with members": rows[heads],
        "Heads with members, odd runs": rows[heads & odd],
    }
    return {
        name: (
            len(part),
            f1_score(part["label"], part["predicted"], labels=CLASSES, average=None),
        )
        for name, part in parts.items()
    }


def transfer(seed: int) -> list[Bar]:
    call("convert", find_data(), "real.csv")
    heads = pd.read_csv("real.csv").eval("is_head > 0 and join_received > 0")
    # In the published layout, the rows have just the features that the real file has.
    call("convert", regenerate(seed), "made.csv", "--layout", "wsn-ds")
    scores = {resample: score(resample, heads) for resample in ("smote-tomek", "none")}

    table = Table("Tested on", "Rows", "Macro-F1", f"F1: {CLASSES[0]}", *CLASSES[1:])
    moves = []
    for name, (rows, f1) in scores["smote-tomek"].items():
        table.row(name, f"{rows:,}", *(f"{x:.3f}" for x in (f1.mean(), *f1)))
        moves.append(abs(scores["none"][name][1].mean() - f1.mean()))
    most = math.ceil(max(moves) * 1000) / 1000
    print(f"\nWith `--resample none`, no macro-F1 moves by more than {most:.3f}.")
    return [
        Bar(f"{name}, {resample}, macro-F1", parts[name][1].mean(), "at least", 0.90)
        for resample, parts in scores.items()
        for name in ("Odd runs", "The whole file")
    ]


def compare(seed: int) -> list[Bar]:
    """The classes' rows, and the honest rows' quartiles."""
    real = find_data()
    groups = call("inspect", regenerate(seed), "--against", real)["against"]
    table = Table("Class", "Regenerated", "WSN-DS")
    for group in groups:
        if group["part"] == "all":
            table.row(group["class"], f"{group['rows']:,}", f"{group['other_rows']:,}")

    table = Table("Honest rows", "Column", "Quartiles: regenerated", "WSN-DS", "Median")
    honest = {g["part"]: g["columns"] for g in groups if g["class"] == "normal"}
    bars = []
    for part, names in MEDIANS.items():
        for name in names:
            both = [honest[part][name][key] for key in ("quartiles", "other_quartiles")]
            gap = 100 * (both[0][1] / both[1][1] - 1)
            shown = (", ".join(f"{value:.3g}" for value in three) for three in both)
            title = part.capitalize() if name == names[0] else ""
            table.row(title, f"`{name}`", *shown, f"{gap:+z.0f}%")
            bars.append(Bar(f"Median {name} of {part}", gap, "within", 15, "%"))
    return bars


if __name__ == "__main__":
    parts = {"transfer": transfer, "likeness": compare}
    run_parts(__doc__, parts, seed=(1, "the campaign's first"))
