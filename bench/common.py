# SPDX-License-Identifier: GPL-2.0-or-later
"""What every benchmark shares: the programs, the data, tables, bars and the command line.

It uses the standard library alone.
"""

import argparse
import contextlib
import json
import math
import operator
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple, NoReturn

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("WSN_IDS_BUILD") or ROOT / "build").resolve()
DATA = Path(os.environ.get("WSN_IDS_DATA", "")).resolve()
PROGRAM = BUILD / "wsn-ids"
MIB = 2**20
RELATIONS: dict[str, Callable[[float, float], bool]] = {
    "at least": operator.ge,
    "at most": operator.le,
    "over": operator.gt,
    "under": operator.lt,
    "within": lambda figure, limit: abs(figure) <= limit,
}
EPILOG = """It prints its tables as the manual has them, then any further figures, then its bars.
The exit status is 1 if a bar is missed. See doc/validation/methods.md."""

_remarks: list[str] = []


def remark(text: str) -> None:
    """Keeps a figure that the manual leaves out, to be printed below the tables."""
    _remarks.append(text)


def fail(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(2)


def find_data(name: str = "WSN-DS.csv.gz") -> Path:
    if not (DATA / name).is_file():
        fail(f"{DATA / name} is missing. Set WSN_IDS_DATA to its folder.")
    return DATA / name


def bench_program(name: str, build: Path = BUILD) -> Path:
    return build / "bench" / f"bench-{name}"


def execute(*command: object) -> str:
    """Gives the command's standard output."""
    return subprocess.check_output([str(word) for word in command], text=True)


def build_programs() -> None:
    """Brings wsn-ids and the benchmarks' own programs up to date."""
    execute(ROOT / "wsn-ids", "bench")


def call(*words: object) -> Any:
    """Gives the JSON of a verb of wsn-ids."""
    return json.loads(execute(PROGRAM, *words, "--json"))


def call_job(*words: object) -> Any:
    """The same for a verb that fills a folder. It draws no report, and keeps no file."""
    with tempfile.TemporaryDirectory() as folder:
        return call(*words, "--no-report", "--out", folder)


def as_options(*settings: str) -> list[str]:
    return [f"--set={setting}" for setting in settings]


class Usage(NamedTuple):
    output: str
    processor_s: float
    peak_bytes: int


def measure(*command: object) -> Usage:
    """It takes GNU time, since a child of this process would count Python's memory as its own."""
    with tempfile.NamedTemporaryFile("r") as log:
        output = execute("time", "--format=%U %S %M", "--output", log.name, *command)
        user_s, system_s, peak_kib = log.read().split()
    return Usage(output, float(user_s) + float(system_s), int(peak_kib) * 1024)


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def rounded(number: float) -> str:
    """Three significant digits: 4.7e-7, 0.0830, 27,300 or 1.36 million."""
    number = float(f"{number:.3g}")
    if number >= 1e6:
        return f"{rounded(number / 1e6)} million"
    if number < 1e-3:
        return scientific(number)
    return f"{number:,.{max(0, 2 - math.floor(math.log10(number)))}f}"


def scientific(number: float) -> str:
    return f"{number:.1e}".replace("e-0", "e-") if number else "0"


class Table:
    """A Markdown table, whose header is printed with its first row."""

    def __init__(self, *header: str) -> None:
        self.header = header
        self.begun = False

    def row(self, *cells: object) -> None:
        """Cells that are left out at the end are empty."""
        if not self.begun:
            self.begun = True
            print()
            self.row(*self.header)
            print("|---" * len(self.header) + "|")
        cells += ("",) * (len(self.header) - len(cells))
        line = "".join(f"| {cell} " if cell != "" else "| " for cell in cells)
        print(line + "|", flush=True)


class Bar(NamedTuple):
    """A figure and its target. An undefined figure, None or NaN, misses it."""

    what: str
    figure: float | None
    relation: Literal["at least", "at most", "over", "under", "within"]
    limit: float
    unit: str = ""

    @property
    def target(self) -> str:
        return f"{self.relation} {self.limit:g}{self.unit}"

    @property
    def margin(self) -> float:
        """For a positive figure: the factor by which it is better than its limit."""
        ratio = (self.figure or math.nan) / self.limit
        return ratio if self.relation in ("at least", "over") else 1 / ratio

    def check(self) -> bool:
        if self.figure is None:
            met, shown = False, "undefined"
        else:
            met = RELATIONS[self.relation](self.figure, self.limit)
            shown = f"{self.figure:z.4g}{self.unit}"
        print(f"{'ok' if met else 'MISSED':6} {self.what}: {shown} ({self.target})")
        return met


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def run_parts(
    description: str,
    parts: Mapping[str, Callable[..., list[Bar]]],
    **numbers: tuple[int, str],
) -> NoReturn:
    """A script's main function. It builds once, and runs the parts in a temporary folder.

    Each of `numbers` is an option, with its default and help, and an argument of every part.
    """
    parser = argparse.ArgumentParser(description=description, epilog=EPILOG)
    parser.add_argument(
        "--only",
        action="append",
        choices=parts,
        metavar="PART",
        help="may be repeated; of: " + "; ".join(parts).replace("%", "%%"),
    )
    for name, (default, meaning) in numbers.items():
        parser.add_argument(f"--{name}", type=positive, default=default, help=meaning)
    options = vars(parser.parse_args())
    chosen = options.pop("only") or parts

    try:
        build_programs()
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            bars = [bar for n in parts if n in chosen for bar in parts[n](**options)]
    except subprocess.CalledProcessError as error:
        fail(str(error))
    print("", *_remarks, sep="\n")
    met = [bar.check() for bar in bars]
    sys.exit(0 if all(met) else 1)
