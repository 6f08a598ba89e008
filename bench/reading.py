# SPDX-License-Identifier: GPL-2.0-or-later
"""Reads WSN-DS in three formats, and its rows many times over, beside pandas.read_csv.

The time is of the read alone, by the clock, and the memory is the peak of a fresh process.
"""

import gzip
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from common import (
    MIB,
    Bar,
    Table,
    bench_program,
    call,
    fail,
    find_data,
    measure,
    run_parts,
)

TURNS = 3
MOST_GROWTH = 1.5
OURS = [bench_program("reading")]
# It prints what reading.cc prints.
PANDAS_SCRIPT = """
import sys, time, pandas
start = time.perf_counter()
table = pandas.read_csv(sys.argv[1])
print(time.perf_counter() - start, len(table))
"""
PANDAS = [sys.executable, "-c", PANDAS_SCRIPT]
TABLE = Table("File", "wsn-ids", "pandas")


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int
    rows: int

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.peak_bytes / MIB:,.0f} MiB"


def read(reader: Sequence[object], path: Path) -> Cost:
    usage = measure(*reader, path)
    seconds, rows = usage.output.split()
    return Cost(float(seconds), usage.peak_bytes, int(rows))


def compare(what: str, path: Path, *readers: Sequence[object]) -> list[Cost]:
    """The readers take turns. Gives each one's fastest."""
    turns = [[read(reader, path) for reader in readers] for _ in range(TURNS)]
    best = [min(costs) for costs in zip(*turns, strict=True)]
    if len({cost.rows for cost in best}) > 1:
        fail(f"{what}: the readers find {[cost.rows for cost in best]} rows.")
    TABLE.row(what, *best)
    return best


def write_csv(times: int) -> Path:
    """The header of WSN-DS, and its rows that many times over."""
    with gzip.open(find_data()) as packed:
        header, rows = packed.readline(), packed.read()
    path = Path("rows.csv")
    with path.open("wb") as file:
        file.writelines([header, *[rows] * times])
    return path


def compare_formats() -> list[Bar]:
    """It has no bar."""
    compare("`WSN-DS.csv`", write_csv(1), OURS, PANDAS)
    compare("`WSN-DS.csv.gz`", find_data(), OURS, PANDAS)
    call("convert", find_data(), "rows.h5")
    compare("WSN-DS as HDF5", Path("rows.h5"), OURS)
    return []


def compare_sizes() -> list[Bar]:
    three, _ = compare("Its rows three times over, as CSV", write_csv(3), OURS, PANDAS)
    ten, peer = compare("Its rows ten times over, as CSV", write_csv(10), OURS, PANDAS)
    size = ten.rows / three.rows
    time = ten.seconds / three.seconds / size
    memory = ten.peak_bytes / three.peak_bytes / size
    return [
        Bar(
            "Speed over pandas', at ten times",
            peer.seconds / ten.seconds,
            "at least",
            1,
            "×",
        ),
        Bar("Time a row, at ten times over three", time, "at most", MOST_GROWTH, "×"),
        Bar("Memory a row, likewise", memory, "at most", MOST_GROWTH, "×"),
    ]


if __name__ == "__main__":
    run_parts(__doc__, {"formats": compare_formats, "sizes": compare_sizes})
