# SPDX-License-Identifier: GPL-2.0-or-later
"""One training part and one test part of each public dataset, for work too long for folds."""

import csv
import zlib
from functools import cache

from common import call, find_data

Row = dict[str, str]

FILES = {"wsn-ds": "WSN-DS.csv.gz", "unsw": "UNSW_NB15_testing-set.csv.gz"}


def is_test_row(row: Row) -> bool:
    """Every fifth run, or without runs a fifth of the rows, with identical ones together."""
    values = [value for key, value in row.items() if key != "id" and "label" not in key]
    return int(row.get("run") or zlib.crc32(",".join(values).encode())) % 5 == 0


@cache
def write_parts(name: str) -> list[Row]:
    """Writes NAME-train.csv and NAME-test.csv, and gives the test rows."""
    call("convert", find_data(FILES[name]), f"{name}.csv")
    with open(f"{name}.csv") as file:
        rows = list(csv.DictReader(file))
    if name == "unsw":
        rows = [row for row in rows if row["label"] in ("normal", "DoS")]
    parts: dict[str, list[Row]] = {"train": [], "test": []}
    for row in rows:
        parts["test" if is_test_row(row) else "train"].append(row)
    for part, own in parts.items():
        with open(f"{name}-{part}.csv", "w", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(own)
    return parts["test"]
