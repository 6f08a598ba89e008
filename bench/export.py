# SPDX-License-Identifier: GPL-2.0-or-later
"""Exports each tree model of WSN-DS to C, and checks its classes and its size."""

import csv
import ctypes
from functools import cache, partial
from pathlib import Path
from typing import Any

from common import Bar, Table, call, execute, find_data, run_parts

STRICT = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"]
CORES = ["cortex-m0", "cortex-m4"]
SMALL = "--max-bytes 32768"
MODELS = ["decision-tree", "lightgbm", "xgboost", "random-forest"]


@cache
def prepare() -> Table:
    """Writes rows.csv, whose columns have the names of a model's features."""
    rows = call("convert", find_data(), "rows.csv")["rows"]
    return Table(
        "Model",
        f"Rows that differ, of {rows:,}",
        "Flash, stated",
        "`arm-none-eabi-size`: Cortex-M0",
        "Cortex-M4",
        "RAM, stated",
    )


def count_differences(name: str, exported: Any) -> int:
    """The rows whose class is not that of verdicts.csv."""
    library = Path(
        f"{name}.so"
    ).resolve()  # a path that is loaded once is not read again
    execute("cc", *STRICT, "-O2", "-shared", "-fPIC", "detector.c", "-o", library)
    classify = ctypes.CDLL(str(library)).detector_classify
    features = ctypes.c_double * len(exported["features"])

    def class_of(row: dict[str, str]) -> Any:
        values = (float(row[feature]) for feature in exported["features"])
        return exported["classes"][classify(features(*values))]

    with open("rows.csv") as rows, open("verdicts.csv") as verdicts:
        pairs = zip(csv.DictReader(rows), csv.DictReader(verdicts), strict=True)
        return sum(verdict["predicted"] != class_of(row) for row, verdict in pairs)


def linked_flash(core: str) -> int:
    alone = ["-nostdlib", "-Wl,-e,detector_classify", "detector.c", "-lgcc"]
    target = [f"-mcpu={core}", "-mthumb", "-Os"]
    execute("arm-none-eabi-gcc", *STRICT, *target, *alone, "-o", "image")
    text, data = execute("arm-none-eabi-size", "image").splitlines()[1].split()[:2]
    return int(text) + int(data)


def check(name: str, options: str) -> list[Bar]:
    table, data = prepare(), find_data()
    trained = call("train", data, *options.split(), "--out", "model.h5", "--force")
    exported = call("export", "model.h5", "--out", "detector.c", "--force")
    call("predict", "model.h5", data, "--out", "verdicts.csv", "--force")
    differences = count_differences(name, exported)
    stated, linked = exported["flash_bytes"], [linked_flash(core) for core in CORES]

    what = f"`{trained['model']}`"
    if options == SMALL:
        params = " ".join(f"{key}={value}" for key, value in trained["params"].items())
        what = f"`{SMALL}`: {what} with `{params}`"
    figures = differences, stated, *linked, exported["ram_bytes"]
    table.row(what, *(f"{figure:,}" for figure in figures))
    return [
        Bar(f"{name}, rows that differ", differences, "at most", 0),
        Bar(
            f"{name}, stated flash to spare", stated - max(linked), "at least", 0, " B"
        ),
    ]


TRAININGS = {"small": SMALL} | {model: f"--model {model}" for model in MODELS}
PARTS = {name: partial(check, name, options) for name, options in TRAININGS.items()}

if __name__ == "__main__":
    run_parts(__doc__, PARTS)
